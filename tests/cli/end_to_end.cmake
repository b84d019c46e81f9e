# Runs the program as a user would. MULTUM is the command that starts it, and FOLDER is a scratch folder.
cmake_minimum_required(VERSION 4.4)

file(REMOVE_RECURSE "${FOLDER}")
file(MAKE_DIRECTORY "${FOLDER}")
file(COPY_FILE "${CMAKE_CURRENT_LIST_DIR}/pyramid.gltf" "${FOLDER}/pyramid.gltf")
set(pyramid pyramid.gltf --size 64x48)

# expect(STATUS PATTERN ARGUMENT...): it exits with STATUS, and what it says matches PATTERN.
function(expect status pattern)
  execute_process(COMMAND ${MULTUM} ${ARGN} WORKING_DIRECTORY "${FOLDER}"
                  RESULT_VARIABLE result OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(NOT result STREQUAL status OR NOT said MATCHES "${pattern}")
    message(FATAL_ERROR "multum ${ARGN}\nexpected status ${status} and \"${pattern}\", but got ${result}:\n${said}")
  endif()
endfunction()

# check(CONDITION...)
function(check)
  if(NOT (${ARGN}))
    message(FATAL_ERROR "not true: ${ARGN}")
  endif()
endfunction()

# bench(NAME ARGUMENT...): sets NAME.KEY for each key of the report; an array becomes a list.
function(bench name)
  expect(0 "back end +[a-z]" bench --hash --json=report.json ${ARGN})
  file(READ "${FOLDER}/report.json" report)
  foreach(key IN ITEMS frame_ms triangles lod_switches hashes working_bytes simd)
    string(JSON value GET "${report}" ${key})
    string(REGEX MATCHALL "[0-9a-z.-]+" value "${value}")
    set(${name}.${key} "${value}" PARENT_SCOPE)
  endforeach()
endfunction()

# picture(NAME ARGUMENT...): sets NAME to a digest of the rendered file.
function(picture name)
  expect(0 "^$" render -o "a picture.png" ${ARGN})
  file(SHA1 "${FOLDER}/a picture.png" digest)
  set(${name} ${digest} PARENT_SCOPE)
endfunction()

# Usage and failures
expect(0 "^multum [0-9.]+\n$" --version)
expect(0 "--dump-every" bench --help)
expect(2 "name a command")
expect(2 "paint" paint)
expect(2 "--frames" render --frames 3)
expect(2 "--size: expected WxH" render --size 4097x1)
expect(2 "--ambient: expected a number" render --ambient nan)
expect(2 "--simd: .*portable" render --simd mmx)
expect(2 "--eye is at the target" render --eye -1,2,3 --target=-1,2,3)
expect(2 "no animation \"spin\"; it has 0 \"slide\"" render ${pyramid} --animation spin)
expect(2 "would replace the scene" bench ${pyramid} --json ./pyramid.gltf)
expect(1 "missing.glb" render missing.glb)
expect(1 "cannot write nowhere/a.png" render ${pyramid} -o nowhere/a.png)
expect(1 "at least [0-9]+ bytes" render ${pyramid} --working-memory 1)

# Pictures
expect(0 "Wrote multum.png" render ${pyramid})
file(SHA1 "${FOLDER}/multum.png" framed)
set(camera --eye 0,1,4 --target 0,0,0)
picture(start ${pyramid} ${camera})
picture(empty ${pyramid} --eye 0,1,4 --target 0,1,9)
picture(end ${pyramid} ${camera} --time 2 --animation slide)
picture(after_end ${pyramid} ${camera} --time 7)
picture(at_rest ${pyramid} ${camera} --time 2 --animation none)
picture(overlaid ${pyramid} ${camera} --overlay)
check(NOT framed STREQUAL empty AND NOT start STREQUAL empty AND NOT start STREQUAL end)
check(after_end STREQUAL end AND at_rest STREQUAL start AND NOT overlaid STREQUAL start)
picture(wired ${pyramid} ${camera} --view wireframe)
check(NOT wired STREQUAL start)

# The report and the saved frames
set(run ${pyramid} ${camera} --frames 3 --fps 1)
bench(one ${run} --threads 1 --dump frames/new --dump-every 2)
file(GLOB saved RELATIVE "${FOLDER}/frames/new" "${FOLDER}/frames/new/*")
file(SHA1 "${FOLDER}/frames/new/00002.png" last_saved)
set(expected_names 00000.png 00002.png)
set(expected_triangles 4 4 4)
list(LENGTH one.frame_ms timed)
check(saved STREQUAL expected_names AND last_saved STREQUAL end)
check(timed EQUAL 3 AND one.triangles STREQUAL expected_triangles AND one.working_bytes GREATER 0)

bench(three ${run} --threads 3 --simd portable --tile 16x8 --working-memory 20000000)
check(three.hashes STREQUAL one.hashes AND three.simd STREQUAL "portable" AND three.working_bytes EQUAL 20000000)
bench(dithered ${run} --format rgb565)
check(NOT dithered.hashes STREQUAL one.hashes)

# Delivery
bench(strips ${run} --threads 1 --strip 5 --changes)
check(strips.hashes STREQUAL one.hashes AND strips.working_bytes LESS one.working_bytes)
expect(0 "changed +33\\.3% of" bench ${run} --animation none --changes)
picture(turned ${pyramid} ${camera} --rotate 90 --strip 16)
check(NOT turned STREQUAL start)
file(RENAME "${FOLDER}/a picture.png" "${FOLDER}/turned.png")
expect(3 "it is 48x64, but the frame is 64x48" render ${pyramid} ${camera} -o again.png --expect turned.png)
expect(0 "Wrote" render ${pyramid} ${camera} --format argb8888)
expect(0 "match" render ${pyramid} ${camera} --format argb8888 -o again.png --expect multum.png)
expect(3 "mismatch" render ${pyramid} ${camera} --format argb8888 -o again.png --expect multum.png --background 000000)
expect(2 "--rotate: expected one of 0, 90" render --rotate 45)

# A wrong compiler flag would silently give the portable back end.
if(MULTUM MATCHES "^qemu-(aarch64|arm);")
  check(one.simd STREQUAL "neon")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/reports.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/lod.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/outputs.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/packs.cmake")
