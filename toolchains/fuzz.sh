#!/usr/bin/env bash
# Fuzzes under ASan and UBSan: the importers and the baker, from the models that the tests write, or with `packs` the
# opening and drawing of packs.
set -euo pipefail
# shellcheck source=toolchains/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

subject=models
if [[ ${1:-} == packs ]]; then
    subject=$1
    shift
fi
runs=${1:-2000}
seed=${2:-1}
[[ $# -le 2 && $runs$seed =~ ^[0-9]+$ ]] || exit_with_usage "[packs] [RUNS [SEED]]"
flags=("-runs=$runs" "-seed=$seed" -timeout=60 -malloc_limit_mb=512 -verbosity=0 -print_funcs=0 -print_final_stats=1)
work_directory=$build_root/fuzz

if [[ $subject == packs ]]; then
    work_directory+=-pack
    install_preset_dependencies sanitize
    cmake -S "$root/tests/fuzz/pack" -B "$work_directory" -G Ninja --toolchain "$root/toolchains/libcxx.cmake" \
        -DCMAKE_UNITY_BUILD=ON
    cmake --build "$work_directory" --parallel "$(get_job_count)"
    mkdir -p "$work_directory/corpus"
    cp "$root"/tests/golden/*.mpk "$work_directory/corpus"
    exec "$work_directory/fuzz_pack" "${flags[@]}" "-artifact_prefix=$work_directory/" "$work_directory/corpus"
fi

build_preset sanitize multum_import_tests fuzz_gltf fuzz_obj
test_directory=$build_root/sanitize/tests
rm -rf "$work_directory/work"
mkdir -p "$work_directory"/work/{gltf,obj,model}
MULTUM_FUZZ_SEEDS=$work_directory/work "$test_directory/multum_import_tests" \
    --source-file='*import_test.cpp,*obj_test.cpp,*packed_test.cpp'
cd "$work_directory/work/model"
for format in gltf obj; do
    compgen -G "../$format/*" >/dev/null || fail "the tests wrote no $format seeds"
    "$test_directory/fuzz/fuzz_$format" "${flags[@]}" -max_len=4096 "-artifact_prefix=$work_directory/$format-" "../$format"
done
