# What is built into the binaries: fonts, the default theme, shaders and the Lua modules.

if(CMAKE_CROSSCOMPILING)
  find_program(LUNETTE_BUILD_COMPILER NAMES cc gcc clang NO_CMAKE_FIND_ROOT_PATH REQUIRED DOC "Makes programs for this machine")
  set(LUNETTE_EMBED ${PROJECT_BINARY_DIR}/embed CACHE INTERNAL "")
  add_custom_command(OUTPUT ${LUNETTE_EMBED}
    COMMAND ${LUNETTE_BUILD_COMPILER} -O2 ${CMAKE_CURRENT_LIST_DIR}/embed.c -o ${LUNETTE_EMBED}
    DEPENDS ${CMAKE_CURRENT_LIST_DIR}/embed.c VERBATIM)
  add_custom_target(lunette_embed DEPENDS ${LUNETTE_EMBED})
else()
  add_executable(lunette_embed cmake/embed.c)
  set(LUNETTE_EMBED lunette_embed CACHE INTERNAL "")
endif()

# lunette_embed(<output> <symbol> <name>=<file>...)
function(lunette_embed output symbol)
  list(TRANSFORM ARGN REPLACE "^[^=]*=" "" OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT ${output} COMMAND ${LUNETTE_EMBED} ${output} ${symbol} ${ARGN}
    DEPENDS lunette_embed ${LUNETTE_EMBED} ${files} VERBATIM)
endfunction()

# Sets <variable> to <name>=<file> for each file under <folder> that matches <pattern>.
function(lunette_name_files variable folder pattern)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
  list(TRANSFORM names REPLACE "^(.+)$" "\\1=${folder}/\\1")
  set(${variable} ${names} PARENT_SCOPE)
endfunction()

set(LUNETTE_SHADER_INCLUDE_DIR ${PROJECT_SOURCE_DIR}/include CACHE INTERNAL "Holds lunette/pipeline.glsl")

# lunette_compile_shader(<variable> <source> [NAME <name>] [DEFINE <macro>]) appends <name>.spv=<file> to <variable>.
function(lunette_compile_shader variable source)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "NAME;DEFINE" "")
  cmake_path(GET source FILENAME name)
  if(given_NAME)
    set(name ${given_NAME})
  endif()
  list(TRANSFORM given_DEFINE PREPEND -D)
  set(binary ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  add_custom_command(OUTPUT ${binary}
    COMMAND ${LUNETTE_GLSLANG} --quiet --target-env vulkan1.0 -I${LUNETTE_SHADER_INCLUDE_DIR} ${source} -o ${binary}
      ${given_DEFINE} --depfile ${binary}.d
    DEPENDS ${source} DEPFILE ${binary}.d VERBATIM)
  set(${variable} ${${variable}} ${name}.spv=${binary} PARENT_SCOPE)
endfunction()

set(font_folders /usr/share/fonts/truetype/dejavu /usr/share/fonts/dejavu-sans-fonts /usr/share/fonts/dejavu /usr/share/fonts/TTF)
find_file(LUNETTE_REGULAR_FONT DejaVuSans.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH DOC "The default font" REQUIRED)
find_file(LUNETTE_BOLD_FONT DejaVuSans-Bold.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH DOC "The default bold font" REQUIRED)
find_program(LUNETTE_GLSLANG glslangValidator REQUIRED)

set(assets ${PROJECT_SOURCE_DIR}/assets)
lunette_name_files(embedded ${PROJECT_SOURCE_DIR}/lua/lunette *.lua)
# Those of lunette.testing go into its own library.
set(testing_scripts ${embedded})
list(FILTER testing_scripts INCLUDE REGEX "^(testing[./]|spec_runner\\.)")
list(REMOVE_ITEM embedded ${testing_scripts})
lunette_name_files(themes ${assets}/themes *.json)
list(APPEND embedded regular.ttf=${LUNETTE_REGULAR_FONT} bold.ttf=${LUNETTE_BOLD_FONT} ${themes})
if(NOT EMSCRIPTEN)
  foreach(shader quad.vert quad.frag)
    lunette_compile_shader(embedded ${assets}/shaders/${shader})
    lunette_compile_shader(embedded ${assets}/shaders/${shader} NAME ${shader}.sdl DEFINE LUN_FOR_SDL_GPU)
  endforeach()
endif()

# Appends <shader>.<language>=<file> to `embedded` for each shader.
function(lunette_translate_shaders language)
  find_program(LUNETTE_SPIRV_CROSS spirv-cross REQUIRED)
  file(GLOB_RECURSE includes ${LUNETTE_SHADER_INCLUDE_DIR}/*.glsl ${LUNETTE_SHADER_INCLUDE_DIR}/lunette/shaders/*.h)
  set(script ${PROJECT_SOURCE_DIR}/cmake/translate_shader.cmake)
  foreach(shader ${ARGN})
    set(output ${PROJECT_BINARY_DIR}/${shader}.${language})
    add_custom_command(OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DGLSLANG=${LUNETTE_GLSLANG} -DSPIRV_CROSS=${LUNETTE_SPIRV_CROSS} -DLANGUAGE=${language}
        -DINCLUDES=${LUNETTE_SHADER_INCLUDE_DIR} -DSOURCE=${assets}/shaders/${shader} -DOUTPUT=${output} -P ${script}
      DEPENDS ${assets}/shaders/${shader} ${includes} ${script} VERBATIM)
    list(APPEND embedded ${shader}.${language}=${output})
  endforeach()
  set(embedded ${embedded} PARENT_SCOPE)
endfunction()

if(EMSCRIPTEN)
  lunette_translate_shaders(essl quad.vert quad.frag pipeline.frag)
elseif(LUNETTE_OPENGL OR LUNETTE_ALL_SHADERS)
  lunette_translate_shaders(glsl quad.vert quad.frag pipeline.frag)
  lunette_translate_shaders(essl quad.vert quad.frag pipeline.frag)
endif()
if(LUNETTE_ALL_SHADERS AND NOT EMSCRIPTEN)
  lunette_translate_shaders(hlsl quad.vert quad.frag)
  lunette_translate_shaders(msl quad.vert quad.frag)
endif()
lunette_embed(${PROJECT_BINARY_DIR}/embedded_files.c lun_embedded_files ${embedded})
