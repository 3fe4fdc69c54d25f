find_package(GTest REQUIRED)

# A GoogleTest program `<name>_test` from the source files below the calling directory.
function(reliquary_test name)
  add_executable(${name}_test)
  reliquary_sources(${name}_test .)
  reliquary_warnings(${name}_test)
  # Optimising test bodies would double the build and gain nothing.
  target_compile_options(${name}_test PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE reliquary GTest::gtest_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt api/*/CMakeLists.txt tools/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()
