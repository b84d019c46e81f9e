# Turns floating-point scenes into the core's tables: mip chains, levels of detail, clusters.
find_package(meshoptimizer REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(multum_bake STATIC ${sources})
target_link_libraries(multum_bake PUBLIC multum::multum PRIVATE meshoptimizer::meshoptimizer)
