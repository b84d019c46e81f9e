# shellcheck shell=bash disable=SC2154 # root, build_root and newer_prefix come from other scripts
# The steps of .ci/run that get multum as its users do: installed, inside their project, and with newer libraries.

# Sets `work` to an empty directory outside the checkout, which lasts until the step ends.
create_work_directory() {
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
}

# build_as_user NAME [CMAKE_OPTION...]: builds tests/install and the examples in $work/NAME, and runs them.
build_as_user() {
    local project=$work/$1
    shift
    cp -r tests/install "$project"
    cp -r tests/examples "$project/examples"
    mkdir "$project/headers"
    cp -r src/include/multum platform/include/multum "$project/headers"
    cmake -S "$project" -B "$project/build" -G Ninja "$@"
    cmake --build "$project/build" --parallel "$(get_job_count)"
    ctest --test-dir "$project/build" --output-on-failure --no-tests=error
}

check_pkg_config() {
    local -x PKG_CONFIG_PATH
    PKG_CONFIG_PATH=$(dirname "$(find "$1" -name multum.pc)")
    local compiler c_example=$work/package/examples/picture.c
    # musl shows that the core needs neither glibc nor the C++ runtime.
    for compiler in cc musl-gcc; do
        # shellcheck disable=SC2046 # the flags are separate words
        "$compiler" "$c_example" -o "$work/plain" -Wl,--whole-archive $(pkg-config --cflags --libs multum) \
            -Wl,--no-whole-archive
        (cd "$work" && ./plain "$root/tests/examples/toys.mpk" plain.ppm)
    done
    # shellcheck disable=SC2046
    cc "$c_example" -o "$work/plain" -Wl,--whole-archive $(pkg-config --cflags multum-presenter) \
        -L"$PKG_CONFIG_PATH/.." -lmultum-posix -lmultum-presenter -Wl,--no-whole-archive \
        $(pkg-config --libs multum-posix multum-presenter)
}

check_program() {
    "$1/bin/multum" render "$root/tests/cli/pyramid.gltf" --size 64x48 -o "$work/installed.png"
    "$build_root/host/multum" render tests/cli/pyramid.gltf --size 64x48 -o "$work/built.png"
    cmp "$work/installed.png" "$work/built.png"
    "$1/bin/multum-player" render tests/examples/toys.mpk -o "$work/installed.png"
    # Only SDL can say this, so the program has found its module.
    local said
    said=$(SDL_VIDEODRIVER=absent "$1/bin/multum" view tests/cli/pyramid.gltf 2>&1) || true
    [[ $said == *"absent not available"* ]] || fail "the installed program did not reach SDL: $said"
}

# check_system_runtime FILE...: each loads with only the distribution's libraries, whatever else the linker cache lists.
check_system_runtime() {
    local file loader output
    loader=$(readelf --program-headers "$(command -v bash)" | sed -n 's/.*interpreter: \(.*\)]/\1/p')
    for file; do
        ! readelf --dynamic "$file" | grep -E 'RPATH|RUNPATH' || fail "$file has a run path"
        output=$("$loader" --inhibit-cache --list "$file" 2>&1) || fail "$file does not load: $output"
        [[ $output != *'not found'* ]] || fail "$file needs a newer runtime than the system's: $output"
    done
}

check_deb() {
    local package needs
    cpack --config "$build_root/host/CPackConfig.cmake" -B "$work/deb"
    needs=$(dpkg-deb --field "$work"/deb/multum_*.deb Depends)
    for package in libc6 libmeshoptimizer zlib1g libsdl2; do
        [[ $needs == *"$package"* ]] || fail "the .deb does not depend on $package, only on: $needs"
    done
    dpkg-deb --extract "$work"/deb/multum_*.deb "$work/unpacked"
    check_program "$work/unpacked/usr"
    check_system_runtime "$work"/unpacked/usr/libexec/multum/*
}

step_install() {
    install_sdl2
    install_missing pkgconf:pkg-config musl-tools:musl-gcc dpkg-dev:dpkg-shlibdeps file:file
    install_cmake
    build_for_ci host
    create_work_directory
    cmake --install "$build_root/host" --prefix "$work/elsewhere" >/dev/null
    mv "$work/elsewhere" "$work/prefix"
    build_as_user package "-DCMAKE_PREFIX_PATH=$work/prefix"
    check_pkg_config "$work/prefix"
    check_program "$work/prefix"
    check_deb
}

# FetchContent from a local repository, which includes add_subdirectory. Unoptimized, with one backend, to save time.
step_subproject() {
    local simd=sse4
    [[ $(uname -m) == x86_64 ]] || simd=neon
    install_preset_dependencies host
    install_missing git:git
    create_work_directory
    local git=(git "--git-dir=$work/multum.git" "--work-tree=$root" -c user.name=ci -c user.email=ci@example.invalid)
    git init --quiet --bare --initial-branch=main "$work/multum.git"
    "${git[@]}" add --all
    "${git[@]}" commit --quiet --message=snapshot
    build_as_user fetched "-DGIT_URL=file://$work/multum.git" -DCMAKE_CXX_FLAGS=-Og "-DMULTUM_SIMD=$simd" \
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
}

# Highway 1.4 gives the same pixels on every architecture, and the baker works with meshoptimizer 1.
step_newer() {
    local preset tests
    install_conda_packages newer 'libhwy=1.4' 'meshoptimizer>=1'
    for preset in host aarch64 armv7; do
        build_for_ci "$preset" multum_newer_tests
        grep -qaF "$newer_prefix/include/hwy/highway.h" "$build_root/$preset/.ninja_deps" || fail "the old Highway was used"
        tests='*/golden_test.cpp'
        [[ $preset != host ]] || tests+=',*/bake_test.cpp,*/lod_levels_test.cpp,*/packed_test.cpp'
        run_doctest "$preset" multum_newer_tests "--source-file=$tests"
    done
}
