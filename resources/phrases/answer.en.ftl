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
with-guess = { $reply } “{ $what }” is my guess at what you meant.
remark = Understood. Ask for music whenever you like.
chat-after-list = The list stays as it is. Ask for more like it, or for something else, whenever you like.
chat = I am your DJ. Name an artist, a mood or a moment, such as “calm piano” or “something for a run”.
not-understood = I did not understand that, and no artist or title in your library has that name. Try a mood, an activity or a kind of music, such as “calm piano”.
points-at-nothing = I do not know which track you mean: nothing is playing, or the last list has no such place.

## Notices

unread = I did not understand { $what }, and left it out.
lacks-model = Nothing is playing, so I cannot tell what “this” sounds like.
absent-artist = “{ $name }” is not in your library.
absent-title = Your library has no track called “{ $name }”.
absent-album = Your library has no album called “{ $name }”.
absent-folder = No music in your library is in a folder called “{ $name }”.
absent-collection = You have no collection called “{ $name }”.{ $n ->
    [0] {""}
   *[other] {" "}Yours include { $others }.
}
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
hint-language = A song’s language is known only from its tags, its lyrics, its title or a well-known artist.
hint-year = Tracks with no year in their tags are left out.
hint-favourites = Like or save some tracks first.
hint-lyrics = Only tracks with lyrics can be found by what they are about.
hint-plays = Only plays in Segue count, and any history that you import.
undated = { $n ->
    [one] One track has no year in its tags, and was
   *[other] { $n } tracks have no year in their tags, and were
} chosen by when the artist was active.
artist-of-era = an artist of that time
padded = Little in your library clearly fits { $what }, so the list is filled with the nearest tracks.
padded-unheard = I cannot tell yet what fits { $what }: that takes analysis, or tags. The list is filled with other tracks.
name-unserved = Nothing of { $what } fits the rest of the request.
name-untold = I cannot tell yet what { $what } sounds like, so I went by the name alone.

## Ways out of an empty list

suggest-without = Without “{ $what }”
suggest-nearest = The nearest to { $what }
suggest-instead = Try { $what }
suggest-like = Something like { $name }
suggest-anything = Anything from my library

## Reasons

why-artist = by { $what }
why-title = the title that you named
why-album = from { $what }
why-year = from { $what }
why-tempo = { $what } BPM
why-instrumental = no voice heard
why-tagged = tagged { $what }
why-inferred = probably { $what }
why-sung = seems to be in { $what }
why-feel = sounds { $what }
why-style = sounds like { $what }
why-ranked = a guess at { $what }, by ear
why-instrument = with { $what }
why-scene = suits { $what }
why-like = sounds { $what }
why-akin = { $what }, by its tags
why-seed = where this list starts from
why-length = { $what } long
why-last-played = last played { $what }
why-lyrics = its lyrics fit
why-favourite = a favourite
why-near-favourites = close to your likes
why-profile = fits your profile
why-try = worth a try
why-nearest = among the nearest in your library

## The graph

graph-starting = Neo4j is still starting, so this came from the built-in graph.
graph-behind = Neo4j is still catching up, so this came from the built-in graph.
graph-down = This came from the built-in graph, because Neo4j could not answer: { $cause }.

# Memories of the Profile page's edits.
stated-like = I like { $what }
stated-dislike = I dislike { $what }
stated-neither = No preference about { $what }
stated-note = { $what }
noted = I’ll remember that.
noted-like = You like { $what }.
noted-dislike = You dislike { $what }.
noted-neither = You have no preference about { $what }.
noted-other-likes = For { $who }: { $what }.
noted-other-dislikes = For { $who }: no { $what }.
not-noted = Memory is paused, so I will not remember that.
ruled-out = { $n ->
    [0] Nothing is left
    [one] Only one track is left
   *[other] Only { $n } tracks are left
} because of what you asked me to remember: “{ $what }” rules out { $more }. Take that chip away to hear { $more ->
    [one] it
   *[other] them
}.

portrait-styles = You keep coming back to { $what }.
portrait-artists = The artists you favour: { $what }.
portrait-shuns = You tend to pass over { $what }.
portrait-likes = You have said that you like { $what }.
portrait-avoids = You have said that you avoid { $what }.
portrait-when = For { $when }: { $what }.
