-- A log of 40 quests in German. One is ticked or cleared in each frame.
local ui = require("lunette")
local common = require("common")

local DEEDS = { "Finde das Maultier", "Überquere den Pass", "Öffne die Grabkammer", "Grüße die Fährfrau" }
local quests = ui.observable {}
for i = 1, 40 do
  table.insert(quests, { id = i, title = common.pick(DEEDS, i) .. " " .. i, done = i % 3 == 0, gold = i * 125 })
end

local function count_done()
  local done = 0
  for _, quest in ipairs(quests) do
    done = done + (quest.done and 1 or 0)
  end
  return done
end

local function row(quest)
  return ui.row { gap = 8, align = "center",
    ui.checkbox { text = ui.bind(quest, "title"), value = ui.bind(quest, "done"), grow = 1 },
    ui.text { text = ui.tr("gold", { count = quest.gold }), opacity = function() return quest.done and 0.5 or 1 end },
    ui.button { text = "×", spoken_label = "Aufgeben", on_click = function() end },
  }
end

local function view()
  return ui.column { style = "panel", width = 620, height = 900,
    ui.text { style = "heading", text = function() return "Aufgaben: " .. count_done() .. " von " .. #quests end },
    ui.scroll { grow = 1, basis = 0, ui.list { source = quests, key = "id", gap = 4, template = row } },
    ui.edit { placeholder = "Eine neue Aufgabe" },
  }
end

common.play {
  language = "de",
  open = function() return ui.push { view = view } end,
  step = function(frame)
    local quest = quests[frame * 7 % #quests + 1]
    quest.done = not quest.done
  end,
}
