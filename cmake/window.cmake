# lunette::window: a window of Lunette's own.

if(LUNETTE_WINDOW)
  # It sees only the public headers, as a game's own window would.
  file(GLOB window_sources CONFIGURE_DEPENDS bindings/glfw/*.c)
  add_library(lunette_window ${window_sources})
  add_library(lunette::window ALIAS lunette_window)
  set_target_properties(lunette_window PROPERTIES EXPORT_NAME window INSTALL_RPATH $ORIGIN ${library_version})
  target_compile_definitions(lunette_window PRIVATE GLFW_INCLUDE_NONE)
  target_include_directories(lunette_window PRIVATE bindings)
  target_include_directories(lunette_window SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
  target_link_libraries(lunette_window PUBLIC lunette PkgConfig::LUNETTE_GLFW PRIVATE m)
endif()
