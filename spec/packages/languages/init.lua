-- Prints and shows what depends on ICU's data. A package must give what a build with all of ICU gives.
local ui = require("lunette")

local STEAM = "ar ar-SA bg cs da de el en es es-419 fi fr hu id it ja ko ms nb nl no"
  .. " pl pt pt-BR ro ru sv th tr uk vi zh-CN zh-HK zh-TW"
local WORDS = "z ö å aa ch cs h ı i y j ñ o ł m ș t đ ґ д ё й ά β أ ب ก เก 가 家 あ ア 亜 安 八 一"
local WITHOUT_SPACES = {
  "ภาษาไทยเขียนติดกันโดยไม่มีช่องว่างระหว่างคำ",
  "ພາສາລາວຂຽນຕິດກັນໂດຍບໍ່ມີຍະຫວ່າງລະຫວ່າງຄຳ",
  "ភាសាខ្មែរសរសេរជាប់គ្នាដោយគ្មានដកឃ្លារវាងពាក្យ",
  "မြန်မာစာကိုစကားလုံးများကြားတွင်နေရာလွတ်မပါဘဲရေးသည်",
  "日本語の文章は、単語の間に空白を入れずに書きます。",
}

ui.push(ui.menu {
  name = "breaks",
  view = function()
    local texts = { gap = 20 }
    for index, text in ipairs(WITHOUT_SPACES) do
      texts[index] = ui.text { text = text, width = 120 }
    end
    return ui.row(texts)
  end,
})

for language in STEAM:gmatch("%S+") do
  ui.set_language(language)
  local words = {}
  for word in WORDS:gmatch("%S+") do
    words[#words + 1] = word
  end
  table.sort(words, function(a, b)
    local order = ui.compare(a, b)
    return order < 0 or order == 0 and a < b
  end)
  print(language, ui.tr("amounts", { amount = -1234567.891 }):get(), table.concat(words, " "), ui.fold(WORDS))
  print(language, ui.tr("dates", { time = 1930831509, count = -1, names = { "a", "b", "i" } }):get())
end
