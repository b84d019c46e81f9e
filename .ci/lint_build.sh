# shellcheck shell=bash disable=SC2154 # root and build_root come from toolchains/common.sh
# For .ci/tidy and .ci/check-includes: a compilation database for Clang. libc++ parses twice as fast as libstdc++ there.

# configure_lint_build DIRECTORY [CMAKE_OPTION...]: also builds the precompiled header.
configure_lint_build() {
    install_preset_dependencies host
    install_sdl2
    install_libcxx
    install_missing 'libegl-dev:<EGL/egl.h>' 'libgles-dev:<GLES3/gl3.h>'
    rm -rf "$1"
    cmake -S "$root" --preset host -B "$1" --toolchain "$root/toolchains/libcxx.cmake" \
        -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DMULTUM_NON_CORE_OPTIONS=-O0 "${@:2}" >/dev/null
    cmake --build "$1" --target multum_precompiled_headers -- --quiet
}
