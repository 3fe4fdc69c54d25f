find_path(RELIQUARY_MSGPACK_INCLUDE msgpack.hpp REQUIRED)

reliquary_sources(reliquary src)
configure_file(${PROJECT_SOURCE_DIR}/tools/cmake/version.h.in include/reliquary/c/version.h @ONLY)
target_include_directories(reliquary
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>
  PRIVATE src)
target_include_directories(reliquary SYSTEM PRIVATE ${RELIQUARY_MSGPACK_INCLUDE})
target_compile_definitions(reliquary PRIVATE MSGPACK_NO_BOOST)
