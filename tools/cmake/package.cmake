# Installs the library, its CMake package, the program and the shipped mods, and packs them.
include(${CMAKE_CURRENT_LIST_DIR}/linking.cmake)

option(RELIQUARY_INSTALL "Give Reliquary install rules" ${PROJECT_IS_TOP_LEVEL})
if(NOT RELIQUARY_INSTALL)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/reliquary)
set(mods_directory ${CMAKE_INSTALL_DATADIR}/reliquary/mods)

install(TARGETS reliquary EXPORT reliquary-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY api/include/ ${PROJECT_BINARY_DIR}/api/include/
                  runtime/include/ ${PROJECT_BINARY_DIR}/runtime/include/ TYPE INCLUDE)
install(DIRECTORY mods/ DESTINATION ${mods_directory})
install(EXPORT reliquary-targets NAMESPACE reliquary:: DESTINATION ${package_directory})

get_target_property(library_type reliquary TYPE)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/reliquary-config.cmake.in
  package/reliquary-config.cmake INSTALL_DESTINATION ${package_directory} PATH_VARS mods_directory)
write_basic_package_version_file(package/reliquary-config-version.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_directory})

if(TARGET reliquary_program)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(reliquary_program PROPERTIES
      INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_library})
  endif()
  install(TARGETS reliquary_program)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT Reliquary)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The library, its headers, the program and example mods.")
  if(NOT BUILD_SHARED_LIBS)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libyaml-cpp-dev")
  endif()
  include(CPack)
endif()
