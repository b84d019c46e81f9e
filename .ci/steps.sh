# shellcheck shell=bash disable=SC2154 # the variables come from toolchains/common.sh
# The steps of .ci/run that lint, build and test. Those that use multum as a library are in embedding.sh.

# list_files PATTERN...: the project's files with those names, in any directory, separated by null characters.
list_files() {
    local pattern
    for pattern; do find . \( -path ./build -o -name .git \) -prune -o -type f -name "$pattern" -print0; done
}

step_format() {
    install_missing clang-format-22:clang-format-22
    list_files '*.[ch]' '*.[ch]pp' | xargs -0 clang-format-22 --dry-run --Werror
}

step_shell() {
    install_missing shellcheck:shellcheck
    list_files '*.sh' | xargs -0 shellcheck --external-sources .ci/{run,tidy,check-*}
}

# Debian has no LVGL, without which that example cannot be parsed.
step_tidy() { list_files '*.c' '*.cpp' | grep -zv /lvgl_canvas.c | xargs -0 .ci/tidy; }

# The source files that changed since $MULTUM_CI_BASE, or all.
step_includes() {
    if [[ -n ${MULTUM_CI_BASE:-} ]]; then
        list_changed_files '*.cpp' | xargs -d '\n' .ci/check-includes
    else
        list_files '*.cpp' | xargs -0 .ci/check-includes
    fi
}

step_host() {
    install_sdl2
    build_for_ci host multum_precompiled_headers
    toolchains/test.sh
}

step_sanitize() {
    install_sdl2
    build_for_ci sanitize multum_core_tests multum_import_tests
    run_tests sanitize --label-regex 'core|import'
    toolchains/fuzz.sh
}

# Without the tests that bake the demo, which take minutes unoptimized.
step_sanitize_programs() {
    install_sdl2
    install_missing xvfb:Xvfb xdotool:xdotool
    build_for_ci sanitize multum multum_command_tests multum_viewer_tests
    run_tests sanitize --label-exclude 'core|import' --exclude-regex '^(demo|memory)_test$'
}

step_threads() {
    build_for_ci host multum_thread_tests
    run_doctest host multum_thread_tests
}

# Under qemu: the tests of what depends on the CPU, which is the SIMD code, the pixels, and the sizes of types.
run_arm_tests() {
    build_for_ci "$1" multum_core_tests
    run_named_tests "$1" operations golden fixed scene capi buffers mip_chain pack_rules memory_reuse lod_selector platform
    run_doctest "$1" multum_core_tests --source-file='*/pack_test.cpp,*/target_test.cpp' \
        --test-case='*frozen pack*,*list of hashes*,*format*,*alignment and stride*'
}

step_aarch64() {
    run_arm_tests aarch64
    export MULTUM_CROSS_PREFIX=$tools_directory/gcc-15-aarch64/bin/aarch64-conda-linux-gnu-
    .ci/check-core-test
    .ci/check-core "$build_root/aarch64/libmultum.a"
}

step_armv7() { run_arm_tests armv7; }

# Only here do the importers have a 32-bit size_t.
step_arm_programs() {
    local preset
    for preset in aarch64 armv7; do build_for_ci "$preset" multum multum-player; done
    build_for_ci armv7 multum_import_tests
    run_doctest armv7 multum_import_tests --test-case-exclude='*nesting*' --source-file-exclude='*/deform_test.cpp,*/look_test.cpp'
    build_for_ci host multum
    tests/boards/players_test.sh
}

step_boards() {
    build_for_ci host multum
    build_for_ci aarch64 multum-player
    build_for_ci armv7 multum-player
    tests/boards/remote_test.sh
    tests/boards/screens_test.sh
}

step_android() {
    build_for_ci host multum_harness
    tests/boards/android_test.sh
}

# Checks that they run, not their results.
step_benchmarks() {
    build_for_ci host multum
    tests/bench/run.sh --small --seconds 0
    tests/peer/run.sh --demo small --size 320x180 --frames 3 --rounds 1 --max-gap 0.5
    build_for_ci aarch64 multum
    tests/bench/run.sh --small --arm aarch64 trilinear
}
