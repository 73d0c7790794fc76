# Built only in the Sanitize build, whose flags already count the branches taken.
add_library(fuzz_support STATIC EXCLUDE_FROM_ALL fuzz.c diff_input.c run_scene.c small_games.c)
target_link_libraries(fuzz_support PUBLIC test_support)
add_custom_target(fuzzers)

file(GLOB targets CONFIGURE_DEPENDS fuzz_*.c)
foreach(target IN LISTS targets)
  get_filename_component(name ${target} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${target})
  target_link_libraries(${name} PRIVATE fuzz_support)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer -Wl,--undefined=LLVMFuzzerInitialize)
  add_dependencies(fuzzers ${name})
endforeach()
