# Chooses the SIMD back ends for the compiler's architecture, and compiles sources once for each.
include(CheckCXXSourceCompiles)
include(${PROJECT_SOURCE_DIR}/toolchains/highway.cmake)

function(multum_compiler_targets result condition)
  check_cxx_source_compiles("#if !(${condition})\n#error\n#endif\nint main() {}" ${result})
endfunction()
multum_compiler_targets(MULTUM_IS_X86_64 "defined(__x86_64__)")
multum_compiler_targets(MULTUM_IS_AARCH64 "defined(__aarch64__)")
multum_compiler_targets(MULTUM_IS_ARM32 "defined(__arm__) && defined(__linux__)")
if(MULTUM_IS_ARM32)
  multum_compiler_targets(MULTUM_IS_SOFT_FLOAT "!defined(__ARM_FP)")
  multum_compiler_targets(MULTUM_ASSUMES_NEON "defined(__ARM_NEON)")
endif()

if(MULTUM_IS_X86_64)
  set(back_ends avx512 avx2 sse4)
elseif(MULTUM_IS_AARCH64 OR MULTUM_IS_ARM32)
  set(back_ends neon)
endif()
list(APPEND back_ends portable)

set(MULTUM_SIMD "" CACHE STRING "The back ends to build, of: ${back_ends}. Empty for all")
foreach(name IN LISTS MULTUM_SIMD)
  if(NOT name IN_LIST back_ends)
    message(FATAL_ERROR "MULTUM_SIMD names ${name}, but this compiler's architecture has only: ${back_ends}")
  endif()
endforeach()
set(library_back_ends ${back_ends})
if(MULTUM_SIMD)
  set(back_ends ${MULTUM_SIMD})
  set(library_back_ends ${MULTUM_SIMD})
elseif(MULTUM_IS_AARCH64)
  # Every such CPU has NEON. The portable code is larger than all the rest, and only the tools want it, for checking.
  set(library_back_ends neon)
endif()
set(MULTUM_BACK_ENDS ${back_ends} CACHE INTERNAL "")

# The linker keeps one copy of each inline function, and a CPU without NEON must not be given the NEON object's.
# This gives the path of a copy of that object in which only the back end itself is visible.
function(multum_seal_neon_object result objects)
  set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${objects}_sealed.o)
  target_compile_options(${objects} PRIVATE -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
  add_custom_command(OUTPUT ${sealed} DEPENDS ${objects} $<TARGET_OBJECTS:${objects}> VERBATIM
                     COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --keep-global-symbol=_ZN6multum4neon8back_endE
                             $<TARGET_OBJECTS:${objects}> ${sealed})
  set(${result} ${sealed} PARENT_SCOPE)
endfunction()

# Adds SOURCES to `target` once for each of BACK_ENDS, by default all.
function(multum_add_per_back_end target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS;LIBRARIES;BACK_ENDS")
  if(NOT arg_BACK_ENDS)
    set(arg_BACK_ENDS ${MULTUM_BACK_ENDS})
  endif()
  set(avx512_definitions HWY_BASELINE_TARGETS=HWY_AVX3)
  set(avx2_definitions HWY_BASELINE_TARGETS=HWY_AVX2)
  set(sse4_definitions HWY_BASELINE_TARGETS=HWY_SSE4)
  # Without the first, Highway asks for AES, which the Raspberry Pi 3, 4 and Zero 2 lack.
  set(neon_definitions TOOLCHAIN_MISS_SYS_AUXV_H "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
  set(portable_definitions HWY_BASELINE_TARGETS=HWY_EMU128 HWY_BROKEN_EMU128=0 TOOLCHAIN_MISS_SYS_AUXV_H)
  # Peeling keeps the lanes in registers.
  set(portable_options $<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-fpeel-loops>)
  if(MULTUM_IS_AARCH64)
    # A constant without a register then costs one instruction, not two. In-order CPUs need scheduling before register
    # allocation, which -O2 leaves out from GCC 15 on.
    set(neon_options "$<$<CXX_COMPILER_ID:GNU>:-mpc-relative-literal-loads;-fschedule-insns>")
  elseif(MULTUM_IS_ARM32)
    set(neon_options -march=armv7-a -mfpu=neon-vfpv4 $<$<CXX_COMPILER_ID:GNU>:-mfp16-format=ieee>
                     $<$<BOOL:${MULTUM_IS_SOFT_FLOAT}>:-mfloat-abi=softfp>)
  endif()

  foreach(name IN LISTS arg_BACK_ENDS)
    set(objects ${target}_${name})
    add_library(${objects} OBJECT ${arg_SOURCES})
    multum_position_independent(${objects})
    set_target_properties(${objects} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON UNITY_BUILD OFF)
    target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:multum_core,INCLUDE_DIRECTORIES>)
    target_include_directories(${objects} SYSTEM PRIVATE ${MULTUM_HIGHWAY_HEADERS})
    target_compile_definitions(${objects} PRIVATE
      MULTUM_BACK_END=${name} MULTUM_PORTABLE=$<STREQUAL:${name},portable> ${${name}_definitions}
      HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES HWY_IS_DEBUG_BUILD=0)
    # Planes are evaluated modulo 2^32, and GCC's NEON intrinsics are plain signed arithmetic.
    target_compile_options(${objects} PRIVATE -fwrapv ${${name}_options} ${arg_OPTIONS})
    target_link_libraries(${objects} PRIVATE ${arg_LIBRARIES})
    set(files $<TARGET_OBJECTS:${objects}>)
    if(objects STREQUAL "multum_core_neon" AND MULTUM_IS_ARM32 AND NOT MULTUM_ASSUMES_NEON)
      multum_seal_neon_object(files ${objects})
    endif()
    target_sources(${target} PRIVATE ${files})
  endforeach()
endfunction()

set(kernels SOURCES raster/kernels/back_end.cpp OPTIONS -fno-exceptions -fno-rtti)
multum_add_per_back_end(multum_core ${kernels} BACK_ENDS ${library_back_ends})
list(JOIN library_back_ends " " names)
set(is_core $<STREQUAL:$<TARGET_PROPERTY:NAME>,multum_core>)
list(JOIN back_ends " " all_names)
set_source_files_properties(raster/back_end.cpp PROPERTIES COMPILE_DEFINITIONS
                            "MULTUM_BACK_ENDS=\"$<IF:${is_core},${names},${all_names}>\"")

# The tools link these objects ahead of the library, whose own list of back ends they thus replace.
if(MULTUM_TOOLS AND NOT back_ends STREQUAL library_back_ends)
  add_library(multum_checker OBJECT raster/back_end.cpp)
  target_include_directories(multum_checker PRIVATE include)
  set_target_properties(multum_checker PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  multum_add_per_back_end(multum_checker ${kernels} BACK_ENDS portable)
  target_link_libraries(multum_core INTERFACE
    "$<BUILD_INTERFACE:multum_checker;$<TARGET_OBJECTS:multum_checker>;$<TARGET_OBJECTS:multum_checker_portable>>")
endif()
