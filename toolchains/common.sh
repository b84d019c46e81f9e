# shellcheck shell=bash
# Sourced by the scripts here and by .ci/run: error reporting, locks, and building presets.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build_root=${MULTUM_BUILD_ROOT:-$root/build}
# shellcheck source=toolchains/packages.sh
source "$root/toolchains/packages.sh"
# shellcheck source=toolchains/build_tools.sh
source "$root/toolchains/build_tools.sh"

# shellcheck disable=SC2034 # for the scripts that source this one
presets="host|aarch64|armv7|sanitize"

# Peak memory of one compiler process, for a unity batch.
megabytes_per_job=900

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

exit_with_usage() {
    echo "usage: $0 $*" >&2
    exit 2
}

# acquire_lock FILE: waits for the lock, and holds it until the calling subshell exits.
acquire_lock() {
    mkdir -p "${1%/*}"
    exec 8>"$1"
    flock 8
}

# Prints the machine's memory, or its container's limit if that is lower; 0 if the system reports neither.
get_memory_megabytes() {
    local kilobytes limit
    kilobytes=$(awk '$1 == "MemTotal:" { print $2 }' /proc/meminfo 2>/dev/null) || kilobytes=0
    limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null) || limit=max
    if [[ $limit != max ]] && ((limit / 1024 < kilobytes)); then kilobytes=$((limit / 1024)); fi
    echo $((kilobytes / 1024))
}

get_job_count() {
    local core_count job_count
    core_count=$(nproc)
    job_count=$(($(get_memory_megabytes) / megabytes_per_job))
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((job_count < 1 ? 1 : job_count < core_count ? job_count : core_count))}"
}

# install_preset_dependencies PRESET
install_preset_dependencies() {
    install_cmake
    case $1 in
        aarch64 | armv7) is_native_preset "$1" || { install_cross_tools "$1" && return; } ;;
        sanitize) install_sanitizers ;;
    esac
    install_gcc
    install_missing "${libraries[@]}"
}

# build_preset PRESET [CMAKE_TARGET...]
# A configured build directory keeps its settings. In a new one, warnings are errors only if MULTUM_WERROR=ON is in the
# environment, since a newer compiler has new warnings. MULTUM_BATCH is its unity batch size; 0 is unlimited.
# MULTUM_CMAKE_OPTIONS has further options for it, one per line.
build_preset() (
    local preset=$1 build_directory=$build_root/$1 options
    shift
    install_preset_dependencies "$preset"
    acquire_lock "$build_directory.lock"
    if [[ ! -f $build_directory/build.ninja ]]; then
        local batch_size=${MULTUM_BATCH:-16}
        # Single files and early garbage collection keep GCC within a 512 MB board's memory.
        if (($(get_memory_megabytes) < megabytes_per_job)); then
            batch_size=1
            export CXXFLAGS="${CXXFLAGS:-} --param=ggc-min-expand=10 --param=ggc-min-heapsize=32768"
        fi
        mapfile -t options < <(printf '%s' "${MULTUM_CMAKE_OPTIONS:-}")
        ((batch_size == 1)) || options+=(-DCMAKE_UNITY_BUILD=ON "-DCMAKE_UNITY_BUILD_BATCH_SIZE=$batch_size")
        cmake -S "$root" --preset "$preset" -B "$build_directory" --fresh "-DMULTUM_WERROR=${MULTUM_WERROR:-OFF}" "${options[@]}"
    elif [[ -n ${MULTUM_WERROR:-} ]] && ! grep -qx "MULTUM_WERROR:BOOL=$MULTUM_WERROR" "$build_directory/CMakeCache.txt"; then
        cmake "$build_directory" "-DMULTUM_WERROR=$MULTUM_WERROR"
    fi
    cmake --build "$build_directory" --parallel "$(get_job_count)" --target "${@:-all}"
) >&2
