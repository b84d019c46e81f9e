# Run by hand, since timings mean little on a shared machine. `.ci/run benchmarks` shows that they work.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_bench\\.cpp$")
add_executable(multum_bench EXCLUDE_FROM_ALL ${sources})
target_compile_definitions(multum_bench PRIVATE MULTUM_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_link_libraries(multum_bench PRIVATE multum_cli multum_test_support)
add_dependencies(multum_bench multum)

add_executable(multum_lod_bench lod_bench.cpp)
target_include_directories(multum_lod_bench PRIVATE ..)
target_link_libraries(multum_lod_bench PRIVATE multum::multum)

add_executable(multum_import_bench import_bench.cpp model_files.cpp)
target_include_directories(multum_import_bench PRIVATE ..)
target_link_libraries(multum_import_bench PRIVATE multum_import)
set_target_properties(multum_import_bench PROPERTIES UNITY_BUILD OFF)

add_executable(multum_thread_bench thread_bench.cpp)
target_link_libraries(multum_thread_bench PRIVATE multum_posix)
