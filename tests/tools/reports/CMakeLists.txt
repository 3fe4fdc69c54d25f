reliquary_test(reports reliquary_tools)

# The schema's validator is a Debian package, which only Debian's own Python sees.
find_program(RELIQUARY_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)

foreach(command IN ITEMS diff doc doc_output explain graph schema)
  add_test(NAME reports.${command} COMMAND ${RELIQUARY_SYSTEM_PYTHON} -B -m unittest test_${command}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(reports.${command}
    PROPERTIES ENVIRONMENT RELIQUARY=$<TARGET_FILE:reliquary_program>)
endforeach()
