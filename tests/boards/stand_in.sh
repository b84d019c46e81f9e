#!/usr/bin/env bash
# Stands in for ssh or adb, by the name that it is called by. The "device" is the folder $DEVICE_ROOT, whose CPU is
# $DEVICE_MACHINE and whose name must be $DEVICE_NAME. It makes no connection.
set -euo pipefail

is_reachable() { [[ $1 == "$DEVICE_NAME" ]] || { echo "no such device: $1" >&2 && exit 255; }; }
on_device() { echo "${1//\/data\/local\/tmp/data}"; }

# As both programs do, it joins its arguments for a shell to read.
run() {
    cd "$DEVICE_ROOT"
    PATH=$DEVICE_ROOT.bin:$PATH exec sh -c "$(on_device "$*")"
}

case ${0##*/}:$1 in
    ssh:--) is_reachable "$2" && run "${@:3}" ;;
    adb:-s) is_reachable "$2" && exec "$0" "${@:3}" ;;
    adb:shell) run "${@:2}" ;;
    adb:push) # It drops empty folders, and from some systems the files' modes.
        cp -R --no-preserve=mode "$2" "$DEVICE_ROOT/$(on_device "$3")"
        find "$DEVICE_ROOT/data" -mindepth 1 -type d -empty -delete
        ;;
    adb:pull) cp -R "$DEVICE_ROOT/$(on_device "$2")" "$3" ;;
    # The device's own commands. Making the player executable puts it under the emulator of the device's CPU.
    uname:-m) echo "$DEVICE_MACHINE" ;;
    chmod:+x)
        mv "$2" "$2.elf"
        # shellcheck disable=SC2016
        printf '#!/bin/sh\nexec %s "$0.elf" "$@"\n' "$DEVICE_EMULATOR" >"$2"
        command -p chmod +x "$2" "$2.elf"
        ;;
    *) echo "unexpected: ${0##*/} $*" >&2 && exit 64 ;;
esac
