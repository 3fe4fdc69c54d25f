if(RELIQUARY_INSTALL)
  add_test(NAME game COMMAND bash tests/tools/game/play.sh ${PROJECT_BINARY_DIR}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(game PROPERTIES RESOURCE_LOCK install)
endif()
