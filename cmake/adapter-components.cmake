# Part of find_package(lunette): the components glfw, sdl2 and sdl3, which give the targets of those names.

include("${CMAKE_CURRENT_LIST_DIR}/adapters.cmake")

foreach(lunette_component glfw sdl2 sdl3)
  if(NOT lunette_component IN_LIST lunette_FIND_COMPONENTS)
    continue()
  endif()
  enable_language(C)
  lunette_add_adapter(${lunette_component} "${CMAKE_CURRENT_LIST_DIR}/sources")
  if(TARGET lunette::${lunette_component})
    set(lunette_${lunette_component}_FOUND TRUE)
  elseif(lunette_FIND_REQUIRED_${lunette_component})
    set(lunette_FOUND FALSE)
    set(lunette_NOT_FOUND_MESSAGE
      "The component ${lunette_component} needs that library. Make its target first, or add it to CMAKE_PREFIX_PATH.")
  endif()
endforeach()
