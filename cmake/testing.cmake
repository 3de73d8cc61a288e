# lunette::testing: lunette.testing and the spec runner, which a game does not link. It calls functions behind the
# public API and runs in the program's own Lua state, so it holds all of lunette::game_lua and is linked in its place.

lunette_embed(${PROJECT_BINARY_DIR}/testing_files.c lun_testing_files ${testing_scripts})
lunette_add_bindings(lunette_screens bindings/testing/*.c)
target_sources(lunette_screens PRIVATE ${PROJECT_BINARY_DIR}/testing_files.c)

lunette_add_library(testing STATIC ${with_game_lua} $<TARGET_OBJECTS:lunette_screens>)
target_link_libraries(lunette_testing PUBLIC lunette::lua)
