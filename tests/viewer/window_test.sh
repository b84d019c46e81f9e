#!/usr/bin/env bash
# Works `multum view` with a keyboard and a mouse, on an X server of its own.
# usage: window_test.sh MULTUM MODEL FOLDER. The screenshots stay in FOLDER.
set -euo pipefail
multum=$1 model=$2 folder=$3

for tool in Xvfb xdotool; do
    command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed" && exit 77; }
done
rm -rf "$folder"
mkdir -p "$folder"
cd "$folder"
unset DISPLAY
export SDL_VIDEODRIVER=x11

fail() {
    echo "failed: $*" >&2
    exit 1
}

# await COMMAND...: until it succeeds. The limit only ends a run that has gone wrong.
await() {
    local limit=$((SECONDS + 120))
    until "$@" &>/dev/null; do
        ((SECONDS < limit)) || fail "$*"
        [[ -z ${viewer:-} ]] || kill -0 "$viewer" || fail "the viewer ended before: $*"
        sleep 0.02
    done
}

# One at a time, since SDL takes a key that comes again within 2 ms for an automatic repeat.
press() { for key; do xdotool key "$key"; done; }

has_title() { [[ $(xdotool getwindowname "$window") == "pyramid.gltf - $1 - multum" ]]; }

# shows_background LEAST: on at least that many pixels of the server's screen.
shows_background() { (($(od -An -v -tx4 -w4 Xvfb_screen0 | grep -c '204060$') >= $1)); }

# Sets $shot to a new screenshot's name.
screenshot() {
    printf -v shot 'multum-%04d.png' $((++shots))
    press g
    await grep -q "Wrote $shot" viewer.log
}

# looks_like FLAG...: whether a screenshot is the picture that `multum render` draws.
looks_like() {
    screenshot
    "$multum" render "${scene[@]}" -o expected.png "$@"
    cmp -s "$shot" expected.png
}

scene=("$model" --eye "0,0,4" --target "0,0,0" --animation none --background 204060 --threads 1)
shots=0

said=$("$multum" view "${scene[@]}" --display window 2>&1) && fail "it ran with no display"
[[ $said == *"no display"*"multum compare"* ]] || fail "with no display it said: $said"

trap 'kill $(jobs -p) 2>/dev/null; wait' EXIT
Xvfb -displayfd 3 -screen 0 400x300x24 -fbdir . -nolisten tcp -noreset 3>display 2>server.log &
await grep -q . display
DISPLAY=:$(<display)
export DISPLAY

"$multum" view "${scene[@]}" --size 160x120 --no-overlay >viewer.log &
viewer=$!
await xdotool search --onlyvisible --name 'multum$'
window=$(xdotool search --name 'multum$')
await has_title "160x120 mip+lod"
xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
await shows_background 12000
looks_like --size 160x120 || fail "the first frame"

xdotool windowsize "$window" 361 283 key m
await has_title "361x283 lod"
await shows_background 80000
looks_like --size 361x283 || fail "the frame after growing"

xdotool windowsize "$window" 240 240
press l v v v v
await has_title "240x240 neither"
looks_like --size 240x240 --view wireframe || fail "the wireframe after shrinking"

press v
xdotool mousemove 100 100 mousedown 1 mousemove 140 130 mouseup 1
looks_like --size 240x240 && fail "a drag did not turn the camera"
turned=$shot
xdotool click 4
screenshot
cmp -s "$shot" "$turned" && fail "the wheel did not zoom"

# The four modes appear once the overlay has timed a round.
has_timed_modes() {
    screenshot
    tr -d ' \n' <"${shot%.png}.json" | grep -q '"neither":{"frames":[1-9]'
}
press o x minus
await has_timed_modes

press h
screenshot
press Escape Escape
wait "$viewer" || fail "it ended with status $?"
