# An implementation that is not installed is skipped, and the benchmark says so.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(beebworld_bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(beebworld_bench PRIVATE beebworld_command)

find_library(CHIPMUNK_LIBRARY chipmunk)
if(CHIPMUNK_LIBRARY)
  target_compile_definitions(beebworld_bench PRIVATE HAVE_CHIPMUNK)
  target_link_libraries(beebworld_bench PRIVATE ${CHIPMUNK_LIBRARY})
endif()

find_package(box2d 3.3 QUIET CONFIG)
if(box2d_FOUND)
  target_compile_definitions(beebworld_bench PRIVATE HAVE_BOX2D)
  target_link_libraries(beebworld_bench PRIVATE box2d::box2d)
endif()

add_library(bench_python_baseline MODULE EXCLUDE_FROM_ALL python/baseline.c)
target_link_libraries(bench_python_baseline PRIVATE beebworld::kit)

add_library(bench_segments MODULE EXCLUDE_FROM_ALL emulator/segments.c)
target_compile_definitions(bench_segments PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(bench_segments PRIVATE beebworld::kit)
