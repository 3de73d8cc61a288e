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

if(NOT TARGET lunette::dependencies)
  # core/text/versions.c checks the same versions, for the game's targets. FreeType 2.10 calls itself 23.0.17 here.
  set(LUNETTE_CORE_MODULES expat>=2.4.0 icu-uc jansson libjpeg libpng libwebp)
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

  # Loading ICU's shared i18n part costs a million instructions at every start, and its archive next to none. But a
  # system's archive is not fit for shared libraries.
  pkg_check_modules(LUNETTE_I18N REQUIRED IMPORTED_TARGET GLOBAL icu-i18n)
  find_library(LUNETTE_I18N_ARCHIVE libicui18n.a PATHS ${LUNETTE_I18N_LIBDIR} NO_DEFAULT_PATH)
  set(lunette_i18n PkgConfig::LUNETTE_I18N)
  if(LUNETTE_I18N_ARCHIVE AND LUNETTE_I18N_LINK_LIBRARIES MATCHES "libicui18n\\.so")
    add_library(lunette::i18n_archive INTERFACE IMPORTED GLOBAL)
    target_link_libraries(lunette::i18n_archive INTERFACE ${LUNETTE_I18N_ARCHIVE} PkgConfig::LUNETTE_CORE stdc++)
    set(lunette_i18n $<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,lunette::i18n_archive,${lunette_i18n}>)
  endif()
  list(APPEND LUNETTE_CORE_MODULES icu-i18n)

  add_library(lunette::dependencies INTERFACE IMPORTED GLOBAL)
  target_link_libraries(lunette::dependencies INTERFACE ${LUNETTE_HARFBUZZ_TARGET} ${LUNETTE_FREETYPE_TARGET}
    ${lunette_i18n} PkgConfig::LUNETTE_CORE Threads::Threads $<IF:$<PLATFORM_ID:Windows>,shell32,m> ${CMAKE_DL_LIBS})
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
