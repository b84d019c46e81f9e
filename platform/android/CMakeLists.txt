# libmain.so, the viewer that SDLActivity loads. Gradle runs this, with SDL_SOURCE set to SDL's source folder.
cmake_minimum_required(VERSION 4.4)
project(multum_android LANGUAGES C CXX)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# An unoptimised rasterizer is of no use, in a debug app too.
string(APPEND CMAKE_CXX_FLAGS_DEBUG " -O2")
# Some devices have 16 KB pages.
add_link_options(LINKER:-z,max-page-size=16384)

set(SDL_STATIC OFF CACHE BOOL "")
set(SDL_TEST OFF CACHE BOOL "")
add_subdirectory(${SDL_SOURCE} SDL)
add_subdirectory(${root} multum)
get_directory_property(PROJECT_VERSION DIRECTORY ${root} DEFINITION PROJECT_VERSION)

# For screenshots.
include(FetchContent)
FetchContent_Declare(json URL https://github.com/nlohmann/json/releases/download/v3.11.3/json.tar.xz
                     URL_HASH SHA256=d6c65aca6b1ed68e7a182f4757257b107ae403032760ed6ef121c9d55e81757d)
FetchContent_MakeAvailable(json)

include_directories(${root}/src ${root}/platform)
file(GLOB sources CONFIGURE_DEPENDS ${root}/platform/display/*.cpp ${root}/platform/headless/*.cpp)
add_library(multum_headless STATIC ${sources})
target_link_libraries(multum_headless PUBLIC multum::posix PRIVATE z)
include(${root}/src/cli/viewer.cmake)

add_library(main SHARED main.cpp ${root}/src/cli/no_baker.cpp ${root}/platform/sdl2/events.cpp
                        ${root}/platform/sdl2/window.cpp)
target_link_libraries(main PRIVATE multum_viewer SDL2::SDL2)
target_link_options(main PRIVATE LINKER:--no-undefined)
