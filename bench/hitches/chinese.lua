-- Every second, a page of 300 Chinese characters that have not been drawn before. One variant has an `outline`.
local ui = require("lunette")
local common = require("common")

local page = ui.text { text = "一", width = 600, outline = ui.data.variant == "outline" and { width = 1 } or nil }
common.show(page, function(frame)
  if frame % 60 ~= 0 then
    return
  end
  local characters = {}
  for i = 1, 300 do
    characters[i] = utf8.char(0x4e00 + frame * 5 + i)
  end
  page.text = table.concat(characters)
end)
