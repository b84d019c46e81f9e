find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS posix/*.cpp)
add_library(multum_posix STATIC ${sources})
multum_public_library(multum_posix posix ${CMAKE_CURRENT_SOURCE_DIR}/include "Threads and mapped files for multum")
target_link_libraries(multum_posix PUBLIC multum::multum Threads::Threads)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_subdirectory(linux)
endif()

if(NOT MULTUM_TOOLS)
  return()
endif()

add_library(multum_display STATIC display/compose.cpp)
target_link_libraries(multum_display PUBLIC multum_posix)

file(GLOB sources CONFIGURE_DEPENDS headless/*.cpp)
add_library(multum_headless STATIC ${sources})
# By its bare name, zlib links into the static player too.
target_link_libraries(multum_headless PUBLIC multum_display PRIVATE z)

find_package(SDL2 2.0.18 QUIET CONFIG)
if(SDL2_FOUND)
  add_library(multum_sdl2 STATIC sdl2/events.cpp sdl2/window.cpp)
  target_include_directories(multum_sdl2 PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src/include)
  target_link_libraries(multum_sdl2 PUBLIC SDL2::SDL2)
  set_target_properties(multum_sdl2 PROPERTIES POSITION_INDEPENDENT_CODE ON)

  add_library(multum_sdl2_module MODULE sdl2/module.cpp)
  target_link_libraries(multum_sdl2_module PRIVATE multum_sdl2)
  set_target_properties(multum_sdl2_module PROPERTIES PREFIX "" OUTPUT_NAME multum-sdl2
                                                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
  message(STATUS "SDL2 was not found: multum view will have no window")
endif()
