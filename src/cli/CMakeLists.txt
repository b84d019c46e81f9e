find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
include(viewer.cmake)

# The commands, on packs. A program adds baker.cpp or no_baker.cpp, and window.cpp or no_window.cpp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp compare/*.cpp report/*.cpp)
list(REMOVE_ITEM sources ${viewer_sources})
list(FILTER sources EXCLUDE REGEX "/(main|arguments|lod_config|(no_)?baker|(no_)?window)\\.cpp$")
add_library(multum_commands STATIC ${sources})
target_link_libraries(multum_commands PUBLIC multum_viewer multum_board multum_reading PRIVATE nlohmann_json::nlohmann_json)

add_library(multum_lod_config STATIC lod_config.cpp)
target_link_libraries(multum_lod_config PRIVATE multum_viewer multum_reading)
target_link_libraries(multum_commands PUBLIC multum_lod_config)
# Debian has toml++ as headers and a shared library, but no archive.
target_include_directories(multum_lod_config SYSTEM PRIVATE
                           $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)

add_library(multum_main OBJECT main.cpp arguments.cpp)
target_link_libraries(multum_main PRIVATE multum_commands CLI11::CLI11)
# These parsers run once, and take five times as long to compile at -O2.
multum_lower_optimization(multum_main multum_lod_config)

# The commands with the importers, the baker, the demo and the window.
add_library(multum_full OBJECT baker.cpp window.cpp)
target_link_libraries(multum_full PUBLIC multum_commands multum_import multum_demo ${CMAKE_DL_LIBS})
add_library(multum_cli INTERFACE)
target_link_libraries(multum_cli INTERFACE multum_full $<TARGET_OBJECTS:multum_full>)

add_executable(multum $<TARGET_OBJECTS:multum_main>)
target_link_libraries(multum PRIVATE multum_cli)
set_target_properties(multum PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(TARGET multum_sdl2_module)
  add_dependencies(multum multum_sdl2_module)
endif()

include(CheckCXXSourceCompiles)
include(CMakePushCheckState)
cmake_push_check_state(RESET)
set(CMAKE_TRY_COMPILE_CONFIGURATION ${CMAKE_BUILD_TYPE})  # whose flags may name a sanitizer
set(CMAKE_REQUIRED_LIBRARIES -static ${STB_LIBRARY} z)
check_cxx_source_compiles("int main() {}" MULTUM_LINKS_STATICALLY)
cmake_pop_check_state()
if(MULTUM_LINKS_STATICALLY)
  add_executable(multum-player $<TARGET_OBJECTS:multum_main> no_baker.cpp no_window.cpp)
  target_link_libraries(multum-player PRIVATE multum_commands)
  target_link_options(multum-player PRIVATE ${multum_static_link_options})
  set_target_properties(multum-player PROPERTIES MULTUM_STATIC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
  message(STATUS "This build cannot link statically, so it has no multum-player")
endif()

# The command that starts the program on this machine, one word a line, for toolchains/run.sh.
set(launch ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:multum>)
list(JOIN launch "\n" launch)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/launch.txt CONTENT "${launch}\n" CONDITION $<CONFIG:${CMAKE_BUILD_TYPE}>)
