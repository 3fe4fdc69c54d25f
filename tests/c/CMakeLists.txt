enable_language(C)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(c_test ${sources})
set_target_properties(c_test PROPERTIES C_STANDARD 23 C_EXTENSIONS OFF)
reliquary_warnings(c_test)
target_link_libraries(c_test PRIVATE reliquary)
add_test(NAME c99_headers COMMAND_EXPAND_LISTS
         COMMAND ${CMAKE_C_COMPILER} -std=c99 -pedantic-errors -fsyntax-only -x c
                 "-I$<JOIN:$<TARGET_PROPERTY:reliquary,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
                 -include reliquary/reliquary.h /dev/null)
add_test(NAME c COMMAND c_test ${CMAKE_CURRENT_SOURCE_DIR}/camp)
