local mutate = require("spec.fuzz.mutate")

local WORDS = mutate.words(
  [[msgid msgstr msgctxt msgid_plural msgstr[0] msgstr[3] [ ] " "" "a" \ \n \" \x \303 # #, #~ fuzzy
  Plural-Forms: plural= n % / * - + ? : ( ) ! == != <= && || ; {{count}} $t(a) <b>]],
  { "\n", '"\n"', "\xff\xfe", "\xfe\xff" }
)

return {
  runs = 300,
  seeds = {
    [[
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n"

msgid "a"
msgid_plural "{{count}} of a"
msgstr[0] "{{count}} монета"
msgstr[1] "{{count, number}} монеты"
msgstr[2] "$t(b.c)"
]],
    '#, fuzzy\nmsgid "c.0" msgstr "x"\nmsgctxt "her"\nmsgid "a"\nmsgstr ""\n"<b>\\"{{name}}\\"</b>\\n"\n#~ msgid "b"\n',
  },
  mutate = mutate.text(WORDS),
  run = require("spec.fuzz.translating")("locale/ru.po"),
}
