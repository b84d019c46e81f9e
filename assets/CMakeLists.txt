# The generator of the built-in demo scene.
file(GLOB sources CONFIGURE_DEPENDS demo/*.cpp)
add_library(multum_demo STATIC ${sources})
target_include_directories(multum_demo PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(multum_demo PUBLIC multum::multum)
