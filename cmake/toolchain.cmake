# The language standard, the oldest compilers that implement it, and the warnings.
if((CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
   OR (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "${CMAKE_C_COMPILER} is version ${CMAKE_C_COMPILER_VERSION}, which is too "
                      "old: beebworld needs GCC 16 or clang 22. Set CC and use a new build directory.")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

option(BEEBWORLD_WERROR "Treat warnings as errors" OFF)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # Tables leave their trailing members zero on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla -Wno-missing-field-initializers
                      $<$<BOOL:${BEEBWORLD_WERROR}>:-Werror>)
endif()
