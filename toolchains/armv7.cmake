# Clang 22 with libc++: neither Debian 12 nor conda-forge has a GCC for 32-bit ARM that supports C++23.
set(CMAKE_SYSTEM_PROCESSOR armv7l)
set(multum_preset armv7)
set(multum_triple arm-linux-gnueabihf)
set(multum_debian_architecture armhf)
set(multum_emulator qemu-arm -cpu cortex-a7)
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)

if(CMAKE_SYSROOT)
  foreach(language IN ITEMS C CXX)
    set(CMAKE_${language}_COMPILER_TARGET ${multum_triple})
    set(CMAKE_${language}_COMPILER_EXTERNAL_TOOLCHAIN ${CMAKE_SYSROOT}/usr)
  endforeach()
  set(CMAKE_C_FLAGS_INIT "-march=armv7-a -mfpu=vfpv3-d16")  # Debian's baseline: only the NEON backend may use NEON
  include(${CMAKE_CURRENT_LIST_DIR}/libcxx.cmake)
  # On 32-bit ARM, Debian's libc++abi works only with LLVM's unwinder: with libgcc's, every exception crashes.
  string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,--whole-archive,-l:libunwind.a,--no-whole-archive")
endif()
