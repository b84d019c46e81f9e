#!/usr/bin/env bash
# Installs what is missing, builds the multum program for a target, and runs it, under qemu-user if need be.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

[[ ${1:-} =~ ^($presets)$ ]] || exit_with_usage "$presets [ARGUMENT...]"
preset=$1
shift

# The plugin and standard input are for the program alone.
(
    unset QEMU_PLUGIN
    if [[ $preset == host && ${1:-} == view ]]; then install_sdl2; fi
    build_preset "$preset" multum
) </dev/null
mapfile -t launch <"$build_root/$preset/launch.txt"
exec "${launch[@]}" "$@"
