local mutate = require("spec.fuzz.mutate")

local KEYS = mutate.words("a b c a_one a_few a_other a_zero a_ordinal_other a_her b.c 0 .")
local STRINGS = mutate.words(
  [[{{ }} {{count}} {{name}} {{hero.name}} {{hero}} {{- , : ; ( ) number currency(EUR) $t( $t(a) $t(b.c)
  (minimumFractionDigits: maximumFractionDigits: {\"count\": \"context\": \"ordinal\": { } spec: <b> </b> \n \u0000
  datetime relativetime list {{party,list}} {{day,datetime}} dateStyle: timeStyle: month: hour: hour12: timeZone: type:
  style: numeric: long short narrow full numeric 2-digit auto unit true UTC hours]]
)

return {
  runs = 300,
  seeds = {
    [[{"a_one":"{{count}} coin","a_other":"{{count, number(minimumFractionDigits: 1)}} coins",
      "b":{"c":"<b>{{name}}</b>"},"c":["x"]}]],
    [[{"a":"$t(b.c, {\"count\": {{count}}, \"context\": \"her\"}) שלום {{hero.name}}","a_ordinal_other":"{{count}}th",
      "b":{"c":"{{count, currency(EUR)}}","c_her_few":"$t(c.0)"},"c":["{{- name}}",""]}]],
    [[{"a":"{{day, datetime(weekday: long; hour: 2-digit; hour12: true)}} {{party, list(type: disjunction)}}",
      "b":{"c":"{{time, datetime(dateStyle: full; timeStyle: short)}}"},"c":["{{time, relativetime(hours)}}"]}]],
  },
  mutate = mutate.json(KEYS, STRINGS, { '{"c":"$t(a)"}', '["$t(c.0)"]' }),
  run = require("spec.fuzz.translating")("locale/ru.json"),
}
