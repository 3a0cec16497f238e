opening = Opening
build = Build
turn = Turn
close = Close
bridge = The turn
not-understood = I did not understand “{ $words }”, so that stage is a bridge between its neighbours.
missing = “{ $name }” is not in your library.
merged = The story has { $scenes } parts and a journey has at most { $most } stages, so some share a stage.
