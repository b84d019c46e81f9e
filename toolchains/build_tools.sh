# shellcheck shell=bash disable=SC2154 # root comes from common.sh
# Compilers and CMake. Those that the machine lacks, and Debian does not have, go from conda-forge into build/tools.

tools_directory=$root/build/tools
PATH=$tools_directory/bin:$PATH
min_gcc_version=16
min_cmake_version=4.4

# is_version_at_least VERSION MIN_VERSION
is_version_at_least() { printf '%s\n' "$2" "$1" | sort --check=quiet --version-sort; }

# is_native_preset aarch64|armv7. Asks for the size of long, since a 32-bit system may run on a 64-bit kernel.
is_native_preset() {
    case $1:$(uname -m):$(getconf LONG_BIT) in
        aarch64:aarch64:64 | armv7:aarch64:32 | armv7:armv[78]*) return 0 ;;
        *) return 1 ;;
    esac
}

# install_conda_packages NAME PACKAGE...: into $tools_directory/NAME, unless they are there.
install_conda_packages() (
    local prefix=$tools_directory/$1 manager
    shift
    acquire_lock "$prefix.lock"
    [[ $(cat "$prefix/packages.txt" 2>/dev/null) != "$*" ]] || return 0
    manager=$(command -v micromamba || command -v mamba || command -v conda) ||
        fail "this build needs $* from conda-forge, and found no micromamba, mamba or conda on PATH.
Install micromamba (https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html), then run this again."
    echo "Installing $* from conda-forge into $prefix"
    rm -rf "$prefix"
    "$manager" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" ||
        fail "conda-forge did not supply $*"
    echo "$*" >"$prefix/packages.txt"
) >&2

# write_wrapper FILE COMMAND...: a script that runs COMMAND with further arguments. Replaces FILE atomically.
write_wrapper() {
    mkdir -p "${1%/*}"
    printf '#!/usr/bin/env bash\nexec%s "$@"\n' "$(printf ' %q' "${@:2}")" >"$1.$BASHPID"
    chmod +x "$1.$BASHPID"
    mv "$1.$BASHPID" "$1"
}

# install_conda_gcc aarch64|x86_64 VERSION SYSROOT WRAPPER_PREFIX
# Writes WRAPPER_PREFIX{gcc,cc,g++,c++}, which build against the system libraries in SYSROOT and not conda's.
install_conda_gcc() {
    local name=gcc-$2-$1 prefix=$tools_directory/gcc-$2-$1 driver specs
    install_conda_packages "$name" "gxx_impl_linux-${1/x86_64/64}=$2"
    # Debian's multiarch directories are added, and the run path to conda's libraries is removed.
    if specs=$(grep -l -e -rpath "$prefix"/lib/gcc/*/*/specs); then
        sed -i -E -e 's/%\{!static:-rpath [^}]*\}//' -e "/^\*multilib:/{n;s|.*|.:../lib:$1-linux-gnu ;|}" "$specs"
    fi
    for driver in gcc cc g++ c++; do
        write_wrapper "$4$driver" "$prefix/bin/$1-conda-linux-gnu-$driver" "--sysroot=$3" \
            "-Wl,-rpath-link,$3/usr/lib/$1-linux-gnu:$3/lib/$1-linux-gnu"
    done
}

# Afterwards c++ and cc are GCC 16 or later, unless CXX selects the compiler.
install_gcc() {
    [[ -z ${CXX:-} ]] || return 0
    local version
    version=$(c++ -dM -E -x c++ /dev/null 2>/dev/null | awk '$2 == "__GNUC__" { print $3 }') || true
    ((${version:-0} < min_gcc_version)) || return 0

    if is_present "g++-$min_gcc_version"; then
        write_wrapper "$tools_directory/bin/cc" "gcc-$min_gcc_version"
        write_wrapper "$tools_directory/bin/c++" "g++-$min_gcc_version"
    elif [[ $(uname -m):$(getconf LONG_BIT) =~ ^(x86_64|aarch64):64$ ]]; then
        install_missing libc6-dev:/usr/include/stdio.h binutils:ar
        install_conda_gcc "$(uname -m)" "$min_gcc_version" / "$tools_directory/bin/"
    else
        fail "this needs GCC $min_gcc_version, which conda-forge has only for 64-bit x86 and ARM systems.
Put g++-$min_gcc_version on PATH, or cross-compile on a PC: see docs/raspberry-pi.md."
    fi
    hash -r
}

install_cmake() {
    install_missing ninja-build:ninja
    local version program
    version=$(cmake --version 2>/dev/null | awk 'NR == 1 { print $3 }') || true
    ! is_version_at_least "${version:-0}" "$min_cmake_version" || return 0
    install_conda_packages cmake "cmake>=$min_cmake_version"
    for program in cmake ctest cpack; do
        write_wrapper "$tools_directory/bin/$program" "$tools_directory/cmake/bin/$program"
    done
    hash -r
}

install_clang() { install_missing clang-22:clang++-22; }

install_libcxx() {
    install_clang
    install_missing libc++-22-dev:/usr/lib/llvm-22/include/c++/v1/vector
}

install_sanitizers() {
    install_libcxx
    install_missing lld-22:ld.lld-22 "libclang-rt-22-dev:$(clang++-22 -print-resource-dir)/lib/linux"
}

# install_cross_tools aarch64|armv7. The toolchain files fetch the sysroot, and GCC for AArch64.
install_cross_tools() {
    if [[ $1 == aarch64 ]]; then
        install_missing qemu-user:qemu-aarch64
    else
        install_clang
        install_missing qemu-user:qemu-arm binutils-arm-linux-gnueabihf:arm-linux-gnueabihf-ld
    fi
}
