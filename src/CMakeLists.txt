# The core: integers only, with no exceptions, RTTI, files, clock or threads.
file(GLOB sources CONFIGURE_DEPENDS fixed/*.cpp simd/*.cpp lod/*.cpp scene/*.cpp deform/*.cpp telemetry/*.cpp budget/*.cpp
     texture/*.cpp mesh/*.cpp pack/*.cpp raster/*.cpp world/*.cpp capi/*.cpp)
add_library(multum_core STATIC ${sources})
multum_public_library(multum_core multum ${CMAKE_CURRENT_SOURCE_DIR}/include "${PROJECT_DESCRIPTION}")
target_compile_options(multum_core PRIVATE -fno-exceptions -fno-rtti)
target_compile_features(multum_core PUBLIC cxx_std_23)

include(simd/back_ends.cmake)
