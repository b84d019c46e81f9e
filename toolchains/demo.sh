#!/usr/bin/env bash
# Installs what is missing, builds, and runs the demo: `multum view` where there is a display, else `multum compare`.
# Any arguments go to that command.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

has_desktop() { [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; }
# Over ssh, there may be nobody at the machine's own screen.
is_on_console() { [[ $(tty) == /dev/tty[0-9]* ]]; }

# Boards describe themselves in a device tree, and PCs do not.
is_small_board() { (($(get_memory_megabytes) < 1500)) || { [[ -d /proc/device-tree ]] && (($(nproc) <= 4)); }; }

if has_desktop; then install_sdl2; fi
build_preset host multum
multum=$build_root/host/multum

scene=() run=(--size 960x540 --probes 4)
if is_small_board; then scene=(--demo small --size 640x360) run=(--frames 60 --probes 4); fi

if has_desktop || is_on_console; then
    status=0
    # A screen has a size of its own, and --scale stands in for the small window.
    if ! has_desktop && is_small_board; then shown=(--demo small --scale 50); else shown=("${scene[@]}"); fi
    "$multum" view "${shown[@]}" "$@" || status=$?
    # Status 1 is what a display that does not answer gives.
    ((status == 1)) || exit "$status"
    echo "Going on without a display." >&2
fi
exec "$multum" compare "${scene[@]}" "${run[@]}" --out "$build_root/demo" "$@"
