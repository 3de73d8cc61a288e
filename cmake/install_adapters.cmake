# Installs the adapters: their sources, which find_package compiles against the game's own SDL or GLFW, and for
# pkg-config a static library of each that was built here.

install(FILES cmake/adapters.cmake cmake/adapter-components.cmake DESTINATION ${package})
install(DIRECTORY bindings/adapter bindings/glfw bindings/sdl DESTINATION ${package}/sources)

set(adapters glfw sdl2 sdl3)
set(adapted_modules glfw3 sdl2 sdl3)
foreach(adapter module IN ZIP_LISTS adapters adapted_modules)
  if(TARGET lunette_${adapter})
    install(TARGETS lunette_${adapter})
    lunette_install_pc(lunette-${adapter} "lunette = ${PROJECT_VERSION}, ${module}" "-llunette_${adapter} -lm")
  endif()
endforeach()
