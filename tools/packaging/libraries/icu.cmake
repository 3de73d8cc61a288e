enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(switches U_STATIC_IMPLEMENTATION U_CHARSET_IS_UTF8=1 U_ENABLE_DYLOAD=0 UCONFIG_NO_CONVERSION=1 UCONFIG_NO_IDNA=1
  UCONFIG_NO_REGULAR_EXPRESSIONS=1 UCONFIG_NO_TRANSLITERATION=1 UCONFIG_NO_SERVICE=1 UCONFIG_NO_FILTERED_BREAK_ITERATION=1)
add_compile_definitions(${switches} U_ATTRIBUTE_DEPRECATED=)
# Twice as quick to compile as -O2, and smaller.
add_compile_options(-O1 -fno-exceptions)
include_directories(BEFORE ${SOURCE}/source/common ${SOURCE}/source/i18n)

library(icuuc source/common/*.cpp EXCEPT "ucnv.*|serv.*|usprep|uidna|uts46|punycode|ushape|ubiditransform|icuplug|localematcher")
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)

# Dates, time zones, transliteration, regular expressions and the detection of encodings are half of it.
set(unused ".*cal|.*calendar|astro|gregoimp|erarules|.*tz|tz.*|.*zone.*|z(rule|trans)|.*date.*|udat.*|dt.*|smpdtf.*|reldtfmt"
  "dayperiodrules|tmu.*|utmscale|.*trans.*|.*trn|rbt.*|cs(detect|match|r.*)|ucsdet|inputext|regex.*|re(match|pattrn)|uregexc?"
  "uspoof.*|scriptset|u?search|stsearch|alphaindex|u?region|gender|msgfmt|umsg|choicfmt|selfmt|windtfmt|wintzimpl|measfmt|currfmt|locdspnm")
list(JOIN unused "|" unused)
library(icui18n source/i18n/*.cpp EXCEPT "${unused}")
target_compile_definitions(icui18n PRIVATE U_I18N_IMPLEMENTATION)

headers(unicode source/common/unicode/*.h source/i18n/unicode/*.h)
pkg_config(icu-uc -DU_STATIC_IMPLEMENTATION "-licuuc -licudata -l:libstdc++.a -lm")
pkg_config(icu-i18n -DU_STATIC_IMPLEMENTATION "-licui18n -licuuc -licudata -l:libstdc++.a -lm")
