-- Opens a journal of 300 wrapped paragraphs, no two alike, most of which are out of sight.
local ui = require("lunette")
local screens = require("screens")

local STORY = "the dragon guards ancient gold beneath a frozen mountain, and we need two more healers tonight."

local words, paragraphs = {}, {}
for word in STORY:gmatch("%S+") do
  words[#words + 1] = word
end
math.randomseed(1)
for i = 1, 300 do
  local chosen = {}
  for k = 1, 50 do
    chosen[k] = words[math.random(#words)]
  end
  paragraphs[i] = table.concat(chosen, " ")
end

screens.cycle(function()
  local journal = { width = 600, height = 1000, gap = 8 }
  for i, text in ipairs(paragraphs) do
    journal[i] = ui.text(text)
  end
  return ui.scroll(journal)
end)
