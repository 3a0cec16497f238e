absent = I could not find “{ $name }” in your library.
quoted = “{ $name }”
play = Play { $what }
help = I play the music on your disk. Ask for an artist, a mood or a moment (“calm piano”, “like Nina Simone”, “something for a run”), or for your own history (“most played”, “added last week”). Correct me as we go (“too heavy”, “not the first one”), or tell a story for a journey (“a slow morning, then a run”). I also work the player (“skip”, “stop in 30 minutes”), answer questions about your library, and remember what you tell me of your taste.

## Counts

minutes = { $n } min
hours = { $n } hours
library = Your library has { $n ->
    [one] one track
   *[other] { $n } tracks
}, { $albums ->
    [one] one album
   *[other] { $albums } albums
} and { $artists ->
    [one] one artist
   *[other] { $artists } artists
}: { $length } of music.{ $artists ->
    [0] {""}
   *[other] {" "}You have the most by { $leaders }.
}
count = { $n ->
    [one] One track fits
   *[other] { $n } tracks fit
} { $what }: { $length } in all.
count-by = You have { $n ->
    [one] one track
   *[other] { $n } tracks
} by { $what }: { $length } in all.
among-them = Among them: { $what }.
all-of-them = { $what }.
no-tracks = { $parts ->
    [0] Your library is empty. Import some music first.
   *[other] No track in your library fits: { $what }.
}
no-plays = { $parts ->
    [0] You have not played anything yet, so I cannot tell.
   *[other] I have no plays on record for: { $what }.
}

## Leaders

within = { $parts ->
    [0] { $reply }
   *[other] Of the tracks that fit “{ $what }”: { $reply }
}
leader-tracks = { $name } ({ $n })
leader-plays = { $name } ({ $n ->
    [one] one play
   *[other] { $n } plays
})
artists = { $n ->
    [0] No track names its artist.
    [one] You have one artist: { $leaders }.
   *[other] You have { $n } artists. By number of tracks: { $leaders }.
}
albums = { $n ->
    [0] No track names its album.
    [one] You have one album: { $leaders }.
   *[other] You have { $n } albums. By number of tracks: { $leaders }.
}
genres = { $n ->
    [one] Your tags name one genre: { $leaders }.
   *[other] Your tags name { $n } genres. By number of tracks: { $leaders }.
}
styles = { $n ->
    [0] No track has a genre tag, and analysis has found no clear style yet.
   *[other] No track has a genre tag. To my ear, roughly: { $leaders }.
}
top-artists = { $n ->
    [0] The tracks that you played name no artist.
   *[other] You play these artists most: { $leaders }.
}
top-genres = You play these genres most: { $leaders }.

## Subjects

playing = Now playing { $what }
playing-nothing = Nothing is playing.
why = “{ $name }” is there for { $what }. { $reason }.
why-unasked = I have no request on record for “{ $name }”. What speaks for it: { $reason }.
why-nothing = I do not know which track you mean: nothing is playing, or the last list has no such place.
listener-plays = You have played { $tracks ->
    [one] one track
   *[other] { $tracks } different tracks
}, { $n ->
    [one] once
   *[other] { $n } times in all
}.
listener-unknown = Nothing yet. I learn from what you play, like and skip, and from what you tell me, such as “I can’t stand jazz”.
about-track = “{ $name }”: { $facts }.
about-artist = You have { $n ->
    [one] one track
   *[other] { $n } tracks
} by { $name }{ $albums ->
    [0] {"."}
    [one] , on { $titles }.
   *[other] , on { $albums } albums, among them { $titles }.
}
about-tracks = { $facts }.
about-album = { $name }: { $n ->
    [one] one track
   *[other] { $n } tracks
}, { $minutes } min.
fact-artist = by { $what }
fact-album = on { $what }
fact-year = from { $what }
fact-genre = tagged { $what }
fact-length = { $what } long
fact-tempo = { $what } BPM
fact-key = in { $what }
fact-sound = to my ear { $what }
fact-plays = { $what }
fact-titles = They include { $what }
