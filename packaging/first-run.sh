# A newcomer's first minutes. scripts/check-package runs it, in a home that has only Music.
set -euxo pipefail

eventually() {
  for _ in {1..120}; do
    "$@" && return
    sleep 0.5
  done
  return 1
}
sounds() { (($(timeout 1 parec --device=@DEFAULT_MONITOR@ --latency-msec=50 | tr -d '\0' | wc -c) > 20000)); }
silent() { ! sounds; }

pulseaudio -n --exit-idle-time=-1 --disable-shm -L module-null-sink -L module-native-protocol-unix 2>/dev/null &
Xvfb -displayfd 1 -nolisten tcp >display 2>/dev/null &
eventually test -s display -a -S pulse/native
export DISPLAY=:$(<display)

test -s /usr/lib/Segue/NOTICES.txt
segue doctor
segue import Music
segue ask "安静的音乐" | grep "Hum"
silent
segue play "songs by Drone" &
eventually sounds
wait $!
eventually silent

segue-desktop Music/330.flac &
eventually sounds
playerctl metadata title | grep "Hum 330"
kill $!
wait $!
