# Sets MULTUM_HIGHWAY_HEADERS. Static dispatch needs Highway's headers only.
option(MULTUM_FETCH_HIGHWAY "Download Highway if it is not found" ${ANDROID})

if(NOT TARGET hwy::hwy)
  find_package(hwy QUIET)
endif()
if(TARGET hwy::hwy)
  get_target_property(directories hwy::hwy INTERFACE_INCLUDE_DIRECTORIES)
elseif(MULTUM_FETCH_HIGHWAY)
  include(FetchContent)
  # hwy has no CMakeLists.txt, so nothing is built.
  FetchContent_Declare(highway URL https://github.com/google/highway/archive/refs/tags/1.4.0.tar.gz SOURCE_SUBDIR hwy
                       URL_HASH SHA256=e72241ac9524bb653ae52ced768b508045d4438726a303f10181a38f764a453c)
  FetchContent_MakeAvailable(highway)
  set(directories ${highway_SOURCE_DIR})
else()
  message(FATAL_ERROR "Highway was not found. Install it (libhwy-dev), name its folder in CMAKE_PREFIX_PATH, "
                      "or set MULTUM_FETCH_HIGHWAY=ON to download it.")
endif()
set(MULTUM_HIGHWAY_HEADERS ${directories} CACHE INTERNAL "")
