#!/usr/bin/env bash
# Installs what is missing, builds, and draws a scene on multum and on Mesa's llvmpipe. --help lists the flags.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/../../toolchains/common.sh"

is_present '<GLES3/gl3.h>' || touch -c "$build_root/host/CMakeCache.txt"
install_preset_dependencies host
install_missing 'libegl-dev:<EGL/egl.h>' 'libgles-dev:<GLES3/gl3.h>'
shopt -s nullglob
drivers=(/usr/lib*/dri/swrast_dri.s[o] /usr/lib/*/dri/swrast_dri.so)
((${#drivers[@]})) || install_missing libgl1-mesa-dri:swrast_dri.so
[[ -e /usr/share/glvnd/egl_vendor.d/50_mesa.json ]] || install_missing libegl-mesa0:50_mesa.json
build_preset host multum_peer </dev/null
exec "$build_root/host/tests/peer/multum_peer" "$@"
