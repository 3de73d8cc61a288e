-- 5,000 wrapped paragraphs, most of them out of sight, get a new width in every frame.
local ui = require("lunette")
local common = require("common")

local STORY = "The dragon guards ancient gold beneath a frozen mountain, and we need two more healers tonight. "

local book = ui.scroll { width = 600, height = 1000 }
for i = 1, 5000 do
  book:add(ui.text(i .. ". " .. STORY:rep(1 + i % 3)))
end
common.show(book, function(frame)
  book.width = 599 - frame % 200
end)
