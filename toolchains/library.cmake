# The libraries that users link.
include(GNUInstallDirs)

# Lets a target's code go into a shared library, as on Android, unless the toolchain says otherwise.
function(multum_position_independent target)
  if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  # Such code would otherwise not inline its own functions.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# Offers a static library as multum::NAME, with the headers in the folder `headers`/multum. Its file and its
# pkg-config package are called multum-NAME, or multum for the core.
function(multum_public_library target name headers description)
  string(REPLACE multum-multum multum file multum-${name})
  add_library(multum::${name} ALIAS ${target})
  # With --gc-sections a program then links only the code that it uses, also from a unity build.
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON EXPORT_NAME ${name} OUTPUT_NAME ${file}
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} MULTUM_DESCRIPTION ${description})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${headers}>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  multum_position_independent(${target})
  set_property(GLOBAL APPEND PROPERTY MULTUM_LIBRARIES ${target})
  set_property(GLOBAL APPEND PROPERTY MULTUM_HEADERS ${headers}/multum)
endfunction()
