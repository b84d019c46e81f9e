#!/usr/bin/env bash
# Runs the static players under qemu-user with no sysroot, on CPUs with and without NEON.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/../../toolchains/common.sh"

install_missing qemu-user:qemu-arm
build_preset host multum
build_preset aarch64 multum-player
build_preset armv7 multum-player
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$build_root/host/multum" bake --demo small -o demo.mpk >/dev/null
frame=(demo.mpk --size 96x54 --threads 2)
"$build_root/host/multum" render "${frame[@]}" -o expected.png

# check PRESET BACK_END EMULATOR...
check() {
    local player=("${@:3}" "$build_root/$1/multum-player") notices=0
    "${player[@]}" render "${frame[@]}" -o drawn.png --expect expected.png --json verdict.json >/dev/null 2>said ||
        { cat said >&2 && fail "${*:3}: the frame differs"; }
    grep -q "\"simd\": *\"$2\"" verdict.json || fail "${*:3} did not use the back end $2"
    [[ $2 == neon ]] || notices=1
    (($(grep -c 'portable back end' said) == notices)) || fail "${*:3} said: $(<said)"
    # An error is an exception, which needs a working unwinder.
    [[ $("${player[@]}" info missing.mpk 2>&1) == *'No such file'* ]] || fail "${*:3} did not report a missing file"
    if [[ $2 == neon ]]; then
        "${player[@]}" compare "${frame[@]}" --frames 2 --probes 1 --out "$1" >/dev/null
        grep -q '"neither"' "$1/report.json" || fail "${*:3}: no comparison"
    fi
    echo "${*:3}: $2, with the host's pixels"
}

check aarch64 neon qemu-aarch64 -cpu cortex-a53
check armv7 neon qemu-arm -cpu cortex-a7
check armv7 portable qemu-arm -cpu cortex-a7,neon=off
check armv7 portable qemu-arm -cpu cortex-a9 # NEON, but not VFPv4

# At any level of optimisation, the linker must find nothing else in the NEON code to give to other callers.
visible=$(nm -g --defined-only -A "$build_root/armv7/libmultum.a" | grep neon_sealed | awk '{ print $3 }')
[[ $visible == _ZN6multum4neon8back_endE ]] || fail "the NEON object shows: $visible"
