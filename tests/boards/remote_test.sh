#!/usr/bin/env bash
# Runs toolchains/remote.sh against stand-ins for ssh and adb, with the real players under qemu-user.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/../../toolchains/common.sh"

install_missing qemu-user:qemu-arm
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# shellcheck disable=SC2016
odd='a b'\''c"d $(touch hacked) `touch hacked`; & * \ é'
export DEVICE_ROOT=$work/device DEVICE_NAME='pi@a board' TMPDIR="$work/temporary files"
mkdir -p "$work"/{bin,device/data,device.bin} "$TMPDIR" "$work/$odd"
for name in bin/ssh bin/adb device.bin/uname device.bin/chmod; do ln -s "$root/tests/boards/stand_in.sh" "$work/$name"; done
PATH=$work/bin:$PATH
cd "$work/$odd"
cp "$root/tests/cli/pyramid.gltf" "$odd.gltf"

# remote STATUS ARGUMENT...
remote() {
    local status=0
    "$root/toolchains/remote.sh" "${@:2}" >"$work/said" 2>&1 || status=$?
    ((status == $1)) || { cat "$work/said" >&2 && fail "status $status, not $1: ${*:2}"; }
    [[ -z $(find "$DEVICE_ROOT" "$TMPDIR" -mindepth 1 ! -name data) ]] || fail "files were left behind: ${*:2}"
    [[ -z $(find "$work" -name hacked) ]] || fail "a name was run as a command: ${*:2}"
}
has() { grep -qF -- "$2" "$1" || fail "$1 lacks: $2"; }
hashes() { grep -oE '"[0-9a-f]{16}"' "$1"; }

small=(--size 48x32 --frames 2 --threads 1)
build_preset host multum
"$build_root/host/multum" bench "$odd.gltf" "${small[@]}" --hash --json here.json >/dev/null

export DEVICE_MACHINE=aarch64 DEVICE_EMULATOR='qemu-aarch64 -cpu cortex-a53'
for link in "ssh:$DEVICE_NAME" "adb:$DEVICE_NAME"; do
    remote 0 "$link" bench "$odd.gltf" --out "-$odd" "${small[@]}" --hash --csv "$odd.csv"
    [[ $(hashes "./-$odd/bench.json") == "$(hashes here.json)" ]] || fail "$link: other pixels than here"
    has "./-$odd/bench.json" '"neon"'
    [[ -s "./-$odd/$odd.csv" ]] || fail "$link: the table did not come back"
    has "$work/said" triangles

    cp "./-$odd/bench.json" "$odd.json"
    remote 2 "$link" bench "$odd.gltf" --out="-$odd" --no-such-flag
    cmp "./-$odd/bench.json" "$odd.json" || fail "$link: a failed run changed the reports"
    sed -zi -E 's/("frame_ms": *)\[[^]]*\]/\1[1e-6, 1e-6]/' "$odd.json"
    remote 3 "$link" bench "$odd.gltf" --out gate "${small[@]}" --baseline "$odd.json"
    has gate/bench.json frame_ms
    rm -r "./-$odd" gate

    DEVICE_MACHINE=armv7l DEVICE_EMULATOR='qemu-arm -cpu cortex-a7' remote 0 "$link" compare "$odd.gltf" \
        --max-texture 64 "${small[@]}" --probes 1
    has multum-remote/report.json '"neither"'
    [[ -s multum-remote/compare.png && -s multum-remote/report.html ]] || fail "$link: reports are missing"
    rm -r multum-remote
done

"$build_root/host/multum" bake "$odd.gltf" -o "$odd.mpk" >/dev/null
DEVICE_EMULATOR='qemu-arm -cpu cortex-a7' remote 0 --player armv7 adb bench "$odd.mpk" "${small[@]}"
remote 1 adb bench "$odd.mpk" --max-texture 64 && has "$work/said" 'baked already'
remote 1 ssh:nowhere bench && has "$work/said" 'cannot reach'
DEVICE_MACHINE=armv6l remote 1 adb bench && has "$work/said" armv6l
remote 2 adb view
echo "remote.sh works through both stand-ins"
