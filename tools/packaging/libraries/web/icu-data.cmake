# As for the other platforms, but the largest items are not built in. Those, and the other languages, are installed as
# single files, which a page fetches when ICU asks for one.
include(${PROJECT_SOURCE_DIR}/icu-data.trim.cmake)

# select(<variable> <regular expression>...) gives the items that match.
function(select variable)
  foreach(pattern ${ARGN})
    set(matches ${items})
    list(FILTER matches INCLUDE REGEX "^${pattern}$")
    list(APPEND selected ${matches})
  endforeach()
  set(${variable} ${selected} PARENT_SCOPE)
endfunction()

select(fetched ${for_all} "(coll/|curr/)?${any_language}")
list(FILTER items EXCLUDE REGEX "^(coll/(ja|ko|zh)\\.res|brkitr/(thai|lao|khmer|burmese)dict\\.dict)$")
select(built_in ${for_all} "(coll/|curr/)?(${languages})(_.*)?\\.res")
pack(built_in ${for_all} "(coll/|curr/)?(${languages})(_.*)?\\.res")
list(REMOVE_ITEM fetched ${built_in})
list(REMOVE_DUPLICATES fetched)

set(folder icu/icudt${major}l)
foreach(item ${fetched})
  cmake_path(GET item PARENT_PATH parent)
  install(FILES ${unpacked}/${item} DESTINATION share/lunette-data/${folder}/${parent})
endforeach()

# The list spares the page from asking for files that do not exist.
list(TRANSFORM fetched REPLACE ".+" "  \"${folder}/\\0\",\n")
list(JOIN fetched "" fetched)
file(READ ${PROJECT_BINARY_DIR}/built_in/${name} bytes HEX)
string(REGEX REPLACE ".." "\\\\x\\0" bytes ${bytes})
file(WRITE ${PROJECT_BINARY_DIR}/data.c "const char *const lun_fetched_icu_files[] = {\n${fetched}  0};\n"
  "_Alignas(16) const char icudt${major}_dat[] = \"${bytes}\";\n")
add_library(icudata STATIC ${PROJECT_BINARY_DIR}/data.c)
install(TARGETS icudata)
