enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(switches U_STATIC_IMPLEMENTATION U_CHARSET_IS_UTF8=1 U_ENABLE_DYLOAD=0 UCONFIG_NO_CONVERSION=1 UCONFIG_NO_IDNA=1
  UCONFIG_NO_REGULAR_EXPRESSIONS=1 UCONFIG_NO_TRANSLITERATION=1 UCONFIG_NO_SERVICE=1 UCONFIG_NO_FILTERED_BREAK_ITERATION=1)
add_compile_definitions(${switches} U_ATTRIBUTE_DEPRECATED=)
# Twice as quick to compile as -O2, and smaller.
add_compile_options(-O1 -fno-exceptions)
include_directories(BEFORE ${SOURCE}/source/common ${SOURCE}/source/i18n)

# What Lunette never reaches: encodings, domain names, transliteration, regular expressions, searching and the like.
set(unused "ucnv.*|.*_cnv|serv.*|usprep|uidna|uts46|punycode|ushape|ubiditransform|icuplug|localematcher|locdistance"
  "localeprioritylist|loclikelysubtags|lsr|normlzr|unorm|propsvec|ucat|usc_impl|uscript|util_props|pluralmap"
  "(any|brk|cpd|nor|nul|rem|u|z)trans|trans(lit|reg)|.*trn|rbt(_.*)?|funcrepl|name2uni|uni2name|quant|str(match|repl)|tridpars"
  "cs(detect|match|r.*)|ucsdet|inputext|regex.*|re(match|pattrn)|uregexc?|uspoof.*|scriptset|u?search|stsearch|alphaindex"
  "uregion|gender|measfmt|currfmt|tmu.*|dti(tv.*|ntrv)|udateintervalformat|vzone|zrule|scientificnumberformatter")
list(JOIN unused "|" unused)
library(icuuc source/common/*.cpp EXCEPT "${unused}")
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)
library(icui18n source/i18n/*.cpp EXCEPT "${unused}")
target_compile_definitions(icui18n PRIVATE U_I18N_IMPLEMENTATION)

# Reading these again for each of three hundred files would be half of the work.
foreach(target icuuc icui18n)
  target_precompile_headers(${target} PRIVATE <atomic> <cmath> <condition_variable> <cstdlib> <cstring> <mutex> <string> <utility>)
endforeach()

headers(unicode source/common/unicode/*.h source/i18n/unicode/*.h)
pkg_config(icu-uc -DU_STATIC_IMPLEMENTATION "-licuuc -licudata -l:libstdc++.a -lm")
pkg_config(icu-i18n -DU_STATIC_IMPLEMENTATION "-licui18n -licuuc -licudata -l:libstdc++.a -lm")
