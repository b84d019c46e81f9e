# shellcheck shell=bash disable=SC2154 # root comes from common.sh
# Installing Debian packages. A dependency is PACKAGE:PROBE, where PROBE is a command, <header> or /file that it has.

# shellcheck disable=SC2034
libraries=(
    'libhwy-dev:<hwy/highway.h>'
    'libmeshoptimizer-dev:<meshoptimizer.h>'
    'libstb-dev:<stb/stb_image.h>'
    'libdraco-dev:<draco/compression/decode.h>'
    'zlib1g-dev:<zlib.h>'
    'libdrm-dev:<libdrm/drm_mode.h>'
    'libcli11-dev:<CLI/CLI.hpp>'
    'nlohmann-json3-dev:<nlohmann/json.hpp>'
    'libtomlplusplus-dev:<toml++/toml.h>'
    'doctest-dev:<doctest/doctest.h>'
)

# is_present PROBE
is_present() {
    case $1 in
        '<'*) printf '#if !__has_include(%s)\n#error\n#endif\n' "$1" | "${CXX:-c++}" -E -x c++ - ;;
        /*) [[ -e $1 ]] ;;
        *) command -v "$1" ;;
    esac &>/dev/null
}

# install_missing DEPENDENCY...
install_missing() (
    local dependency missing=() as_root=()
    for dependency; do
        is_present "${dependency#*:}" || missing+=("${dependency%%:*}")
    done
    ((${#missing[@]})) || return 0

    is_present apt-get || fail "install your system's equivalents of these Debian packages: ${missing[*]}"
    if ((EUID != 0)); then
        is_present sudo || fail "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    acquire_lock "$root/build/packages.lock"
    echo "Installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have these packages.
    "${as_root[@]}" apt-get -q update || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qy install --no-install-recommends "${missing[@]}"
) >&2

# For `multum view`. Build directories that were configured without SDL2 are configured again.
install_sdl2() {
    install_gcc
    is_present '<SDL2/SDL.h>' || touch -c "$build_root"/*/CMakeCache.txt
    install_missing 'libsdl2-dev:<SDL2/SDL.h>'
}
