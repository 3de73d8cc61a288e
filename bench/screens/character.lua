-- Two forms of one model in Hindi: one shows it, and the other edits it. Three fields change in each frame.
local ui = require("lunette")
local common = require("common")

local VIRTUES = { "शक्ति", "चपलता", "बुद्धि", "सहनशक्ति", "भाग्य", "आकर्षण" }
local Weapon = ui.model("Weapon", {
  ui.field.string("name", { label = "नाम", default = "तलवार" }),
  ui.field.number("power", { label = "क्षति", default = 1.5 }),
})
local fields = {
  ui.field.string("name", { label = "नाम", default = "अर्जुन" }),
  ui.field.enum("class", { "योद्धा", "जादूगर", "चोर" }, { label = "वर्ग" }),
  ui.field.integer("rank", { label = "पद", min = 0, max = 5, view = "stars" }),
  ui.field.integer("health", { label = "स्वास्थ्य", min = 0, max = 500, view = "bar" }),
  ui.field.boolean("rested", { label = "विश्राम" }),
  ui.field.model("weapon", Weapon, { label = "हथियार" }),
}
for i, virtue in ipairs(VIRTUES) do
  table.insert(fields, ui.field.integer("virtue" .. i, { label = virtue, min = 0, max = 99, bonus = true }))
end
local hero = ui.model("Hero", fields)()

local function view()
  return ui.row { gap = 16,
    ui.form(hero, { style = "panel", width = 420 }),
    ui.form(hero, { style = "panel", width = 520, edit = true }),
  }
end

common.play {
  language = "hi",
  font = "Noto Sans Devanagari",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    hero.health, hero.rank = frame * 7 % 501, frame // 10 % 6
    hero["virtue" .. frame % #VIRTUES + 1].bonus = frame % 7
  end,
}
