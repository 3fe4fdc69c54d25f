find_package(Boost 1.74 CONFIG REQUIRED)

reliquary_test(runtime reliquary_heap_meter Boost::headers)
# The subdirectories test private units. They use only inline code, so a shared library serves too.
target_include_directories(runtime_test
  PRIVATE ${PROJECT_SOURCE_DIR}/api/src ${PROJECT_SOURCE_DIR}/runtime/src)
target_include_directories(runtime_test SYSTEM
  PRIVATE ${RELIQUARY_MSGPACK_INCLUDE} ${RELIQUARY_XXHASH_INCLUDE})
target_compile_definitions(runtime_test PRIVATE MSGPACK_NO_BOOST XXH_INLINE_ALL)
