# Reads model files into floating-point scenes for the baker.
find_package(meshoptimizer REQUIRED)
find_package(ZLIB REQUIRED)
# Debian's CMake package for Draco has absolute paths, which bypass a sysroot. Its shared library exports its own,
# different copy of stb, so the archive is preferred.
find_library(DRACO_LIBRARY NAMES libdraco.a draco REQUIRED)

# Adds a library of one source file that calls Draco. A toolchain file whose standard library is not the one that Draco
# was built with names the latter in MULTUM_DRACO_STANDARD_LIBRARY.
function(multum_add_draco_library target source)
  add_library(${target} STATIC ${source})
  target_link_libraries(${target} PRIVATE multum_stb ${DRACO_LIBRARY})
  set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  if(MULTUM_DRACO_STANDARD_LIBRARY)
    target_compile_options(${target} PRIVATE -stdlib=lib${MULTUM_DRACO_STANDARD_LIBRARY})
    # libc++ comes first, so that its ABI library handles all exceptions.
    target_link_libraries(${target} PRIVATE -l:libc++.a -l:lib${MULTUM_DRACO_STANDARD_LIBRARY}.so)
  endif()
endfunction()
multum_add_draco_library(multum_draco_decoder draco_decoder.cpp)

# Reading files and images, which the static player does too. By its bare name, zlib links either way.
add_library(multum_reading STATIC files.cpp image_decoder.cpp)
target_include_directories(multum_reading SYSTEM PRIVATE ${ZLIB_INCLUDE_DIRS})
target_link_libraries(multum_reading PUBLIC multum::multum PRIVATE multum_stb
                      $<IF:$<BOOL:$<TARGET_PROPERTY:MULTUM_STATIC>>,z,ZLIB::ZLIB>)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(files|image_decoder|draco_decoder)\\.cpp$")
add_library(multum_import STATIC ${sources})
target_link_libraries(multum_import PUBLIC multum_bake multum_reading
                      PRIVATE multum_draco_decoder meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
