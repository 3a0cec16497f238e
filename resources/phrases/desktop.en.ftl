cannot-start = Segue cannot start
ask = Ask Segue

nothing = Nothing is playing
play = Play
pause = Pause
next = Next
previous = Previous
like = Like
unlike = Remove from Likes
show = Show Segue
quit = Quit

# Each of these is both a label and the request that is asked.
focus = Focus
relax = Relax
workout = Workout
favourites = Favourites

damaged = The library is damaged or missing. Restoring a backup brings it back, and what is there now is kept.
restore-newest = Restore the backup of { $date }
choose-backup = Choose a backup
