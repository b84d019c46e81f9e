# multum_thread_tests: LOD streaming between threads, under ThreadSanitizer. Instrumented copies of the core and of
# multum::posix replace the libraries' objects. The kernels and the test support are not instrumented.
get_target_property(core_sources multum_core SOURCES)
get_target_property(posix_sources multum_posix SOURCES)
list(FILTER core_sources EXCLUDE REGEX "TARGET_OBJECTS|\\.o$|/back_end\\.cpp$")
add_library(multum_thread_test_subject OBJECT EXCLUDE_FROM_ALL ${core_sources} ${posix_sources})
target_link_libraries(multum_thread_test_subject PRIVATE multum::posix)

add_executable(multum_thread_tests EXCLUDE_FROM_ALL unit/lod_view_test.cpp unit/level_loader_test.cpp)
target_link_libraries(multum_thread_tests PRIVATE multum_thread_test_subject multum_test_main multum_test_support)
target_link_options(multum_thread_tests PRIVATE -fsanitize=thread)
# The sanitizer's shared runtime is among the compiler's own libraries.
set_target_properties(multum_thread_tests PROPERTIES BUILD_RPATH "${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}")

foreach(target IN ITEMS multum_thread_test_subject multum_thread_tests)
  target_compile_options(${target} PRIVATE -O0 -fsanitize=thread)
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF DISABLE_PRECOMPILE_HEADERS ON)
endforeach()
