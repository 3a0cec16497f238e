# What a command did.
paused = Paused.
resumed = Playing { $track }.
next = Skipped to { $track }.
queue-ended = That was the last track in the queue.
previous = Back to { $track }.
restarted = Back to the start of { $track }.
sought = Moved to { $time }.
volume = The volume is at { $percent }%.
muted = Muted.
repeat-off = Repeat is off.
repeat-one = Repeating this track.
repeat-all = Repeating the queue.
shuffle-on = Shuffle is on.
shuffle-off = Shuffle is off.
sleep-minutes = The music will fade out in { $minutes ->
        [one] a minute
       *[other] { $minutes } minutes
    }.
sleep-track = The music will stop at the end of this track.
sleep-cancelled = The sleep timer is off.
rated = { $rating ->
        [like] Liked { $what }.
        [save] Added { $what } to Saved.
        [dislike] Disliked { $what }.
        [later] Set { $what } aside for now.
        [skip] Skipped { $what }.
       *[clear] Cleared your verdict on { $what }.
    }
saved-list = Saved { tracks } as “{ $name }”.
saved-queue = Saved the queue, { tracks }, as “{ $name }”.

# Why it did nothing.
not-running = Nothing is playing: the Segue app is not open.
nothing-playing = Nothing is playing.
empty-queue = Nothing is playing, and the queue is empty.
already-paused = The music is already paused.
already-playing = The music is already playing.
already-muted = The sound is already muted.
loudest = The volume is already at its highest.
past-the-end = That is past the end of this track.
no-timer = No sleep timer is set.
preview = This is a preview. Add it to the library before you rate it.
nothing-to-save = There is no list to save, and nothing is playing.
unknown-tracks = Some of these tracks are not in the library.
bad-volume = The volume runs from 0 to 100%, which is 0 to 1 as a level.
bad-sleep = A sleep timer must be longer than 0 minutes, and at most 24 hours.
bad-seek = A place in a track is 0 seconds or more from its start.
dry-run = Not carried out, as this is a dry run: { $kind ->
        [pause] pause
        [resume] resume
        [next] next track
        [previous] previous track
        [seek] seek
        [volume] volume
        [repeat] repeat
        [shuffle] shuffle
        [sleep] sleep timer
        [rate] rating
       *[save] save as a collection
    }.

track = “{ $title }”
track-by = “{ $title }” by { $artist }
the-preview = the preview
tracks = { $n ->
        [one] one track
       *[other] { $n } tracks
    }
default-name = Saved queue

# What became of an earlier turn.
search-cancelled = The search online was stopped by your next request.
journey-deleted = This journey has been deleted. These are the tracks that it began with.
