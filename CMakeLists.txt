cmake_minimum_required(VERSION 4.4)

file(STRINGS include/beebworld/base.h version_line REGEX "define BW_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(beebworld VERSION ${version} LANGUAGES C
        DESCRIPTION "Exile's physics and Elite's local bubble, bit for bit")

# Inside another project only the core is built, and that needs nothing else.
option(BEEBWORLD_KIT "Build libbeebworld-kit even without the command" OFF)
option(BEEBWORLD_PYTHON "Build the Python package" OFF)
option(BEEBWORLD_COMMAND "Build the beebworld command" ${PROJECT_IS_TOP_LEVEL})
option(BEEBWORLD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# The counters let the fuzzers share this build with the tests.
set(CMAKE_C_FLAGS_SANITIZE "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all \
    -fsanitize-coverage=inline-8bit-counters,pc-table")
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

set(root ${PROJECT_SOURCE_DIR})
include(cmake/toolchain.cmake)
include(cmake/sources.cmake)

include(GNUInstallDirs)
include(cmake/library.cmake)

if(BEEBWORLD_KIT OR BEEBWORLD_PYTHON OR BEEBWORLD_COMMAND)
  include(cmake/kit.cmake)
endif()
if(BEEBWORLD_PYTHON)
  add_subdirectory(python)
endif()
if(BEEBWORLD_COMMAND)
  include(cmake/command.cmake)
  if(BEEBWORLD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(fuzz)
    add_subdirectory(tools)
    add_subdirectory(examples EXCLUDE_FROM_ALL)
  endif()
  add_subdirectory(bench)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
