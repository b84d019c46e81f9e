set(model ${PROJECT_SOURCE_DIR}/tests/cli/pyramid.gltf)
set(names controls_test input_test presenter_test viewer_test)
if(TARGET multum_sdl2)
  list(APPEND names sdl2_test)
endif()

list(TRANSFORM names APPEND .cpp OUTPUT_VARIABLE sources)
add_executable(multum_viewer_tests ${sources} fake_drivers.cpp)
multum_lower_optimization(multum_viewer_tests)
target_include_directories(multum_viewer_tests SYSTEM PRIVATE ${MULTUM_DRM_HEADERS})
target_compile_definitions(multum_viewer_tests PRIVATE MULTUM_TEST_MODEL="${model}"
                           MULTUM_TEST_SCREENSHOTS="${CMAKE_CURRENT_BINARY_DIR}/unit-screenshots")
target_link_libraries(multum_viewer_tests PRIVATE multum_cli multum_test_support multum_test_main
                                                  $<TARGET_NAME_IF_EXISTS:multum_sdl2>)
multum_add_file_tests(multum_viewer_tests viewer ${sources})

if(TARGET multum_sdl2 AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME window_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh $<TARGET_FILE:multum> ${model}
                                    ${CMAKE_CURRENT_BINARY_DIR}/screenshots)
  set_tests_properties(window_test PROPERTIES SKIP_RETURN_CODE 77)
  # SDL stays off the desktop's message buses. Xlib and D-Bus keep memory until the process ends.
  set_tests_properties(window_test sdl2_test PROPERTIES ENVIRONMENT
                       "DBUS_SESSION_BUS_ADDRESS=disabled:;DBUS_SYSTEM_BUS_ADDRESS=disabled:;ASAN_OPTIONS=detect_leaks=0")
endif()
