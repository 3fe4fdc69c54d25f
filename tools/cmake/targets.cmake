function(reliquary_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /we4062 /utf-8)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Werror=switch)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR "${RELIQUARY_WERROR}")
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${RELIQUARY_ASSERTIONS}>:RELIQUARY_ASSERTIONS>)
endfunction()

# Adds every source file below the given directories. Each directory is compiled as one unit, which takes
# a third of the time, so its files cannot reuse each other's private names. Looking for modules,
# of which there are none, would undo that.
function(reliquary_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RELIQUARY_UNITY} UNITY_BUILD_MODE GROUP
                                             CXX_SCAN_FOR_MODULES OFF)
  foreach(directory IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${directory}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH parent)
      cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      cmake_path(NORMAL_PATH parent)
      string(MAKE_C_IDENTIFIER ${parent} group)
      set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${group})
    endforeach()
  endforeach()
endfunction()

# Writes a text file as a list of bytes to `<name>.inc`, for an array's initializer to include.
function(reliquary_embed target name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc CONTENT "@bytes@\n" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
