# Lints and type checks for the project's Lua and JavaScript.
find_program(RELIQUARY_LUACHECK luacheck REQUIRED)
set(npm_programs ${PROJECT_SOURCE_DIR}/tools/vscode/node_modules/.bin)

add_test(NAME luacheck COMMAND ${RELIQUARY_LUACHECK} tests/tools/lsp --std luajit --globals vim
                               --max-line-length 100 --no-color)
add_test(NAME eslint COMMAND ${npm_programs}/eslint -c tools/vscode/eslint.config.mjs tools)
add_test(NAME tsc COMMAND ${npm_programs}/tsc -p tools/vscode)
set_tests_properties(luacheck eslint tsc PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
