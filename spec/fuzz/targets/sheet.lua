local mutate = require("spec.fuzz.mutate")

local WORDS = mutate.words(
  [[, ,, ; | " "" "," key en ru RU pt_BR (ru) ( ) Id Comment # sep=; a a_one a_other b.c {{count}} $t(a) <b>]],
  { "\n", "\r\n", "\t", "\u{A0}", "\xff\xfe", "\xfe\xff" }
)

return {
  runs = 300,
  seeds = {
    'key,en,ru,Comment\na_one,A coin,"{{count}} ""монета"",\nда",x\na_other,Coins,$t(b.c)\nb.c,<b>{{name}}</b>,\n',
    '\u{FEFF}sep=;\r\nAll texts;;\r\n;Key;Id;Russian (ru)\r\n;c.0;7;"a;b"\r\n# a note\r\n;a;8;{{hero.name}}',
  },
  mutate = mutate.text(WORDS),
  run = require("spec.fuzz.translating")("locale/text.csv"),
}
