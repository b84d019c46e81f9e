#!/usr/bin/env bash
# For the toolchain files: fetches the sysroot and compiler of an ARM preset, and prints the sysroot's path.
# Prints nothing on a machine of the preset's own architecture, which uses its own compiler and libraries.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

[[ $# == 1 && $1 =~ ^(aarch64|armv7)$ ]] || exit_with_usage "aarch64|armv7"
! is_native_preset "$1" || exit 0
if [[ $1 == aarch64 ]]; then
    sysroot=$("$root/toolchains/sysroot.sh" arm64)
    install_conda_gcc aarch64 15 "$sysroot" "$tools_directory/aarch64/aarch64-linux-gnu-"
else
    sysroot=$("$root/toolchains/sysroot.sh" armhf)
fi
echo "$sysroot"
