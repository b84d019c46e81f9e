# cmake --install: the public libraries with their CMake and pkg-config packages, and the program. CPack: a .deb.
include(CMakePackageConfigHelpers)
set(staging ${PROJECT_BINARY_DIR}/package)
get_property(libraries GLOBAL PROPERTY MULTUM_LIBRARIES)
get_property(headers GLOBAL PROPERTY MULTUM_HEADERS)
list(REMOVE_DUPLICATES headers)

install(TARGETS ${libraries} EXPORT multum ARCHIVE COMPONENT library)
install(DIRECTORY ${headers} TYPE INCLUDE COMPONENT library)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT library)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/multum)
install(EXPORT multum NAMESPACE multum:: FILE multum-targets.cmake DESTINATION ${package_folder} COMPONENT library)
file(CONFIGURE OUTPUT ${staging}/multum-config.cmake @ONLY CONTENT [[
include("${CMAKE_CURRENT_LIST_DIR}/multum-targets.cmake")
if(TARGET multum::posix)
  include(CMakeFindDependencyMacro)
  find_dependency(Threads)
endif()
]])
write_basic_package_version_file(${staging}/multum-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${staging}/multum-config.cmake ${staging}/multum-config-version.cmake DESTINATION ${package_folder}
        COMPONENT library)

# Paths are relative to the .pc file, so the package works under any prefix and in a sysroot.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE to_headers)
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(TRANSFORM runtime PREPEND -l)
list(JOIN runtime " " runtime)
foreach(library IN LISTS libraries)
  get_target_property(file ${library} OUTPUT_NAME)
  get_target_property(description ${library} MULTUM_DESCRIPTION)
  if(library STREQUAL multum_core)
    # Only a build with the standard library's assertions calls the C++ runtime.
    set(needs "Libs: -L\${libdir} -l${file}\nLibs.private: ${runtime}")
  else()
    set(needs "Requires: multum\nLibs: -L\${libdir} -l${file} ${runtime} -pthread")
  endif()
  file(CONFIGURE OUTPUT ${staging}/${file}.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${libdir}/@to_headers@

Name: @file@
Description: @description@
Version: @PROJECT_VERSION@
Cflags: -I${includedir}
@needs@
]])
  install(FILES ${staging}/${file}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
endforeach()

if(MULTUM_TOOLS)
  # The program loads its window from beside itself, so both have a folder of their own, and bin has a link.
  set(program_folder ${CMAKE_INSTALL_LIBEXECDIR}/multum)
  install(TARGETS multum DESTINATION ${program_folder} COMPONENT program)
  if(TARGET multum-player)
    install(TARGETS multum-player COMPONENT program)
  endif()
  if(TARGET multum_sdl2_module)
    install(TARGETS multum_sdl2_module DESTINATION ${program_folder} COMPONENT program)
  endif()
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBEXECDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE to_program)
  file(CREATE_LINK ${to_program}/multum/multum ${staging}/multum SYMBOLIC)
  install(PROGRAMS ${staging}/multum TYPE BIN COMPONENT program)
  install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT program)
  install(DIRECTORY docs TYPE DOC COMPONENT program)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The multum authors")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "It draws glTF and OBJ models without a GPU, with the same pixels on every CPU.")
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ${MULTUM_TOOLS})
  # The cross files name it, since dpkg would give this machine's.
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE ${multum_debian_architecture})
  include(CPack)
endif()
