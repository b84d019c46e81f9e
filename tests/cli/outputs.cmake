# No output replaces an input, and outputs are checked first. Part of end_to_end.cmake.
set(inputs "${FOLDER}/inputs")
file(MAKE_DIRECTORY "${inputs}/frames" "${inputs}/reports")
foreach(image IN ITEMS scan.png normals.png frames/00001.png reports/compare.png)
  file(COPY_FILE "${FOLDER}/golden.png" "${inputs}/${image}")
endforeach()
set(triangle "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl surface\nf 1/1 2/1 3/1\n")
foreach(model IN ITEMS scan.obj rock_LOD0.obj rock_LOD1.obj)
  file(WRITE "${inputs}/${model}" "mtllib scan.mtl\n${triangle}")
endforeach()
file(WRITE "${inputs}/scan.mtl" "newmtl surface\nmap_Kd scan.png\nmap_Bump -bm 2 normals.png\n"
                                "newmtl unused\nmap_Kd frames/00001.png\nmap_d reports/compare.png\n")
string(REPEAT "A" 36 positions)
file(WRITE "${inputs}/mesh data.bin" "${positions}")
file(WRITE "${inputs}/mesh.gltf" [[{
  "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "mesh%20data.bin", "byteLength": 36}],
  "images": [{"uri": "normals.png"}]}]])
file(WRITE "${inputs}/lod.toml" "interval = 0.5\n")
file(CREATE_LINK "${inputs}/scan.png" "${inputs}/symbolic.png" SYMBOLIC)
file(CREATE_LINK "${inputs}/scan.png" "${inputs}/hard.png")
file(CREATE_LINK "${inputs}/scan.mtl" "${inputs}/material.mpk" SYMBOLIC)
file(CREATE_LINK "${inputs}" "${FOLDER}/alias" SYMBOLIC)

function(hash_inputs result)
  file(GLOB_RECURSE paths "${inputs}/*")
  foreach(path IN LISTS paths)
    file(SHA1 "${path}" hash)
    string(APPEND hashes "${path} ${hash}\n")
  endforeach()
  set(${result} "${hashes}" PARENT_SCOPE)
endfunction()
hash_inputs(expected_hashes)

set(model_file "would replace a file of the model")
foreach(output IN ITEMS inputs/scan.png alias/frames/../scan.png inputs/symbolic.png inputs/hard.png)
  expect(2 "-o ${model_file}, .*inputs/scan.png" render inputs/scan.obj -o ${output})
endforeach()
expect(2 "${model_file}, .*normals.png" render inputs/scan.obj -o inputs/normals.png)
expect(2 "${model_file}, .*normals.png" render inputs/mesh.gltf -o inputs/normals.png)
expect(2 "--diff ${model_file}" render inputs/scan.obj --expect golden.png --diff inputs/scan.png)
expect(2 "--json ${model_file}" render inputs/scan.obj --expect golden.png --json inputs/scan.mtl)
expect(2 "--json ${model_file}, .*mesh data.bin" bench inputs/mesh.gltf --json "inputs/mesh data.bin")
expect(2 "--csv ${model_file}, .*rock_LOD1.obj" bench inputs/rock_LOD0.obj --csv inputs/rock_LOD1.obj)
expect(2 "--dump ${model_file}, .*00001.png" bench inputs/scan.obj --dump inputs/frames)
expect(2 "--out ${model_file}, .*compare.png" compare inputs/scan.obj --out inputs/reports)
expect(2 "-o ${model_file}, .*scan.mtl" bake inputs/scan.obj -o inputs/material.mpk)
foreach(command IN ITEMS bench lod-report)
  expect(2 "--json would replace the --config file" ${command} ${pyramid} --config inputs/lod.toml --json alias/lod.toml)
endforeach()
hash_inputs(actual_hashes)
check(actual_hashes STREQUAL expected_hashes)

# Two outputs conflict even if the file does not exist yet. A device accepts both.
expect(2 "--json and --csv both name" bench ${pyramid} --json inputs/new --csv alias/new)
expect(2 "--dump and --csv both name" bench ${pyramid} --dump inputs --csv inputs/00003.png)
expect(0 "back end" bench ${pyramid} --frames 1 --json /dev/null --csv /dev/null)
expect(0 "back end" bench inputs/scan.obj --size 16x16 --frames 3 --dump inputs/frames --dump-every 2)

# The scene is missing too, so these errors show that the output is checked before it is loaded.
file(MAKE_DIRECTORY "${inputs}/directory.mpk" "${inputs}/reports/report.html")
expect(1 "cannot write inputs/directory.mpk: Is a directory" bake missing.glb -o inputs/directory.mpk)
expect(1 "cannot write /proc/scene.mpk" bake missing.glb -o /proc/scene.mpk)
expect(1 "cannot write inputs/reports/report.html" compare missing.glb --out inputs/reports)
