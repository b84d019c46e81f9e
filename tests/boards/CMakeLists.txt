# The scripts here need several builds at once, so `.ci/run boards android` runs them, and CTest does not.
add_executable(multum_harness EXCLUDE_FROM_ALL harness.cpp)
target_link_libraries(multum_harness PRIVATE multum::multum)

# So that the linter knows their flags.
if(TARGET multum_sdl2)
  add_library(multum_android_sources OBJECT EXCLUDE_FROM_ALL activity.cpp ${PROJECT_SOURCE_DIR}/platform/android/main.cpp)
  target_link_libraries(multum_android_sources PRIVATE multum_viewer multum_sdl2)
endif()
