# Only libdrm's copy of the kernel's headers is needed; nothing is linked.
find_path(MULTUM_DRM_HEADERS drm_mode.h PATH_SUFFIXES libdrm drm)
if(NOT MULTUM_DRM_HEADERS AND MULTUM_TOOLS)
  message(FATAL_ERROR "The DRM headers were not found: install libdrm-dev")
elseif(NOT MULTUM_DRM_HEADERS)
  message(STATUS "The DRM headers (libdrm-dev) were not found: multum::presenter is left out")
  return()
endif()

add_library(multum_presenter STATIC console.cpp device.cpp drm.cpp drm_output.cpp fbdev.cpp presenter.cpp)
multum_public_library(multum_presenter presenter ${PROJECT_SOURCE_DIR}/platform/include
                      "Shows multum's frames through DRM or fbdev")
target_include_directories(multum_presenter SYSTEM PRIVATE ${MULTUM_DRM_HEADERS})
target_compile_definitions(multum_presenter PRIVATE _FILE_OFFSET_BITS=64)
target_link_libraries(multum_presenter PUBLIC multum::multum)

if(MULTUM_TOOLS)
  add_library(multum_board STATIC input.cpp input_decoder.cpp)
  target_link_libraries(multum_board PUBLIC multum_presenter)
endif()
