# A project of its own, for Clang: the importers and the baker, without the renderer. toolchains/fuzz.sh builds it.
cmake_minimum_required(VERSION 4.4)
project(multum_fuzz LANGUAGES CXX)
include(sanitizers.cmake)

set(src ${PROJECT_SOURCE_DIR}/../../src)
file(GLOB sources CONFIGURE_DEPENDS ${src}/import/*.cpp ${src}/bake/*.cpp ${src}/fixed/*.cpp
     ${src}/scene/*.cpp ${src}/deform/*.cpp ${src}/mesh/*.cpp ${src}/texture/*.cpp ${src}/pack/*.cpp)
add_library(subject STATIC ${sources})
target_include_directories(subject PUBLIC ${src} ${src}/include)
# Draco goes last, since Debian's exports its own copy of stb.
target_link_libraries(subject PUBLIC meshoptimizer stb z draco)
target_precompile_headers(subject PRIVATE <algorithm> <cmath> <filesystem> <functional> <map> <ranges> <set> <sstream>)

foreach(format gltf obj)
  add_executable(fuzz_${format} import_fuzzer.cpp)
  target_compile_definitions(fuzz_${format} PRIVATE MULTUM_FUZZ_MODEL="model.${format}")
  target_link_libraries(fuzz_${format} PRIVATE subject)
endforeach()
