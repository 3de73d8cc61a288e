# ICU's data is 31 MB. This builds in what every game needs, and installs what Lunette can use of the rest.

include(${CMAKE_CURRENT_LIST_DIR}/icu-data.trim.cmake)

pack(built_in ${for_all} "(coll/|curr/)?(${languages})(_.*)?\\.res")
pack(all_languages ${for_all} "(coll/|curr/)?${any_language}" "brkitr/.*")
install(FILES ${PROJECT_BINARY_DIR}/all_languages/${name} DESTINATION share/icu)

if(WIN32)
  set(section ".rdata,\\\"dr\\\"")
else()
  set(section .rodata)
endif()
file(WRITE ${PROJECT_BINARY_DIR}/data.c "__asm__(\".section ${section}\\n.balign 16\\n.globl icudt${major}_dat\\n"
  "icudt${major}_dat:\\n.incbin \\\"${PROJECT_BINARY_DIR}/built_in/${name}\\\"\\n.text\");\n")
add_library(icudata STATIC ${PROJECT_BINARY_DIR}/data.c)
# A compiler cache would not see the data change.
set_target_properties(icudata PROPERTIES C_COMPILER_LAUNCHER "")
install(TARGETS icudata)
