#!/usr/bin/env bash
# What can be checked of the Android app without the NDK. None of it involves bionic, Java or Gradle.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/../../toolchains/common.sh"

install_sdl2
install_cross_tools armv7
install_missing aapt:aapt zipalign:zipalign \
    android-framework-res:/usr/share/android-framework-res/framework-res.apk
# NDK r30's libc++ is between releases 20 and 21.
install_conda_packages libcxx-20 libcxx-devel=20
build_preset host multum_harness
work=$build_root/android-checks
mkdir -p "$work/assets"
cd "$work"
cp "$root/tests/golden/version1.mpk" assets/scene.mpk

# Debian's packages stand in for what an Android build downloads. Each target is one batch, to save time.
mkdir -p highway
ln -sfn /usr/include/hwy highway/hwy
configure_and_build() {
    cmake -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
        -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON -DMULTUM_FETCH_HIGHWAY=ON "-DFETCHCONTENT_SOURCE_DIR_HIGHWAY=$work/highway" \
        "-DMULTUM_WERROR=${MULTUM_WERROR:-OFF}" -B "$1" "${@:3}" >/dev/null
    cmake --build "$1" --parallel "$(get_job_count)" --target "$2" -- --quiet
}

# The core, compiled for an Android ABI, draws the host's pixels in a Linux program. It is compiled against libstdc++ 12,
# as bare-metal toolchains have it, which rejects <format>, <print> and <mdspan>.
# check_core ANDROID_TRIPLE LINUX_TRIPLE PRESET EMULATOR...
check_core() {
    local sysroot flags linker
    sysroot=$("$root/toolchains/prepare_cross_build.sh" "$3")
    flags=(-nostdlibinc "-isystem$sysroot/usr/include/"{c++/12,"$2/c++/12"} "-idirafter$sysroot/usr/include"{"/$2",} "-idirafter$work/include")
    # Android passes floats in integer registers, and Debian's 32-bit headers lack the file for that ABI.
    mkdir -p include/gnu && touch include/gnu/stubs-soft.h
    configure_and_build "$1" multum_core -S "$root" -DMULTUM_POSIX=OFF -DMULTUM_SIMD=neon -DMULTUM_INSTALL=OFF \
        "-DCMAKE_CXX_COMPILER_TARGET=$1" -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
        "-DCMAKE_CXX_FLAGS=${flags[*]}" -DCMAKE_CXX_FLAGS_RELEASE=-O0
    linker=$2-ld
    [[ $3 != aarch64 ]] || linker=$tools_directory/gcc-15-aarch64/bin/aarch64-conda-linux-gnu-ld
    # No function of the core takes a float, so that difference of the ABIs does not matter.
    clang++-22 "--target=$2" "--sysroot=$sysroot" "--gcc-toolchain=$sysroot/usr" "--ld-path=$linker" -std=c++23 -static \
        -Wl,--no-warn-mismatch "-I$root/src/include" "$root/tests/boards/harness.cpp" "$1/libmultum.a" -o "$1/harness"
    local actual
    actual=$("${@:4}" "$1/harness" <"$frozen_pack")
    [[ $actual == "neon ${expected#* }" ]] || fail "$1 drew $actual, and this machine $expected"
    echo "$1: the core draws the host's pixels"
}

frozen_pack=$root/tests/golden/version1.mpk
expected=$("$build_root/host/tests/boards/multum_harness" <"$frozen_pack")
check_core aarch64-linux-android24 aarch64-linux-gnu aarch64 qemu-aarch64 -cpu cortex-a53
check_core armv7a-linux-androideabi24 arm-linux-gnueabihf armv7 qemu-arm -cpu cortex-a7

# aapt checks the manifest. Gradle would put the package's name in, and store and align the pack likewise.
app=$root/platform/android
package=$(sed -n "s/^ *namespace = '\(.*\)'/\1/p" "$app/build.gradle")
sed "s/<manifest /&package=\"$package\" /" "$app/AndroidManifest.xml" >AndroidManifest.xml
aapt package -f -M AndroidManifest.xml -I /usr/share/android-framework-res/framework-res.apk -A assets \
    -0 "$(sed -n "s/^ *noCompress '\(.*\)'/\1/p" "$app/build.gradle")" --min-sdk-version 24 -F unaligned.apk
zipalign -f 4 unaligned.apk app.apk
activity=$(aapt dump badging app.apk | sed -n "s/^launchable-activity: name='\([^']*\)'.*/\1/p")
[[ -f $app/java/${activity//.//}.java ]] || fail "the manifest launches '$activity', which has no source"
offset=$(zipalign -cv 4 app.apk | awk '$2 == "assets/scene.mpk" && $3 == "(OK)" { print $1 }')
[[ -n $offset ]] || fail "the pack is not stored as it is"
echo "aapt accepts the manifest"

# The app's CMake project, with the NDK's compiler and C++ library but for this machine.
mkdir -p sdl json
echo 'find_package(SDL2 REQUIRED GLOBAL)' >sdl/CMakeLists.txt
echo 'find_package(nlohmann_json REQUIRED GLOBAL)' >json/CMakeLists.txt
libcxx=$tools_directory/libcxx-20
configure_and_build app main -S "$app" -DCMAKE_C_COMPILER=clang-22 \
    "-DCMAKE_CXX_FLAGS=-stdlib++-isystem $libcxx/include/c++/v1" \
    "-DCMAKE_SHARED_LINKER_FLAGS=-nostdlib++ -Wl,-rpath,$libcxx/lib" \
    "-DCMAKE_CXX_STANDARD_LIBRARIES=$libcxx/lib/libc++.so.1 $libcxx/lib/libc++abi.so.1" \
    "-DMULTUM_SIMD=${expected% *}" "-DSDL_SOURCE=$work/sdl" "-DFETCHCONTENT_SOURCE_DIR_JSON=$work/json"
alignments=$(readelf -lW app/libmain.so | awk '$1 == "LOAD" { print $NF }' | sort -u)
[[ $alignments == 0x4000 ]] || fail "libmain.so is aligned to $alignments"

c++ -std=c++23 -static-libstdc++ -Wl,--exclude-libs,ALL -I/usr/include/SDL2 "$root/tests/boards/activity.cpp" -Lapp -lmain "-Wl,-rpath,$work/app" -lSDL2 -o activity
rm -rf screenshots
SDL_VIDEODRIVER=dummy DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled: \
    timeout 300 ./activity app.apk "$offset" screenshots
grep -q '"triangles": *[1-9]' screenshots/multum-0001.json || fail "the app drew nothing"
echo "libmain.so draws the pack from the APK, and ends on Back"
