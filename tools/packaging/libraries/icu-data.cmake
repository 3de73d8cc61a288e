# ICU's data is 31 MB. This builds in what every game needs, and installs what Lunette can use of the rest.

# Those of Steam's store, with the other codes that ICU has for them.
set(languages ar bg cs da de el en es fi fr hu id in it ja ko ms nb nl nn no pl pt ro ru sv th tr uk vi zh)
list(JOIN languages "|" languages)

string(REGEX MATCH "^[0-9]+" major ${VERSION})
set(name icudt${major}l.dat)
set(whole ${SOURCE}/source/data/in/${name})
find_program(ICUPKG icupkg REQUIRED)
execute_process(COMMAND ${ICUPKG} --list ${whole} OUTPUT_VARIABLE items COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" items "${items}")

# trim(<folder> <regular expression>...) writes the items that match into <folder>/${name}.
function(trim folder)
  foreach(wanted ${ARGN})
    list(FILTER items EXCLUDE REGEX "^${wanted}$")
  endforeach()
  list(JOIN items "\n" unwanted)
  set(folder ${PROJECT_BINARY_DIR}/${folder})
  file(WRITE ${folder}/unwanted.txt "${unwanted}\n")
  execute_process(COMMAND ${ICUPKG} --ignore-deps --remove ${folder}/unwanted.txt ${whole} ${folder}/${name}
    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Each res_index stays whole, which is how core/locale/coverage.c knows what was left out.
set(for_all "(coll/|curr/)?(root|pool|res_index)\\.res" "coll/ucadata\\.icu" "curr/supplementalData\\.res" "nfkc.*"
  "u(emoji|layout)\\.icu" "(plural.*|likelySubtags|langInfo|metadata|keyTypeData|timezoneTypes|numberingSystems)\\.res"
  "brkitr/.*\\.(res|brk)" "brkitr/(thai|lao|khmer|burmese)dict\\.dict")
trim(built_in ${for_all} "(coll/|curr/)?(${languages})(_.*)?\\.res")
trim(all_languages ${for_all} "(coll/|curr/)?[a-z][a-z][a-z]?(_.*)?\\.res" "brkitr/.*")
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
