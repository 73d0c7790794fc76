# The kit: the core, and every layer between it and the clients. beebworld::kit is static and
# beebworld::kit_shared is not.
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(BZip2 REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
set(kit_needs PNG::PNG ZLIB::ZLIB BZip2::BZip2 ${CSV_LIBRARY} Threads::Threads m)
# The same by name, so that a user of the installed core alone need find none of them.
set(kit_link_flags -lpng -lz -lbz2 -lcsv -pthread -lm)
if(WIN32)
  list(APPEND kit_needs shlwapi)
  list(APPEND kit_link_flags -lshlwapi)
else()
  find_package(Iconv REQUIRED)
  list(APPEND kit_needs Iconv::Iconv)
  if(NOT Iconv_IS_BUILT_IN)
    list(APPEND kit_link_flags -liconv)
  endif()
endif()

add_library(beebworld_kit_objects OBJECT ${shared_sources} ${built_in_scenes})
target_include_directories(beebworld_kit_objects PRIVATE include src ${CSV_INCLUDE_DIR})
target_compile_definitions(beebworld_kit_objects PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(beebworld_kit_objects PRIVATE ${kit_needs})
set_target_properties(beebworld_kit_objects PROPERTIES
                      C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
set(kit_objects $<TARGET_OBJECTS:beebworld_kit_objects>)

# On ELF its names are weak, so that a program may link the core's library beside it.
add_static_library(beebworld_kit "beebworld_objects;beebworld_kit_objects" --weaken-symbol=bw_*)
target_link_libraries(beebworld_kit INTERFACE "$<BUILD_INTERFACE:${kit_needs}>"
                      "$<INSTALL_INTERFACE:${kit_link_flags}>")
publish_library(beebworld_kit kit beebworld-kit)

add_library(beebworld_kit_shared SHARED ${core_objects} ${kit_objects})
if(WIN32)
  # Those objects are not marked for export, so the headers' functions are listed instead.
  file(GLOB headers CONFIGURE_DEPENDS include/beebworld/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports EXPORTS)
  foreach(header IN LISTS headers)
    file(READ ${header} declarations)
    string(REGEX MATCHALL "\nBW_API[^(]*" declarations "${declarations}")
    list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
    list(APPEND exports ${declarations})
  endforeach()
  list(JOIN exports "\n" exports)
  file(GENERATE OUTPUT beebworld-kit.def CONTENT "${exports}\n")
  target_sources(beebworld_kit_shared PRIVATE ${PROJECT_BINARY_DIR}/beebworld-kit.def)
endif()
target_link_libraries(beebworld_kit_shared PRIVATE ${kit_needs})
publish_library(beebworld_kit_shared kit_shared beebworld-kit)
