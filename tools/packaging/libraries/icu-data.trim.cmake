# Unpacks ICU's data into ${unpacked} as ${items}, without what Lunette never reads, and defines pack().

# Those of Steam's store, with the other codes that ICU has for them.
set(languages ar bg cs da de el en es fi fr hu id in it ja ko ms nb nl nn no pl pt ro ru sv th tr uk vi zh)
list(JOIN languages "|" languages)

string(REGEX MATCH "^[0-9]+" major ${VERSION})
set(name icudt${major}l.dat)
set(whole ${SOURCE}/source/data/in/${name})
# The result is the same for every platform, so they share it, beside their own folders.
file(SHA256 ${CMAKE_CURRENT_LIST_FILE} recipe)
file(SHA256 ${CMAKE_CURRENT_LIST_DIR}/icu-data.awk filter)
string(SHA256 key "${VERSION} ${recipe} ${filter}")
get_filename_component(unpacked ${PROJECT_BINARY_DIR}/../../icu-data-${key} ABSOLUTE)

macro(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endmacro()

run(icupkg --list ${whole} OUTPUT_VARIABLE listing)
string(REGEX MATCHALL "[^\n]+" items "${listing}")

set(any_language "([a-z][a-z][a-z]?(_[A-Z0-9].*)?|root)\\.res")

# A bundle such as zh_TW only names another, and derb prints that one in its place. So these are written anew.
# icupkg tells whom each names, by missing it in a package that has nothing else.
function(write_aliases folder)
  run(derb --to-stdout --sourcedir ${folder} res_index.res OUTPUT_VARIABLE index)
  string(REGEX MATCH "AliasLocales.*InstalledLocales" aliases "${index}")
  string(REGEX MATCHALL "[a-z][A-Za-z_]* *{ *\"\"" aliases "${aliases}")
  list(TRANSFORM aliases REPLACE " *{.*" "")
  file(GLOB pool RELATIVE ${folder} ${folder}/pool.res)
  foreach(alias ${aliases})
    file(WRITE ${folder}/alias.lst "${alias}.res ${pool}\n")
    execute_process(COMMAND icupkg --add alias.lst new alias.dat WORKING_DIRECTORY ${folder} ERROR_VARIABLE complaint)
    if(NOT complaint MATCHES "depends on missing item ([A-Za-z_]+)\\.res")
      message(FATAL_ERROR "icupkg did not say what ${alias} stands for: ${complaint}")
    endif()
    file(WRITE ${folder}/${alias}.txt "${alias}{\"%%ALIAS\"{\"${CMAKE_MATCH_1}\"}}\n")
  endforeach()
endfunction()

# trim(<folder> <regular expression>) rewrites the bundles there that match.
function(trim folder pattern)
  file(GLOB bundles RELATIVE ${folder} ${folder}/*.res)
  list(FILTER bundles INCLUDE REGEX "^${pattern}$")
  run(${CMAKE_COMMAND} -E env LC_ALL=C.UTF-8 derb --suppressAliases --to-stdout --sourcedir ${folder} ${bundles}
    COMMAND awk -v folder=${folder} -f ${CMAKE_CURRENT_LIST_DIR}/icu-data.awk)
  if(pattern STREQUAL any_language)
    write_aliases(${folder})
  endif()
  list(TRANSFORM bundles REPLACE "res$" txt OUTPUT_VARIABLE texts)
  run(genrb --quiet --encoding UTF-8 --sourcedir ${folder} --destdir ${folder} ${texts})
  # Both keys have the same length, and the same place in the order of keys.
  run(${CMAKE_COMMAND} -E env LC_ALL=C sed -i s/collationZ/collations/ ${bundles} WORKING_DIRECTORY ${folder})
endfunction()

if(NOT EXISTS ${unpacked}/finished)
  file(REMOVE_RECURSE ${unpacked})
  file(WRITE ${unpacked}/items.lst ${listing})
  run(icupkg --extract ${unpacked}/items.lst --destdir ${unpacked} ${whole})
  trim(${unpacked} "${any_language}")
  trim(${unpacked} "supplementalData\\.res")
  trim(${unpacked}/curr "${any_language}")
  trim(${unpacked}/coll "${any_language}")
  file(TOUCH ${unpacked}/finished)
endif()

# pack(<folder> <regular expression>...) puts the items that match into <folder>/${name}.
function(pack folder)
  set(folder ${PROJECT_BINARY_DIR}/${folder})
  foreach(pattern ${ARGN})
    set(matches ${items})
    list(FILTER matches INCLUDE REGEX "^${pattern}$")
    list(JOIN matches "\n" matches)
    file(APPEND ${folder}/items.lst "${matches}\n")
  endforeach()
  run(icupkg --ignore-deps --sourcedir ${unpacked} --add ${folder}/items.lst new ${folder}/${name})
endfunction()

# Each res_index stays whole, which is how core/locale/coverage.c knows what was left out. rbnf has the numerals that
# are not digits, such as Roman and Chinese ones.
set(for_all "(coll/|curr/)?(root|res_index)\\.res" "coll/ucadata\\.icu" "curr/supplementalData\\.res" "nfkc.*"
  "u(emoji|layout)\\.icu" "(plural.*|likelySubtags|langInfo|metadata|keyTypeData|timezoneTypes|numberingSystems)\\.res"
  "(supplementalData|dayPeriods|zoneinfo64|metaZones|windowsZones)\\.res"
  "rbnf/(root|res_index|ja|zh|zh_Hant)\\.res" "brkitr/.*\\.(res|brk)" "brkitr/(thai|lao|khmer|burmese)dict\\.dict")
