# A separate project, since coverage instrumentation of the core would slow the tests. `toolchains/fuzz.sh packs` builds it.
cmake_minimum_required(VERSION 4.4)
project(multum_fuzz_pack LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
# Stack depth as a coverage signal would make a seeded run vary.
add_compile_options(-O1 -g1 ${sanitizers} -fsanitize=fuzzer-no-link -fno-sanitize-coverage=stack-depth
                    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE)
add_link_options(${sanitizers} -fsanitize=fuzzer)

set(root ${PROJECT_SOURCE_DIR}/../../..)
add_subdirectory(${root} multum EXCLUDE_FROM_ALL)
add_executable(fuzz_pack ../pack_fuzzer.cpp ../pack_exercise.cpp ../pack_mutator.cpp)
target_include_directories(fuzz_pack PRIVATE ${root}/src ${root}/tests)
# Debian's libFuzzer is built against libstdc++.
target_link_libraries(fuzz_pack PRIVATE multum::posix -l:libc++.a -l:libstdc++.so)
