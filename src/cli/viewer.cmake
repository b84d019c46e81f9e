# The viewer and the loading of packs, for a program that brings its own display. It adds no_baker.cpp or baker.cpp.
file(GLOB viewer_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/viewer/*.cpp)
foreach(name IN ITEMS compare/camera_path diagnostics exposure find framing load loaded_scene lod_rules monitor output progress_line
                      report/facts report/frame_log report/json report/text session switch_spheres values viewpoint)
  list(APPEND viewer_sources ${CMAKE_CURRENT_LIST_DIR}/${name}.cpp)
endforeach()
add_library(multum_viewer STATIC ${viewer_sources})
target_include_directories(multum_viewer PUBLIC ${CMAKE_CURRENT_LIST_DIR}/../../assets)
target_compile_definitions(multum_viewer PUBLIC MULTUM_VERSION="${PROJECT_VERSION}"
                                                MULTUM_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
target_link_libraries(multum_viewer PUBLIC multum_headless PRIVATE nlohmann_json::nlohmann_json)
