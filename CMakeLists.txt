cmake_minimum_required(VERSION 4.4)
project(multum VERSION 0.1.0 DESCRIPTION "A fixed-point CPU rasterizer" LANGUAGES CXX)

# GCC 15 and Clang are accepted for the targets and sanitizers that have no GCC 16.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set(min_compiler_version 21)
elseif(CMAKE_CROSSCOMPILING)
  set(min_compiler_version 15)
else()
  set(min_compiler_version 16)
endif()
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS min_compiler_version)
  message(FATAL_ERROR "multum needs GCC 16, or for a cross build GCC 15 or Clang 21. ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. toolchains/test.sh installs GCC 16 into "
                      "build/tools; see docs/building.md. Then configure an empty build directory.")
endif()

include(CMakeDependentOption)
option(MULTUM_POSIX "Build the thread pool, file mapping and the presenters, beside the core" ${UNIX})
cmake_dependent_option(MULTUM_TOOLS "Build the baker, the importers and the multum program" ${PROJECT_IS_TOP_LEVEL}
                       MULTUM_POSIX OFF)
cmake_dependent_option(MULTUM_TESTS "Build the tests" ON MULTUM_TOOLS OFF)
cmake_dependent_option(MULTUM_FUZZERS "Build the libFuzzer programs; needs Clang" OFF MULTUM_TESTS OFF)
option(MULTUM_INSTALL "Add multum's files to cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(MULTUM_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# What is set here holds for multum's own targets, and does not reach those that link them.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers -Wno-psabi
                    $<$<BOOL:${MULTUM_WERROR}>:-Werror>)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options(-Wno-shadow)  # it would report names in the other files of a batch
endif()
include_directories(src)
include(toolchains/library.cmake)

add_subdirectory(src)
# Targets from here on. CI lowers their optimization in cross builds, where they take most of the time.
set(MULTUM_NON_CORE_OPTIONS "" CACHE STRING "Extra compiler options for all but the core")
add_compile_options(${MULTUM_NON_CORE_OPTIONS})
include_directories(platform)
if(MULTUM_TOOLS)
  include(toolchains/programs.cmake)
  include(toolchains/precompiled_headers.cmake)
  find_library(STB_LIBRARY NAMES libstb.a stb REQUIRED)  # the static player needs the archive
  add_library(multum_stb UNKNOWN IMPORTED)
  set_target_properties(multum_stb PROPERTIES IMPORTED_LOCATION ${STB_LIBRARY})
  find_package(nlohmann_json REQUIRED)
endif()
if(MULTUM_POSIX)
  add_subdirectory(platform)
endif()
if(MULTUM_TOOLS)
  add_subdirectory(src/bake)
  add_subdirectory(src/import)
  add_subdirectory(assets)
  add_subdirectory(src/cli)
endif()
if(MULTUM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(MULTUM_INSTALL)
  include(toolchains/install.cmake)
endif()
