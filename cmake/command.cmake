# The command is a client of the kit. tools/check_layers limits what it may include.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cli/*.c)
list(REMOVE_ITEM command_sources ${PROJECT_SOURCE_DIR}/cli/main.c)

# Tests and tools link this too, for the command's functions and the kit's private headers.
add_library(beebworld_command STATIC ${command_sources})
target_include_directories(beebworld_command PUBLIC cli src)
target_compile_definitions(beebworld_command PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(beebworld_command PUBLIC beebworld::kit)

add_executable(beebworld cli/main.c)
target_link_libraries(beebworld PRIVATE beebworld_command)

add_executable(generate_signatures tools/generate_signatures.c)
target_link_libraries(generate_signatures PRIVATE beebworld_command)
