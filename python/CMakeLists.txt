# The package, ready to import, in the build directory's python/. backend.py makes it a wheel.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(package ${CMAKE_CURRENT_BINARY_DIR}/beebworld)

file(GLOB_RECURSE extension_sources CONFIGURE_DEPENDS extension/*.c)
Python3_add_library(beebworld_python MODULE ${extension_sources})
target_include_directories(beebworld_python PRIVATE extension ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(beebworld_python PRIVATE beebworld::kit)
# The stable ABI, so that one wheel serves every later Python.
target_compile_definitions(beebworld_python PRIVATE Py_LIMITED_API=0x030b0000)
set_target_properties(beebworld_python PROPERTIES OUTPUT_NAME _core SUFFIX .abi3.so
                      LIBRARY_OUTPUT_DIRECTORY ${package} C_VISIBILITY_PRESET hidden)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(beebworld_python PRIVATE LINKER:--exclude-libs,ALL,--gc-sections,--as-needed)
endif()

file(GLOB modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/beebworld CONFIGURE_DEPENDS beebworld/*)
list(REMOVE_ITEM modules __pycache__)
file(MAKE_DIRECTORY ${package})
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/beebworld/${module} ${package}/${module} SYMBOLIC)
endforeach()
