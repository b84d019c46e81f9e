# The shared part of the ARM toolchain files: the sysroot and qemu-user. Leaves CMAKE_SYSROOT empty for a native build.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES multum_sysroot)
if(NOT DEFINED multum_sysroot)
  execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/prepare_cross_build.sh ${multum_preset}
                  OUTPUT_VARIABLE multum_sysroot OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endif()
if(NOT multum_sysroot)
  return()
endif()

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSROOT ${multum_sysroot})
set(CMAKE_LIBRARY_ARCHITECTURE ${multum_triple})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_CROSSCOMPILING_EMULATOR ${multum_emulator} -L ${CMAKE_SYSROOT})
