add_test(NAME package_headers COMMAND_EXPAND_LISTS
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/check_headers.sh ${CMAKE_CXX_COMPILER}
                 "$<TARGET_PROPERTY:reliquary,INTERFACE_INCLUDE_DIRECTORIES>")

if(NOT RELIQUARY_INSTALL)
  return()
endif()

foreach(name installed fetched deb)
  add_test(NAME package_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND bash tests/package/check.sh ${name} ${PROJECT_BINARY_DIR})
  # Installing writes a manifest into the build directory.
  set_tests_properties(package_${name} PROPERTIES RESOURCE_LOCK install)
endforeach()
set_tests_properties(package_fetched PROPERTIES PROCESSORS 2)
