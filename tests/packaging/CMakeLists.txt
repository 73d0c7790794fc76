# Another project, which takes beebworld from git.
cmake_minimum_required(VERSION 4.4)
project(fetcher LANGUAGES C)

include(FetchContent)
FetchContent_Declare(beebworld GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(beebworld)

add_subdirectory(${beebworld_SOURCE_DIR}/examples examples)
