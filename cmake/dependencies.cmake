# What a program that links Lunette statically links too: lunette::dependencies, and lunette::lua where it shares
# Lua with Lunette. An installed Lunette runs this again, in that program's build.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

# lunette_choose_target(<variable> <usual name>...) leaves the game's choice in <variable>, or else the first of the
# names that is a target already. Two copies of such a library in one program would clash.
function(lunette_choose_target variable)
  if(${variable} AND NOT TARGET ${${variable}})
    message(FATAL_ERROR "${variable} is ${${variable}}, which is not a target. Define it before adding Lunette.")
  endif()
  foreach(name ${${variable}} ${ARGN})
    if(TARGET ${name})
      set(${variable} ${name} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()
lunette_choose_target(LUNETTE_FREETYPE_TARGET Freetype::Freetype freetype)
lunette_choose_target(LUNETTE_HARFBUZZ_TARGET harfbuzz::harfbuzz harfbuzz)
# A target's name does not tell which Lua it is, so the game must choose.
lunette_choose_target(LUNETTE_LUA_TARGET)

option(LUNETTE_PREFER_ARCHIVES "Link some of the system's libraries into executables, which then start sooner" ON)

# lunette_find_module(<variable> <pkg-config module> <library> <what its archive needs>...) sets <variable> to what
# to link, and appends the module to LUNETTE_CORE_MODULES. Each shared library costs about 0.1 ms at every start, and
# an archive next to nothing. But a system's archive is not fit for shared libraries.
function(lunette_find_module variable module library)
  string(TOUPPER LUNETTE_${library} prefix)
  pkg_check_modules(${prefix} REQUIRED IMPORTED_TARGET GLOBAL ${module})
  find_library(${prefix}_ARCHIVE lib${library}.a PATHS ${${prefix}_LIBDIR} NO_DEFAULT_PATH)
  set(choice PkgConfig::${prefix})
  if(LUNETTE_PREFER_ARCHIVES AND ${prefix}_ARCHIVE AND ${prefix}_LINK_LIBRARIES MATCHES "lib${library}\\.so")
    set(archive lunette::${library}_archive)
    add_library(${archive} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${archive} INTERFACE ${${prefix}_INCLUDE_DIRS})
    target_link_libraries(${archive} INTERFACE ${${prefix}_ARCHIVE} ${ARGN})
    set(is_executable $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
    set(follows_system $<BOOL:$<TARGET_PROPERTY:LUNETTE_FOLLOWS_SYSTEM>>)
    set(choice $<IF:$<AND:${is_executable},$<NOT:${follows_system}>>,${archive},${choice}>)
  endif()
  set(${variable} ${choice} PARENT_SCOPE)
  set(LUNETTE_CORE_MODULES ${LUNETTE_CORE_MODULES} ${module} PARENT_SCOPE)
endfunction()

if(NOT TARGET lunette::dependencies)
  # core/text/versions.c checks the same versions, for the game's targets. FreeType 2.10 calls itself 23.0.17 here.
  set(LUNETTE_CORE_MODULES icu-uc libpng)
  if(NOT LUNETTE_FREETYPE_TARGET)
    list(APPEND LUNETTE_CORE_MODULES freetype2>=23.0.17)
  endif()
  if(NOT LUNETTE_HARFBUZZ_TARGET)
    list(APPEND LUNETTE_CORE_MODULES harfbuzz>=4.0.0)
  endif()
  if(NOT LUNETTE_LIBZIP_SONAME)
    list(APPEND LUNETTE_CORE_MODULES libzip)
  endif()
  pkg_check_modules(LUNETTE_CORE REQUIRED IMPORTED_TARGET GLOBAL ${LUNETTE_CORE_MODULES})

  lunette_find_module(lunette_i18n icu-i18n icui18n PkgConfig::LUNETTE_CORE stdc++)
  lunette_find_module(lunette_expat expat>=2.4.0 expat)
  lunette_find_module(lunette_jansson jansson jansson)
  lunette_find_module(lunette_jpeg libjpeg jpeg)
  lunette_find_module(lunette_webp libwebp webp Threads::Threads m)

  add_library(lunette::dependencies INTERFACE IMPORTED GLOBAL)
  target_link_libraries(lunette::dependencies INTERFACE ${LUNETTE_HARFBUZZ_TARGET} ${LUNETTE_FREETYPE_TARGET}
    ${lunette_i18n} ${lunette_expat} ${lunette_jansson} ${lunette_jpeg} ${lunette_webp} PkgConfig::LUNETTE_CORE
    Threads::Threads $<IF:$<PLATFORM_ID:Windows>,shell32,m> ${CMAKE_DL_LIBS})
endif()

if(LUNETTE_NEEDS_LUA AND NOT TARGET lunette::lua)
  add_library(lunette::lua INTERFACE IMPORTED GLOBAL)
  if(LUNETTE_LUA_TARGET)
    target_link_libraries(lunette::lua INTERFACE ${LUNETTE_LUA_TARGET})
  else()
    pkg_search_module(LUNETTE_LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4 lua-5.4 lua54 lua=5.4)
    target_link_libraries(lunette::lua INTERFACE PkgConfig::LUNETTE_LUA)
  endif()
endif()

if(LUNETTE_WINDOW)
  pkg_check_modules(LUNETTE_GLFW REQUIRED IMPORTED_TARGET GLOBAL glfw3)
endif()
