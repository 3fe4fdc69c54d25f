# What a game gets from linking reliquary::reliquary, installed or as a subproject.

# Even the static library may end up in a shared one, such as an engine's plug-in.
if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set_target_properties(reliquary PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
set_target_properties(reliquary PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  DEFINE_SYMBOL RELIQUARY_EXPORTS
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  # CMake refuses a C++ standard in a project that has only C.
  INTERFACE_COMPILE_FEATURES $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_23>)

if(BUILD_SHARED_LIBS)
  target_compile_definitions(reliquary PUBLIC RELIQUARY_SHARED)
  # Exported classes have members from the standard library, which both sides instantiate.
  target_compile_options(reliquary PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/wd4251>)
endif()

if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  # Calls within the library are inlined or direct, as in a static build.
  target_compile_options(reliquary PRIVATE -fno-semantic-interposition)
  target_link_options(reliquary PRIVATE LINKER:-Bsymbolic-functions
                      LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
  set_property(TARGET reliquary APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()

# A project that has only C links with the C compiler, which leaves out C++'s own library.
if(NOT BUILD_SHARED_LIBS)
  set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+|^m$")
  list(TRANSFORM cxx_runtime REPLACE "^(.+)$" "$<$<LINK_LANGUAGE:C>:\\1>")
  target_link_libraries(reliquary INTERFACE ${cxx_runtime})
endif()
