find_package(doctest REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(ZLIB REQUIRED)
include_directories(.)

add_library(multum_test_main OBJECT unit/main.cpp)
target_link_libraries(multum_test_main PUBLIC doctest::doctest)
multum_lower_optimization(multum_test_main)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "/draco_encoder\\.cpp$")
add_library(multum_test_support STATIC ${support_sources} golden/scenes.cpp golden/frozen_pack.cpp
                                       fuzz/pack_exercise.cpp fuzz/pack_mutator.cpp)
# Inlined into its callers, the counting operator new looks mismatched to GCC.
set_source_files_properties(support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(multum_test_support PUBLIC multum_bake multum_headless)
target_compile_definitions(multum_test_support PRIVATE MULTUM_TEST_PICTURES="${CMAKE_CURRENT_BINARY_DIR}/pictures"
                                               PUBLIC MULTUM_GOLDEN_LIST="${CMAKE_CURRENT_SOURCE_DIR}/golden/hashes.txt")
multum_add_draco_library(multum_draco_encoder support/draco_encoder.cpp)

# Adds one CTest test for each source file of `executable` in ARGN, so that they run in parallel.
function(multum_add_file_tests executable label)
  list(FILTER ARGN INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source STEM name)
    add_test(NAME ${name} COMMAND ${executable} --source-file=*/${name}.cpp)
    set_tests_properties(${name} PROPERTIES LABELS ${label} FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
endfunction()

# Adds the executable multum_NAME_tests, and its object library multum_NAME_test_objects. NAME labels its tests.
function(multum_add_test_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_library(multum_${name}_test_objects OBJECT ${arg_SOURCES})
  target_link_libraries(multum_${name}_test_objects PUBLIC multum_test_main multum_test_support ${arg_LIBRARIES})
  multum_lower_optimization(multum_${name}_test_objects)
  add_executable(multum_${name}_tests)
  target_link_libraries(multum_${name}_tests PRIVATE multum_${name}_test_objects multum_test_main)
  multum_add_file_tests(multum_${name}_tests ${name} ${arg_SOURCES})
endfunction()

set(import_test_sources deform import look obj packed texture_import)
list(TRANSFORM import_test_sources REPLACE ".+" "unit/\\0_test.cpp")
multum_add_test_executable(import SOURCES ${import_test_sources} unit/packed_models.cpp
                           LIBRARIES multum_import multum_draco_encoder multum_stb meshoptimizer::meshoptimizer ZLIB::ZLIB)

set(command_test_sources cli demo lod_files memory progress_line report)
list(TRANSFORM command_test_sources REPLACE ".+" "unit/\\0_test.cpp")
multum_add_test_executable(command SOURCES ${command_test_sources} LIBRARIES multum_cli)

# The others need only the core and the baker.
file(GLOB core_test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*_test.cpp)
list(REMOVE_ITEM core_test_sources ${import_test_sources} ${command_test_sources})
multum_add_test_executable(core SOURCES ${core_test_sources} LIBRARIES multum_reading multum_stb)
multum_add_per_back_end(multum_core_tests SOURCES simd/operations_test.cpp LIBRARIES doctest::doctest)
multum_add_file_tests(multum_core_tests core simd/operations_test.cpp)

set(launch ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:multum>)
if(TARGET multum-player)
  set(player ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:multum-player>)
  list(REMOVE_ITEM player -L ${CMAKE_SYSROOT})  # it must need no libraries
endif()
add_test(NAME end_to_end COMMAND ${CMAKE_COMMAND} "-DMULTUM=${launch}" "-DPLAYER=${player}"
                                 -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/end_to_end
                                 -P ${CMAKE_CURRENT_SOURCE_DIR}/cli/end_to_end.cmake)

add_test(NAME guide_listings COMMAND ${CMAKE_COMMAND} -DGUIDE=${PROJECT_SOURCE_DIR}/docs/embedding.md
                                     -P ${CMAKE_CURRENT_SOURCE_DIR}/examples/guide.cmake)

add_executable(multum_rewrite_golden EXCLUDE_FROM_ALL golden/rewrite.cpp)
target_link_libraries(multum_rewrite_golden PRIVATE multum_test_support)
add_custom_target(golden COMMAND multum_rewrite_golden USES_TERMINAL)

include(thread_sanitizer.cmake)
include(newer_libraries.cmake)
add_subdirectory(bench)
add_subdirectory(viewer)
add_subdirectory(peer)
add_subdirectory(boards)
if(MULTUM_FUZZERS)
  add_subdirectory(fuzz)
endif()
