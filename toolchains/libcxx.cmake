# Clang 22 with libc++, which Debian 12 has only as a static library. For ARMv7, the sanitizers and clang-tidy.
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -stdlib=libc++")
foreach(kind IN ITEMS EXE MODULE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT -static-libstdc++)
endforeach()
set(MULTUM_DRACO_STANDARD_LIBRARY stdc++)
