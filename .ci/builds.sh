# shellcheck shell=bash disable=SC2154 # build_root and tools_directory come from toolchains/common.sh
# The builds that the steps of .ci/run share. Compiling takes most of a run, so each is optimized only where its tests need it.

newer_prefix=$tools_directory/newer

get_widest_backend() {
    case " $(grep -m1 -E '^(flags|Features)' /proc/cpuinfo) " in
        *' avx512bw '*) echo avx512 ;;
        *' avx2 '*) echo avx2 ;;
        *' sse4_2 '*) echo sse4 ;;
        *) echo neon ;;
    esac
}

# build_for_ci PRESET [CMAKE_TARGET...]
build_for_ci() {
    local options=(-DMULTUM_NEWER_PREFIX="$newer_prefix")
    case $1 in
        aarch64) options+=(-DMULTUM_NON_CORE_OPTIONS=-O0 -DMULTUM_SIMD=neon) ;;
        armv7) options+=(-DMULTUM_NON_CORE_OPTIONS=-O0) ;;
        sanitize) options=(-DMULTUM_NON_CORE_OPTIONS=-O0 "-DMULTUM_SIMD=$(get_widest_backend);portable") ;;
    esac
    MULTUM_CMAKE_OPTIONS=$(printf '%s\n' "${options[@]}") build_preset "$@"
}

# run_tests PRESET [CTEST_OPTION...]
run_tests() {
    ctest --test-dir "$build_root/$1" --output-on-failure --no-tests=error --parallel "$(get_job_count)" "${@:2}"
}

# run_named_tests PRESET NAME...: the CTest tests NAME_test.
run_named_tests() {
    local IFS='|'
    run_tests "$1" --tests-regex "^(${*:2})_test$"
}

# run_doctest PRESET PROGRAM FILTER...: runs a test program of that build, under its emulator if it has one.
run_doctest() {
    local launch output
    mapfile -t launch < <(head -n -1 "$build_root/$1/launch.txt")
    output=$("${launch[@]}" "$build_root/$1/tests/$2" "${@:3}") || fail "$output"
    echo "$output"
    [[ ! $output =~ test\ cases:\ +0\  ]] || fail "no test of $2 matches ${*:3}"
}
