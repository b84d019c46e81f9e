# multum_newer_tests: the core's tests, with the kernels compiled against the Highway in MULTUM_NEWER_PREFIX. In a
# native build the baker is compiled against its meshoptimizer too. These objects replace those in the libraries.
set(MULTUM_NEWER_PREFIX "" CACHE PATH "Where the latest Highway and meshoptimizer are installed")
if(NOT MULTUM_NEWER_PREFIX)
  return()
endif()

add_executable(multum_newer_tests EXCLUDE_FROM_ALL)
set_target_properties(multum_newer_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF DISABLE_PRECOMPILE_HEADERS ON)
set(newer_back_ends ${MULTUM_BACK_ENDS})
if(CMAKE_CROSSCOMPILING)
  set(newer_back_ends neon)
else()
  get_target_property(bake_sources multum_bake SOURCES)
  target_sources(multum_newer_tests PRIVATE ${bake_sources})
  target_include_directories(multum_newer_tests SYSTEM BEFORE PRIVATE ${MULTUM_NEWER_PREFIX}/include)
  target_link_libraries(multum_newer_tests PRIVATE ${MULTUM_NEWER_PREFIX}/lib/libmeshoptimizer.so
                                                   multum_import_test_objects)
  target_compile_options(multum_newer_tests PRIVATE -Og)
  target_link_options(multum_newer_tests PRIVATE LINKER:--allow-shlib-undefined)
endif()
target_link_libraries(multum_newer_tests PRIVATE multum_core_test_objects multum_test_main)

# Without NDEBUG the kernels are not force-inlined, and compile in half the time.
block()
  set(MULTUM_HIGHWAY_HEADERS ${MULTUM_NEWER_PREFIX}/include)
  set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
  multum_add_per_back_end(multum_newer_tests SOURCES ../src/raster/kernels/back_end.cpp BACK_ENDS ${newer_back_ends}
                          OPTIONS -Og -UNDEBUG -fno-exceptions -fno-rtti)
endblock()
list(TRANSFORM newer_back_ends PREPEND multum_newer_tests_)
set_target_properties(${newer_back_ends} PROPERTIES EXCLUDE_FROM_ALL ON)
