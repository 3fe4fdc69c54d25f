reliquary_test(cli reliquary_tools)

if(UNIX)
  find_package(Python3 3.9 REQUIRED)
  add_test(NAME terminal COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/terminal_test.py
           $<TARGET_FILE:reliquary_program>)
endif()
