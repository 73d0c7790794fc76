# `cmake --install`. Everything installed can be moved as a whole.
include(CMakePackageConfigHelpers)

install(TARGETS ${public_libraries} EXPORT beebworld)
install(DIRECTORY include/beebworld TYPE INCLUDE)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/beebworld)
install(EXPORT beebworld NAMESPACE beebworld:: FILE beebworldConfig.cmake
        DESTINATION ${package_directory})
# A program written for an earlier release compiles against this one.
write_basic_package_version_file(beebworldConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/beebworldConfigVersion.cmake DESTINATION ${package_directory})

file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH include_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(packages beebworld)
if(TARGET beebworld_kit)
  list(APPEND packages beebworld-kit)
  list(JOIN kit_link_flags " " kit_private_libs)
endif()
foreach(package IN LISTS packages)
  configure_file(cmake/${package}.pc.in ${package}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(BEEBWORLD_COMMAND)
  install(TARGETS beebworld)
  # These are there once `make sandbox` has run.
  install(FILES ${PROJECT_BINARY_DIR}/sandbox.html ${PROJECT_BINARY_DIR}/beebworld.js
          DESTINATION ${CMAKE_INSTALL_DATADIR}/beebworld OPTIONAL)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/manual DESTINATION ${CMAKE_INSTALL_DATADIR}/beebworld
          OPTIONAL)
endif()

# The command writes its own manual page and completion, if it can run here.
if(BEEBWORLD_COMMAND AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    TARGET beebworld POST_BUILD
    COMMAND beebworld help --man | gzip -9n > beebworld.1.gz
    COMMAND beebworld help --completion > beebworld.bash
    BYPRODUCTS beebworld.1.gz beebworld.bash)
  install(FILES ${PROJECT_BINARY_DIR}/beebworld.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/beebworld.bash RENAME beebworld
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  include(cmake/debian.cmake)
endif()
