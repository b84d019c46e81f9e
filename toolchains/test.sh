#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

preset=${1:-host}
[[ $# -le 1 && $preset =~ ^($presets)$ ]] || exit_with_usage "[$presets]"
if [[ $preset == host ]]; then
    install_sdl2
    install_missing xvfb:Xvfb xdotool:xdotool
fi
build_preset "$preset"
ctest --test-dir "$build_root/$preset" --output-on-failure --no-tests=error --parallel "$(get_job_count)"
