find_package(Python3 3.10 REQUIRED)

add_test(NAME structure COMMAND Python3::Interpreter -B -m unittest test_structure
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
