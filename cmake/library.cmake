# The core, compiled once for beebworld::beebworld (static), beebworld::shared and the kit.
add_library(beebworld_objects OBJECT ${core_sources})
target_include_directories(beebworld_objects PRIVATE include src)
set_target_properties(beebworld_objects PROPERTIES C_VISIBILITY_PRESET hidden)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set_target_properties(beebworld_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()
# A section for each function lets a firmware's linker drop what it does not call.
target_compile_options(beebworld_objects PRIVATE
                       "$<$<C_COMPILER_ID:GNU,Clang>:-ffunction-sections;-fdata-sections>")
# The state is written a byte at a time, and a vector load of such bytes stalls until they reach the cache.
target_compile_options(beebworld_objects PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
set(core_objects $<TARGET_OBJECTS:beebworld_objects>)

# Makes a target beebworld::NAME, in the file libFILE, and has it installed.
macro(publish_library target name file)
  add_library(beebworld::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME ${file}
                        LINKER_LANGUAGE C VERSION ${PROJECT_VERSION} SOVERSION 2)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  list(APPEND public_libraries ${target})
endmacro()

set(public_libraries "")
add_library(beebworld_static STATIC ${core_objects})
publish_library(beebworld_static beebworld beebworld)

get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(can_share AND WIN32)
  # A DLL's objects are marked for export, so they cannot be the static library's too.
  add_library(beebworld_shared SHARED ${core_sources})
  target_include_directories(beebworld_shared PRIVATE include src)
  target_compile_definitions(beebworld_shared INTERFACE BW_DLL)
  set_target_properties(beebworld_shared PROPERTIES
                        DEFINE_SYMBOL BW_BUILDING_DLL ARCHIVE_OUTPUT_NAME beebworld_dll)
elseif(can_share)
  set_target_properties(beebworld_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_library(beebworld_shared SHARED ${core_objects})
endif()
if(can_share)
  publish_library(beebworld_shared shared beebworld)
endif()
