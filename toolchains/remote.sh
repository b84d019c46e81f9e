#!/usr/bin/env bash
# Runs `bench` or `compare` on a board or a phone: builds the static player for it, bakes the scene, copies both over
# ssh or adb, and brings the reports back. It leaves nothing on the device. docs/raspberry-pi.md has examples.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

usage="[--player aarch64|armv7] ssh:[USER@]HOST|adb[:SERIAL] bench|compare [SCENE] [--out DIR] [FLAG...]"
preset=
if [[ ${1:-} == --player ]]; then
    [[ ${2:-} =~ ^(aarch64|armv7)$ ]] || exit_with_usage "$usage"
    preset=$2
    shift 2
fi
[[ ${1:-} =~ ^(ssh:.+|adb|adb:.+)$ && ${2:-} =~ ^(bench|compare)$ ]] || exit_with_usage "$usage"
link=${1%%:*} device=${1:4} command=$2
shift 2
scene=
if [[ ${1:--} != -* ]]; then scene=$1 && shift; fi
[[ -z $scene || -f $scene ]] || fail "$scene: no such file"

work=$(mktemp -d)
remote=
trap '[[ -z $remote ]] || on_device "rm -rf $remote" </dev/null; rm -rf "$work"' EXIT
mkdir -p "$work/run/out"

# on_device LINE: the device's shell reads the line, so it holds none of the user's text.
on_device() {
    if [[ $link == ssh ]]; then ssh -- "$device" "$1"; else adb_to shell "$1"; fi
}
adb_to() { adb ${device:+-s "$device"} "$@"; }

# Each flag is for this script, the baker or the player. A file that the player reads goes along.
out=multum-remote baking=() playing=()
while (($#)); do
    flag=${1%%=*}
    case $flag in
        --allow-outside-files) baking+=("$1") ;;
        --out | --demo | --seed | --scene | --max-texture | --texels | --config | --baseline)
            if [[ $1 == *=* ]]; then value=${1#*=}; else shift && value=${1:-}; fi
            [[ -n $value ]] || exit_with_usage "$usage"
            case $flag in
                --out) out=$value ;;
                --config | --baseline) cp -- "$value" "$work/run/${flag#--}" && playing+=("$flag" "../${flag#--}") ;;
                *) baking+=("$flag=$value") ;;
            esac
            ;;
        *) playing+=("$1") ;;
    esac
    shift
done
mkdir -p -- "$out"
out=$(realpath -- "$out")

if [[ $link == ssh ]]; then install_missing openssh-client:ssh; else install_missing adb:adb; fi
# The kernel decides: a static 64-bit program runs under a 32-bit system too.
machine=$(on_device 'uname -m' </dev/null) || fail "cannot reach the device over $link"
case ${preset:-${machine%$'\r'}} in
    aarch64) preset=aarch64 ;;
    armv[78]*) preset=armv7 ;;
    *) fail "the players are for AArch64 and ARMv7, and this is $machine; build multum on the device itself" ;;
esac

build_preset "$preset" multum-player </dev/null
cp "$build_root/$preset/multum-player" "$work/run"
name=${scene##*/}
pack=${name%.*}
pack=${pack:-demo}.mpk
if [[ ${name,,} == *.mpk ]]; then
    ((${#baking[@]} == 0)) || fail "${baking[0]%%=*} is for baking, and $scene is baked already"
    cp -- "$scene" "$work/run/$pack"
else
    build_preset host multum </dev/null
    "$build_root/host/multum" bake ${scene:+"$scene"} "${baking[@]}" -o "$work/run/$pack" >&2
fi

if [[ $command == bench ]]; then reports=(--json bench.json); else reports=(--out .); fi
{
    # shellcheck disable=SC2016
    printf '%s' 'cd "${0%/*}/out" && chmod +x ../multum-player && exec ../multum-player'
    for word in "$command" "../$pack" "${reports[@]}" "${playing[@]}"; do printf " '%s'" "${word//\'/\'\\\'\'}"; done
    echo ' >summary.txt'
} >"$work/run/run.sh"

status=0
mkdir "$work/back"
if [[ $link == ssh ]]; then
    # One connection, so one password. Boards often have no room in /tmp, or no clock.
    # shellcheck disable=SC2016
    steps='d=$(mktemp -d multum.XXXXXX) || exit; trap "rm -rf $d" EXIT; trap "exit 1" HUP PIPE TERM;
           tar -xmof - -C $d || exit; sh $d/run.sh; s=$?; tar -cf - -C $d/out . && exit $s'
    tar -cf "$work/run.tar" -C "$work/run" .
    on_device "sh -c '${steps//$'\n'/}'" <"$work/run.tar" >"$work/back.tar" || status=$?
    tar -xmof "$work/back.tar" -C "$work/back" || fail "no reports came back"
else
    remote=/data/local/tmp/multum.$$.$RANDOM
    adb_to push "$work/run" "$remote" >&2
    on_device "mkdir -p $remote/out && sh $remote/run.sh" </dev/null || status=$?
    adb_to pull "$remote/out/." "$work/back" >&2
fi

# A failed run leaves earlier reports as they were. A failed gate, status 3, has written its own.
((status == 0 || status == 3)) || exit "$status"
cp -R "$work/back/." "$out"
cat "$out/summary.txt"
echo "The reports are in $out"
exit "$status"
