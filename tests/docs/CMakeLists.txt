find_package(Python3 3.9 REQUIRED)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
# tests/tools/reports runs that page's examples, each in a mod of its own.
list(REMOVE_ITEM pages ${PROJECT_SOURCE_DIR}/docs/diagnostics.md)
add_test(NAME docs COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run_examples.py
         $<TARGET_FILE:reliquary_program> ${pages})
