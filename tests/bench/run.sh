#!/usr/bin/env bash
# Installs what is missing, builds, and times every feature through each interface. --help lists the flags.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/../../toolchains/common.sh"

build_preset host multum_bench </dev/null
[[ " $* " =~ \ --arm[\ =](aarch64|armv7)\  ]] || exec "$build_root/host/tests/bench/multum_bench" "$@"

preset=${BASH_REMATCH[1]}
build_preset "$preset" multum </dev/null
emulator=$(head -n 1 "$build_root/$preset/launch.txt")
[[ $emulator == *qemu-* ]] || fail "this machine runs $preset itself: time it, or count with perf stat"
# QEMU 9 dropped the first version of its interface, though none of the calls that the plugin makes.
version=$("$emulator" --version | awk 'NR == 1 { print ($3 + 0 >= 9 ? 2 : 1) }')
cc -O2 -shared -fPIC "-DPLUGIN_VERSION=$version" "$root/tests/bench/count_plugin.c" -o "$build_root/$preset/count.so"
exec "$build_root/host/tests/bench/multum_bench" "$@"
