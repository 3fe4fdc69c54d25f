# These test a private unit, whose symbols a shared library does not export.
if(NOT BUILD_SHARED_LIBS)
  reliquary_test(admission)
  target_include_directories(admission_test PRIVATE ${PROJECT_SOURCE_DIR}/api/src)
endif()
