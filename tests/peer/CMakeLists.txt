# multum beside Mesa's llvmpipe. run.sh builds and runs it.
find_library(EGL_LIBRARY EGL)
find_library(GLES_LIBRARY GLESv2)
if(EGL_LIBRARY AND GLES_LIBRARY)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(multum_peer EXCLUDE_FROM_ALL ${sources})
  target_include_directories(multum_peer PRIVATE ..)
  target_link_libraries(multum_peer PRIVATE multum_cli meshoptimizer::meshoptimizer ${EGL_LIBRARY} ${GLES_LIBRARY})
endif()
