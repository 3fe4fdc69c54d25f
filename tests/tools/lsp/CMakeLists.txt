reliquary_test(lsp reliquary_tools reliquary_heap_meter)

find_program(RELIQUARY_NEOVIM nvim REQUIRED)
add_test(NAME neovim
         COMMAND ${RELIQUARY_NEOVIM} --headless --clean -n -c "luafile tests/tools/lsp/neovim.lua"
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(neovim PROPERTIES
  TIMEOUT 120
  ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}"
  ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:$<TARGET_FILE_DIR:reliquary_program>")
