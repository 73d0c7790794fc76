# Needs a build of its own with clang, since the core must report its comparisons: make rare-cases.
add_executable(rare_cases EXCLUDE_FROM_ALL rare_cases.c)
target_link_libraries(rare_cases PRIVATE beebworld_command)
if(CMAKE_BUILD_TYPE STREQUAL Rare)
  target_compile_options(beebworld_kit_objects PRIVATE -O1)
  target_compile_options(rare_cases PRIVATE -O1)
  target_compile_options(beebworld_objects PRIVATE -O1 -fno-inline
                         -fsanitize-coverage=inline-bool-flag,trace-cmp)
endif()

add_executable(inject_scene EXCLUDE_FROM_ALL inject_scene.c)
target_link_libraries(inject_scene PRIVATE beebworld_command)

add_executable(replay_sound EXCLUDE_FROM_ALL replay_sound.c)
target_link_libraries(replay_sound PRIVATE beebworld_command)

add_executable(find_sound_scenes EXCLUDE_FROM_ALL find_sound_scenes.c)
target_link_libraries(find_sound_scenes PRIVATE beebworld_command)

add_custom_target(sound_tools DEPENDS find_sound_scenes inject_scene replay_sound)
