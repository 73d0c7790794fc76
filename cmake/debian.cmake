# CPack's Debian package, and the files that Debian's policy asks of one.
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "the beebworld authors <beebworld@example.org>"
    CACHE STRING "The maintainer of the Debian package")

set(debian ${PROJECT_BINARY_DIR}/debian)
string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${debian}/changelog "beebworld (${PROJECT_VERSION}) unstable; urgency=medium\n\n"
     "  * Release ${PROJECT_VERSION}.\n\n -- ${CPACK_DEBIAN_PACKAGE_MAINTAINER}  ${today}\n")
execute_process(COMMAND gzip -9nf ${debian}/changelog)
install(FILES ${debian}/changelog.gz TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)
file(WRITE ${debian}/triggers "activate-noawait ldconfig\n")
file(CHMOD ${debian}/triggers PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${debian}/triggers)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS xdg-utils)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A C library, a command and a browser sandbox for the world engines of two\nBBC Micro games.")
include(CPack)
