## Chips

avoid = no { $what }
avoid-name = not { $what }
avoid-mood = not { $what }
less = less { $what }
like = like { $name }
quoted = “{ $name }”
about = about { $what }
vocals = vocals
favourites = favourites
another = another batch
opposite = the other way
both = { $first }, { $second }
played-lately = played lately
not-lately = not played lately
never-played = never played
count = { $n ->
    [one] one track
   *[other] { $n } tracks
}
minutes = { $n } min
year-exact = { $min }
year-between = { $min }–{ $max }
year-min = { $min } or later
year-max = up to { $max }
tempo-between = { $min }–{ $max } BPM
tempo-min = over { $min } BPM
tempo-max = under { $max } BPM
length-between = { $min }–{ $max } min each
length-min = over { $min } min each
length-max = under { $max } min each
energy-between = energy { $min }–{ $max }%
energy-min = energy over { $min }%
energy-max = energy under { $max }%

## Questions. What an option sends must be read without doubt.

which = Which did you mean?
or-name = Or did you mean this?
option-title = “{ $name }” by { $artist }
option-untitled = The song “{ $name }”
option-album = The album “{ $name }”
option-sound = Music that is { $words }
send-artist = play music by “{ $name }”
send-title = play the song “{ $name }” by “{ $artist }”
send-untitled = play the song “{ $name }”
send-album = play the album “{ $name }”
send-sound = something { $words }

## Refinements

refine-faster = A bit faster
refine-calmer = Calmer
refine-happier = Happier
refine-sadder = Sadder
refine-instrumental = No vocals
refine-first = More like the first one
refine-another = Another batch
