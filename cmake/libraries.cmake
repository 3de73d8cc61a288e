# The libraries that games link.
#
#   lunette::static, lunette::shared  hold a Lua of their own, whose symbols no one else sees
#   lunette::game_lua                 uses the game's Lua 5.4
#   lunette::lunette                  is the one that a game gets without choosing

set(library_version VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# lunette_add_library(<name> <kind and sources>...) adds lunette_<name> and lunette::<name>, and appends the first to
# `installed_libraries`.
function(lunette_add_library name)
  set(target lunette_${name})
  add_library(${target} ${ARGN})
  add_library(lunette::${name} ALIAS ${target})
  add_dependencies(${target} lunette_objects)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE C ${library_version})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE lunette::dependencies)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT LUNETTE_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  set(installed_libraries ${installed_libraries} ${target} PARENT_SCOPE)
endfunction()

add_library(lunette INTERFACE)
add_library(lunette::lunette ALIAS lunette)
set(installed_libraries lunette)

lunette_add_library(game_lua ${with_game_lua})
target_link_libraries(lunette_game_lua PUBLIC lunette::lua)
set(default_library lunette_game_lua)

if(LUNETTE_PRIVATE_LUA)
  lunette_add_library(shared SHARED ${with_private_lua})
  set_target_properties(lunette_shared PROPERTIES OUTPUT_NAME lunette)
  if(WIN32)
    set_target_properties(lunette_shared PROPERTIES PREFIX "")
  endif()
  target_compile_definitions(lunette_shared INTERFACE LUN_SHARED)
  set(default_library lunette_shared)
  if(can_merge)
    lunette_add_library(static STATIC ${with_private_lua})
    set_target_properties(lunette_static PROPERTIES OUTPUT_NAME lunette)
  else()
    target_link_libraries(lunette_shared PRIVATE ${LUNETTE_LUA_ARCHIVE})
  endif()
  if(can_merge AND NOT BUILD_SHARED_LIBS)
    set(default_library lunette_static)
  endif()
endif()
target_link_libraries(lunette INTERFACE ${default_library})
