# shellcheck shell=bash
# Which steps .ci/run takes by default. .ci/last-full-run names a commit that passed them all.

# In starting order: quick checks, long steps that need no other build, and then those that share the builds.
all_steps=(format shell host tidy sanitize armv7 aarch64 includes android subproject arm_programs sanitize_programs
    benchmarks newer boards install threads)

# These steps run only if one of their paths, or of build_paths, has changed since that commit. The others always run.
declare -A step_paths=(
    [includes]='*.cpp'
    [sanitize_programs]='src/cli platform tests/cli tests/viewer'
    [arm_programs]='src/cli src/import platform/posix tests/boards/players_test.sh'
    [boards]='platform/linux platform/display tests/boards'
    [android]='platform/android platform/sdl2 src/include tests/boards'
    [benchmarks]='tests/bench tests/peer'
    [newer]='src/simd src/bake'
    [subproject]='src/include tests/examples tests/install'
)
build_paths='toolchains *CMakeLists.txt src/*.cmake :(glob)tests/*.cmake CMakePresets.json .ci/*.sh .ci/check-*'

# list_changed_files PATHSPEC...: the files that differ from $MULTUM_CI_BASE, or are untracked.
list_changed_files() {
    git diff --name-only "$MULTUM_CI_BASE" -- "$@"
    git ls-files --others --exclude-standard -- "$@"
}

# Sets `steps`, and exports MULTUM_CI_BASE. Selects all steps if the repository does not have that commit.
# shellcheck disable=SC2034
select_default_steps() {
    local step paths base
    base=$(cat .ci/last-full-run 2>/dev/null) || true
    steps=("${all_steps[@]}")
    git cat-file -e "$base^{commit}" 2>/dev/null || return 0
    export MULTUM_CI_BASE=$base
    steps=()
    for step in "${all_steps[@]}"; do
        paths=()
        [[ -z ${step_paths[$step]:-} ]] || read -ra paths <<<"${step_paths[$step]}"
        [[ ${#paths[@]} == 0 || $step == includes ]] || read -ra paths <<<"${paths[*]} $build_paths"
        if ((${#paths[@]})) && [[ -z $(list_changed_files "${paths[@]}") ]]; then
            echo "== $step skipped: its files are unchanged since the full run at ${base:0:12}"
        else
            steps+=("$step")
        fi
    done
}
