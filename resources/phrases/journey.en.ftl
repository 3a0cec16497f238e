## Refusals

empty-story = The story is empty. Tell how the journey should go, such as “a slow morning, then a run, then winding down”.
long-story = The story is too long. Tell it in { $most } characters or fewer.
unknown-story = I did not understand that story. Name a mood, an activity or a kind of music for each part.
bad-length = A journey lasts from { $least } to { $most } minutes, so it cannot last { $minutes }.
few-points = A curve needs at least two points, at different times.
many-points = A curve can have at most { $most } points.
bad-point = Each point of a curve needs a time and an energy from 0 to 1, in order of time, and any mood must be from -1 to 1.
bad-stops = Choose from 2 to { $most } tracks: where the journey starts, where it ends, and any between.
repeated-stop = “{ $name }” is chosen twice, and a journey plays each recording once.
unheard-track = “{ $name }” has not been analysed yet, or cannot be played now. Choose another track.
empty-library = The library has no music that can be played. Import some first.
unheard-library = No track has been analysed yet, and a journey is built from how tracks sound. Wait for the analysis, or run `segue analyse`.
nothing-fits = No analysed track in your library fits this journey. Ask for something broader.
not-in-journey = That track is no longer in this journey.
no-such-stage = This journey has no stage { $number }.
no-substitute = No other track in your library fits “{ $stage }”.
off-air = Nothing in your library fits that yet.
unheard-seed = A radio follows how music sounds, and this has not been analysed yet. Try again when it has.

## Notices

times-kept = The times that the story states need { $minutes } minutes, so the journey is longer than the { $asked } asked for.
stage-unmatched = Nothing in your library fits “{ $stage }”, so that stage was left out.
stage-squeezed = There was no time for “{ $stage }”. A longer journey would have room for it.
stage-short = Few tracks fit “{ $stage }”, so that stage is shorter than planned.
stage-off = “{ $stage }” lasts { $minutes } minutes: its tracks do not add up to { $asked }.
short = { $tracks ->
        [one] Only one analysed track in your library fits
       *[other] Only { $tracks } analysed tracks in your library fit
    }, so the journey lasts { $minutes } minutes, not { $asked }.
off = The journey lasts { $minutes } minutes: the tracks that fit do not add up to { $asked }.
partly-heard = { $heard } of { $tracks } tracks have been analysed, and the journey uses only those.

## Names

onward = Onward
rising = Rise
falling = Descent
low = Calm
level = Cruise
high = Peak
energy = energy { $low }–{ $high }%
intensity = { $level ->
        [0] still
        [1] calm
        [2] steady
        [3] lively
       *[4] intense
    }
throughout = All { $first }
from-to = From { $first } to { $last }
from-to-via = From { $first } through { $middle } to { $last }
first-stop = Leaving { $name }
middle-stop = Through { $name }
last-stop = Towards { $name }
like = like { $name }
reply = “{ $title }”: { $minutes } minutes in { $stages ->
        [one] one stage
       *[other] { $stages } stages
    }.
