# What the libraries are made of: the lists `with_game_lua` and `with_private_lua`, which the target lunette_objects
# builds. On ELF systems each is one object of machine code, and the code is optimised as a whole just once for both.

lunette_add_bindings(lunette_game_linkage bindings/lua/linkage_game.c)
lunette_add_bindings(lunette_private_linkage bindings/lua/linkage_private.c)
set(parts $<TARGET_OBJECTS:lunette_core> $<TARGET_OBJECTS:lunette_bindings>)
set(game_linkage $<TARGET_OBJECTS:lunette_game_linkage>)
set(private_linkage $<TARGET_OBJECTS:lunette_private_linkage>)

if(LUNETTE_PRIVATE_LUA)
  list(TRANSFORM LUNETTE_LUA_LIBRARIES REPLACE "^(.+)$" "${CMAKE_STATIC_LIBRARY_PREFIX}\\1${CMAKE_STATIC_LIBRARY_SUFFIX}"
    OUTPUT_VARIABLE names)
  list(FILTER names INCLUDE REGEX lua)
  find_library(LUNETTE_LUA_ARCHIVE NAMES ${names} HINTS ${LUNETTE_LUA_LIBRARY_DIRS} DOC "Lua 5.4 as a static library")
  if(NOT LUNETTE_LUA_ARCHIVE)
    message(FATAL_ERROR "Lunette's private Lua is a copy of a static Lua 5.4, and none was found. "
      "Name one in LUNETTE_LUA_ARCHIVE, or turn LUNETTE_PRIVATE_LUA off.")
  endif()
endif()

# The stages call each other's small functions for every view. GCC stops inlining once the whole has grown by 40%,
# and would spend much of that on code that seldom runs.
function(lunette_guide_inlining)
  set(for_every_view access base label layout locale paint reactive style template view)
  set(seldom json menu mod model opengl storage vulkan xml)
  foreach(group for_every_view seldom)
    list(TRANSFORM ${group} REPLACE ".+" "core/\\0/*.c")
  endforeach()
  file(GLOB for_every_view ${for_every_view} bindings/lua/*.c)
  file(GLOB seldom ${seldom} bindings/host/*.c)
  set_source_files_properties(${for_every_view} PROPERTIES COMPILE_OPTIONS --param=max-inline-insns-auto=80)
  set_source_files_properties(${seldom} PROPERTIES COMPILE_OPTIONS -O2)
  set(options --param=inline-unit-growth=200)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # The string instructions that would clear or copy a struct take longer to start than a call takes in all.
    list(APPEND options -mstringop-strategy=libcall)
  endif()
  target_compile_options(lunette_core PRIVATE ${options})
  target_compile_options(lunette_bindings PRIVATE ${options})
endfunction()
# That adds 0.6 MB, for which the Windows package has no room below its 15 MB.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND LUNETTE_LTO AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT (WIN32 AND LUNETTE_PORTABLE))
  lunette_guide_inlining()
endif()

set(lto_merge_options -r -nostdlib -flto=auto -flinker-output=nolto-rel)

# The rest is for ELF. Elsewhere only a shared library can hide its Lua.
if(WIN32 OR APPLE)
  set(can_merge OFF)
  if(LUNETTE_PORTABLE AND LUNETTE_LTO AND CMAKE_BUILD_TYPE STREQUAL Release)
    # The DLL and the command share the result.
    target_compile_options(lunette_core PRIVATE -flto)
    target_compile_options(lunette_bindings PRIVATE -flto)
    set(merged ${PROJECT_BINARY_DIR}/merged.obj)
    add_custom_command(OUTPUT ${merged} COMMAND ${CMAKE_C_COMPILER} ${lto_merge_options} ${parts} -o ${merged}
      DEPENDS lunette_core lunette_bindings ${parts} COMMAND_EXPAND_LISTS VERBATIM)
    set(parts ${merged})
  endif()
  set(with_game_lua ${parts} ${game_linkage})
  set(with_private_lua ${parts} ${private_linkage})
  add_custom_target(lunette_objects)
  return()
endif()
set(can_merge ON)

if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
  set(merge ${CMAKE_C_COMPILER} ${flags} ${lto_merge_options})
  set(optimise $<IF:$<AND:$<BOOL:${LUNETTE_LTO}>,$<CONFIG:Release>>,-flto,-fno-lto>)
else()
  set(merge ${CMAKE_LINKER} -r)
  set(optimise -fno-lto)
endif()
target_compile_options(lunette_core PRIVATE ${optimise})
target_compile_options(lunette_bindings PRIVATE ${optimise})

set(folder ${PROJECT_BINARY_DIR}/objects/$<CONFIG>)
set(merged ${folder}/merged.o)
add_custom_command(OUTPUT ${merged}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
  COMMAND ${merge} ${parts} -o ${merged}
  # The optimiser makes globals of some static functions, whose names could be a game's too.
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=lun_* ${merged}
  DEPENDS lunette_core lunette_bindings ${parts} COMMAND_EXPAND_LISTS VERBATIM)

# The linkage is merged in, so that a linker never takes one library's with the code of another.
set(with_game_lua ${folder}/with_game_lua.o)
add_custom_command(OUTPUT ${with_game_lua}
  COMMAND ${merge} ${merged} ${game_linkage} -o ${with_game_lua}
  DEPENDS ${merged} lunette_game_linkage ${game_linkage} VERBATIM)

set(with_private_lua "")
if(LUNETTE_PRIVATE_LUA)
  # linkage_private.c says why these are renamed.
  set(streams stdin stdout stderr)
  list(TRANSFORM streams REPLACE "^(.+)$" "--redefine-sym=\\1=lun_lua_\\1")
  set(with_private_lua ${folder}/with_private_lua.o)
  add_custom_command(OUTPUT ${with_private_lua}
    # Left to chance, the place of Lua's loop among the cache lines changes a script's time by up to a tenth.
    COMMAND ${CMAKE_OBJCOPY} ${streams} --set-section-alignment .text=64 ${LUNETTE_LUA_ARCHIVE} ${folder}/lua.a
    COMMAND ${merge} ${merged} ${private_linkage} ${folder}/lua.a -o ${with_private_lua}
    # This leaves only what is declared with LUN_API.
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden --wildcard --keep-global-symbol=lun_* ${with_private_lua}
    DEPENDS ${merged} lunette_private_linkage ${private_linkage} ${LUNETTE_LUA_ARCHIVE} VERBATIM)
endif()

# Several libraries hold these files. Under make, each would run their rules at once if it did not wait for this.
add_custom_target(lunette_objects DEPENDS ${with_game_lua} ${with_private_lua})
