# Each test_*.c is one cmocka program. Other C files here are helpers that all of them may use.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)

file(GLOB_RECURSE programs CONFIGURE_DEPENDS test_*.c)
file(GLOB_RECURSE helpers CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM helpers ${programs})
# These have scripts of their own.
list(FILTER helpers EXCLUDE REGEX "/tests/(platforms|packaging|released|world/prepared)/")

add_library(test_support STATIC ${helpers})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC RECORDED="${CMAKE_CURRENT_SOURCE_DIR}/recorded")
target_link_libraries(test_support PUBLIC beebworld_command PkgConfig::CMOCKA PkgConfig::ZIP)

foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Each cli/test_*.sh takes the path of the command.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND ${script} $<TARGET_FILE:beebworld>)
endforeach()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
separate_arguments(c_flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
add_test(NAME test_prepared
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/world/prepared/run $<TARGET_FILE:beebworld>
                 $<TARGET_FILE:beebworld_static> ${CMAKE_C_COMPILER} ${c_flags})
add_test(NAME test_layer_check COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tools/test_layer_check.sh)

# Programs written for an earlier release, which must compile and print what they did then.
function(add_released_program release name library)
  string(MAKE_C_IDENTIFIER ${name}_for_${release} target)
  set(stem ${CMAKE_CURRENT_SOURCE_DIR}/released/${release}/${name})
  add_executable(${target} ${stem}.c)
  set_target_properties(${target} PROPERTIES C_STANDARD 11)
  target_link_libraries(${target} PRIVATE ${library})
  add_test(NAME ${target}
           COMMAND bash -o pipefail -c "\"$0\" | diff \"$1\" -" $<TARGET_FILE:${target}> ${stem}.txt)
endfunction()
add_released_program(1.0 program beebworld::shared)
add_released_program(1.0 answers beebworld::shared)
add_released_program(1.1 program beebworld::kit_shared)

# Debian's jsonschema is installed for Debian's Python, which another may hide.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_executable(schema_tables ../tools/schema/tables.c)
target_link_libraries(schema_tables PRIVATE beebworld_command)
set(write_schemas ${SYSTEM_PYTHON} -B ${root}/tools/schema/write.py $<TARGET_FILE:schema_tables>)
add_custom_target(schemas COMMAND ${write_schemas})
add_test(NAME schemas_are_fresh COMMAND ${write_schemas} --check)
add_test(NAME test_schemas COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/schema/test_schemas.py
                                   $<TARGET_FILE:beebworld>)
