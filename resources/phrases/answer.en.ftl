## Replies

found = { $n ->
    [one] One track
   *[other] { $n } tracks
} for { $what }: about { $minutes } min.
found-for-you = { $n ->
    [one] One track
   *[other] { $n } tracks
} that you may enjoy: about { $minutes } min.
found-nothing = I found nothing for that.
only-absent = I could not find “{ $name }” in your library. Describe the sound, and I will look for that.
chat = I am your DJ. Name an artist, a mood or a moment, such as “calm piano” or “something for a run”.
not-understood = I did not understand that, and no artist or title in your library has that name. Try a mood, an activity or a kind of music, such as “calm piano”.
points-at-nothing = I do not know which track you mean: nothing is playing, or the last list has no such place.

## Notices

absent-artist = “{ $name }” is not in your library.
absent-title = Your library has no track called “{ $name }”.
absent-album = Your library has no album called “{ $name }”.
empty-library = The library has no music that can be played. Import some first.
partly-heard = I have listened to { $heard } of { $tracks } tracks so far, so only those are matched by sound.
unheard-seed = “{ $name }” has not been analysed yet; `segue analyse` listens to it.
short = { $n ->
    [0] No track in your library fits
    [one] Only one track in your library fits
   *[other] Only { $n } tracks in your library fit
}: { $what }.
short-library = Your library has only { $n } to offer now.
without = Without “{ $what }”, there would be up to { $n }.
hint-language = A song’s language is known only from its tags, its lyrics or the script of its title.
hint-year = Tracks with no year in their tags are left out.
hint-favourites = Like or save some tracks first.
hint-lyrics = Only tracks with lyrics can be found by what they are about.

## Reasons

why-artist = by { $what }
why-title = the title that you named
why-album = from { $what }
why-year = from { $what }
why-tempo = { $what } BPM
why-instrumental = no voice heard
why-tagged = tagged { $what }
why-inferred = like your { $what } tracks
why-sung = seems to be in { $what }
why-feel = sounds { $what }
why-style = sounds like { $what }
why-instrument = with { $what }
why-scene = suits { $what }
why-like = sounds { $what }
why-lyrics = its lyrics fit
why-favourite = a favourite
why-near-favourites = close to your likes
why-profile = fits your profile
why-try = worth a try
why-nearest = among the nearest in your library

## Information

about-track = “{ $name }”: { $facts }.
about-artist = You have { $n ->
    [one] one track
   *[other] { $n } tracks
} by { $name }{ $albums ->
    [0] {"."}
    [one] , on { $titles }.
   *[other] , on { $albums } albums, among them { $titles }.
}
about-album = { $name }: { $n ->
    [one] one track
   *[other] { $n } tracks
}, { $minutes } min.
about-count = { $n ->
    [one] One track fits
   *[other] { $n } tracks fit
}: { $what }.
about-library = Your library has { $n } tracks, { $albums } albums and { $artists } artists: { $hours } hours of music.{ $artists ->
    [0] {""}
   *[other] {" "}You have the most by { $leaders }.
}
fact-artist = by { $what }
fact-album = on { $what }
fact-year = from { $what }
fact-genre = tagged { $what }
fact-length = { $what } long
fact-key = in { $what }
fact-sound = to my ear { $what }

graph-starting = Neo4j is still starting, so this came from the built-in graph.
graph-behind = Neo4j is still catching up, so this came from the built-in graph.
graph-down = This came from the built-in graph, because Neo4j could not answer: { $cause }.

# Memories of the Profile page's edits. The rules of statements.toml read them as they are meant.
stated-like = I like { $what }
stated-dislike = I dislike { $what }
stated-neither = No preference about { $what }
stated-note = { $what }
# A statement, put as a request.
request-without = no { $what }
request-when = music for { $what }
noted = I’ll remember that.

portrait-styles = You keep coming back to { $what }.
portrait-artists = The artists you favour: { $what }.
portrait-shuns = You tend to pass over { $what }.
portrait-likes = You have said that you like { $what }.
portrait-avoids = You have said that you avoid { $what }.
portrait-when = For { $when }: { $what }.
