# What the native and WebAssembly builds share: core_sources and generated_sources. `root` is the
# checkout.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${root}/src/core/*.c)

# A tick spends its time in small calls between these files. An optimised build compiles each group
# as one file, so that any compiler can inline them; static names within a group must differ.
function(compile_as_one group)
  list(TRANSFORM ARGN PREPEND ${root}/src/core/)
  file(GLOB files ${ARGN})
  set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
endfunction()
compile_as_one(exile_turn
  exile/physics/bump.c exile/physics/check.c exile/physics/edges.c exile/physics/ground.c
  exile/physics/maths.c exile/physics/motion.c exile/physics/tick.c exile/physics/water.c
  exile/physics/wind.c exile/landscape/tiles.c exile/art/palette.c exile/art/sheet.c
  exile/game/tick.c exile/game/turn.c exile/game/screen/*.c)
compile_as_one(exile_senses
  exile/game/creatures/search.c exile/game/creatures/sight.c exile/game/level/tile_routines.c
  exile/scratch/overrun.c)
compile_as_one(elite_turn
  elite/bubble/arithmetic.c elite/bubble/loop.c elite/bubble/memory.c elite/bubble/move.c
  elite/bubble/player.c elite/bubble/types.c elite/bubble/version.c elite/draw/clip.c
  elite/draw/draw.c elite/draw/hull.c elite/draw/ship.c elite/draw/strokes.c elite/draw/style.c
  elite/flight/dust.c elite/flight/drawing.c elite/flight/tick.c)

file(GLOB scene_files CONFIGURE_DEPENDS ${root}/scenes/*.json)
set(scene_rows "")
foreach(path IN LISTS scene_files)
  cmake_path(GET path STEM name)
  string(APPEND scene_rows "{\"${name}\", (const char *)(const unsigned char[]){\n#embed \"${path}\"\n, 0}},\n")
endforeach()
set(map_rows "")
foreach(name adventure starter) # in the order of bwi_built_in_level_names
  string(APPEND map_rows "(const char *)(const unsigned char[]){\n#embed \"${root}/scenes/${name}.tmj\"\n, 0},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/built_in_scenes.c CONTENT
     "#include \"world/scene.h\"\nconst built_in_scene bwi_built_in_scenes[] = {\n${scene_rows}{0}};\nconst char *const bwi_built_in_maps[] = {\n${map_rows}};\n")

file(GLOB_RECURSE core_headers CONFIGURE_DEPENDS ${root}/src/core/*.h ${root}/include/*.h)
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/stage_sources.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUTPUT=${PROJECT_BINARY_DIR}/stage_sources.c
          -P ${root}/cmake/embed_stages.cmake
  DEPENDS ${core_sources} ${core_headers} ${root}/cmake/embed_stages.cmake
  COMMENT "Embedding each stage's source")
set(generated_sources ${PROJECT_BINARY_DIR}/built_in_scenes.c ${PROJECT_BINARY_DIR}/stage_sources.c)
