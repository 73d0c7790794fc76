# The engine as WebAssembly: sandbox.wasm for the page and the npm package, and the smaller
# widget.wasm for <beeb-world>.
cmake_minimum_required(VERSION 4.4)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER clang-22 CACHE STRING "A clang with the wasm32-wasi target")
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# clang prefers the name wasm32-wasip1, but Debian installs wasi-libc under this one.
set(CMAKE_C_FLAGS_INIT -Wno-deprecated)
set(CMAKE_SYSROOT /usr CACHE PATH "The prefix of wasi-libc")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(beebworld_web LANGUAGES C)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
include(${root}/cmake/toolchain.cmake)
include(${root}/cmake/sources.cmake)

# Every file of these directories builds for WASI.
set(portable_trees cpu6502 original util/json search/elite search/exile
                   render/animation render/elite render/exile
                   world/elite world/exile world/inspect world/level world/original world/tiled)
# So does the top level of these. Their native/ subdirectories need the host's libraries or threads.
set(portable_directories audio media render search util util/system world)
foreach(directory IN LISTS portable_trees)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/src/${directory}/*.c)
  list(APPEND kit_sources ${files})
endforeach()
foreach(directory IN LISTS portable_directories)
  file(GLOB files CONFIGURE_DEPENDS ${root}/src/${directory}/*.c)
  list(APPEND kit_sources ${files})
endforeach()
file(GLOB bridge_sources CONFIGURE_DEPENDS engine/*.c)

# The header is copied, so that the host's include directory stays off the search path.
find_file(STB_HEADER stb/stb_image.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${STB_HEADER} stb/stb_image.h COPYONLY)

add_library(engine OBJECT ${core_sources} ${kit_sources} ${bridge_sources} ${generated_sources})
target_include_directories(engine PUBLIC ${root}/include ${root}/src engine)
target_include_directories(engine SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
target_compile_definitions(engine PUBLIC _XOPEN_SOURCE=700)
target_compile_options(engine PUBLIC -O2 -ftls-model=local-exec)
# The pixel loops are written to be vectorised. Elsewhere SIMD would only add to the size.
file(GLOB_RECURSE pixel_sources ${root}/src/render/*.c ${root}/src/core/exile/game/screen/display.c)
set_source_files_properties(${pixel_sources} PROPERTIES COMPILE_OPTIONS -msimd128)
target_link_options(engine INTERFACE -mexec-model=reactor
                    LINKER:--strip-all,--stack-first,-z,stack-size=1048576)
# JavaScript calls these directly; see WasmExports in src/core/engine.ts.
foreach(symbol bw_audio_free bw_audio_reset bw_world_assign bw_world_copy bw_world_form
               bw_world_free bw_world_is_over)
  target_link_options(engine INTERFACE LINKER:--export=${symbol})
endforeach()

# The linker keeps only the code that a target's commands reach.
foreach(name sandbox widget)
  file(GLOB command_sources CONFIGURE_DEPENDS engine/${name}/*.c)
  add_executable(${name}.wasm ${command_sources})
  target_link_libraries(${name}.wasm PRIVATE engine)
endforeach()
