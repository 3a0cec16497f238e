# One memory of a story that no model wrote, by how it follows from the one before.
first = { $text }.
effect = As a result: { $text }.
cause = The reason: { $text }.
later = After that: { $text }.
earlier = Before that: { $text }.
preferred = Preferred for that: { $text }.
related = Along with that: { $text }.
dated = { $text } ({ $date })
ended = { $text } (until { $date })
