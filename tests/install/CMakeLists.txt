# A user's project. .ci/run copies it out of the checkout, with the examples, and builds it in each way to get multum.
cmake_minimum_required(VERSION 4.4)
project(user LANGUAGES C CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(multum GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(multum)
else()
  find_package(multum 0.1 REQUIRED)
endif()

enable_testing()
add_subdirectory(examples)

# Every public header compiles, no private one is in reach, and multum's warnings are not forced on this code.
file(GLOB headers RELATIVE ${PROJECT_SOURCE_DIR}/headers headers/multum/*)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>")
list(JOIN headers "\n" headers)
file(CONFIGURE OUTPUT plugin.cpp @ONLY CONTENT [[
@headers@
#if __has_include("raster/back_end.hpp") || __has_include("posix/machine.hpp") || __has_include("bake/bake.hpp")
#error a private header is exposed
#endif
short narrow(int value, int unused) { return value; }
]])
# All of the code can go into a shared library.
add_library(plugin SHARED ${PROJECT_BINARY_DIR}/plugin.cpp)
target_compile_options(plugin PRIVATE -Werror)
target_link_libraries(plugin PRIVATE multum::posix -Wl,--no-undefined -Wl,--whole-archive $<TARGET_FILE:multum::multum>
                                     $<TARGET_FILE:multum::posix> -Wl,--no-whole-archive)
