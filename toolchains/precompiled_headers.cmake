# A precompiled header for the tools and tests. Parsing the C++23 library otherwise takes 3 s for each source file.
set(multum_precompiled_headers algorithm array atomic charconv chrono cmath cstring filesystem format fstream functional
    future map memory numeric optional print ranges set span sstream string thread vector multum/multum.hpp)
list(TRANSFORM multum_precompiled_headers REPLACE ".+" "<\\0>")
file(CONFIGURE OUTPUT precompiled_headers.cpp CONTENT "")

# GCC needs a separate header for each optimization level.
foreach(target IN ITEMS multum_precompiled_headers multum_precompiled_headers_og)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/precompiled_headers.cpp)
  target_include_directories(${target} PRIVATE src/include)
  target_precompile_headers(${target} PRIVATE ${multum_precompiled_headers})
  set_target_properties(${target} PROPERTIES MULTUM_PRECOMPILED_HEADERS ${target})
endforeach()

# For targets that take longer to optimize than to run.
function(multum_lower_optimization)
  if(NOT MULTUM_NON_CORE_OPTIONS AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    set_property(TARGET ${ARGN} APPEND PROPERTY COMPILE_OPTIONS -Og)
    set_property(TARGET ${ARGN} PROPERTY MULTUM_PRECOMPILED_HEADERS multum_precompiled_headers_og)
  endif()
endfunction()
multum_lower_optimization(multum_precompiled_headers_og)

define_property(TARGET PROPERTY MULTUM_PRECOMPILED_HEADERS INITIALIZE_FROM_VARIABLE MULTUM_PRECOMPILED_HEADERS)
set(MULTUM_PRECOMPILED_HEADERS multum_precompiled_headers)

# Applies the header to the targets of `directory` and its subdirectories. Position-independent code, which includes the
# installed libraries, is left out, as are targets that have DISABLE_PRECOMPILE_HEADERS.
function(multum_reuse_precompiled_headers directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(is_position_independent ${target} POSITION_INDEPENDENT_CODE)
    get_target_property(header_target ${target} MULTUM_PRECOMPILED_HEADERS)
    if(type MATCHES "^(EXECUTABLE|STATIC_LIBRARY|OBJECT_LIBRARY)$" AND NOT is_position_independent
       AND header_target AND NOT header_target STREQUAL target)
      target_precompile_headers(${target} REUSE_FROM ${header_target})
    endif()
  endforeach()
  get_directory_property(subdirectories DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    multum_reuse_precompiled_headers(${subdirectory})
  endforeach()
endfunction()
cmake_language(DEFER CALL multum_reuse_precompiled_headers ${PROJECT_SOURCE_DIR})
