# `cpack`: a .deb and a .tar.gz of all that is installed, with the manual and the demos.

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs demos TYPE DOC)
# The manual sends modders to these, to restyle or copy a control.
install(DIRECTORY assets/themes DESTINATION ${CMAKE_INSTALL_DOCDIR}/assets)
install(DIRECTORY lua/lunette/controls DESTINATION ${CMAKE_INSTALL_DOCDIR}/lua/lunette)
install(CODE "set(checkout [[${PROJECT_SOURCE_DIR}]])
  set(beside_manual [[${CMAKE_INSTALL_DOCDIR}]])
  set(left_out ^demos)")
install(SCRIPT cmake/install_linked.cmake)
# Debian looks for a package's licence under this name.
install(FILES LICENSE TYPE DOC RENAME copyright)
# The default font is built in, and its licence asks for this.
install(FILES /usr/share/doc/fonts-dejavu-core/copyright TYPE DOC RENAME DejaVu.copyright OPTIONAL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "A game UI framework, scripted in Lua and drawn with Vulkan")
set(CPACK_PACKAGE_DESCRIPTION "The lunette command, the libraries with their headers, and the Lua module.")
set(CPACK_PACKAGE_CONTACT "The Lunette project")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is opened at run time, which that does not see.
string(REPLACE ".so." "" libzip_package "${LUNETTE_LIBZIP_SONAME}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libvulkan1, mesa-vulkan-drivers | vulkan-icd, libfontconfig1, ${libzip_package} | ${libzip_package}t64, lua-busted")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "liblua5.4-dev, libfreetype-dev, libharfbuzz-dev, libicu-dev, libjansson-dev, libjpeg-dev, libpng-dev, libwebp-dev, libexpat1-dev, libglfw3-dev")
include(CPack)
