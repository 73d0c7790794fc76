# Builds against an installed beebworld: cmake -S examples -B build && cmake --build build
cmake_minimum_required(VERSION 4.4)
project(beebworld_examples LANGUAGES C)

if(NOT TARGET beebworld::beebworld)
  find_package(beebworld 2.0 REQUIRED)
endif()

foreach(name drop first custom_ship small_port)
  add_executable(${name} ${name}.c)
endforeach()
target_link_libraries(drop PRIVATE beebworld::beebworld)
target_link_libraries(first PRIVATE beebworld::beebworld)
target_link_libraries(custom_ship PRIVATE beebworld::beebworld)

if(TARGET beebworld::kit)
  add_executable(play_exile play_exile.c)
  target_link_libraries(play_exile PRIVATE beebworld::kit)
endif()

find_package(SDL2 QUIET)
if(TARGET SDL2::SDL2)
  add_executable(cave cave.c)
  target_link_libraries(cave PRIVATE beebworld::beebworld SDL2::SDL2)
else()
  message(STATUS "The cave game needs SDL2 (libsdl2-dev), and is left out")
endif()
