-- A ui.tree of 100 regions with 50 places each in Greek, beside a page in a ui.split. Ten regions are open. The pad
-- opens and closes one in every tenth frame, and walks in the others. In the variant `drag`, the mouse moves
-- the divider.
local ui = require("lunette")
local common = require("common")

local REGIONS = { "Βόρειο δάσος", "Έρημος", "Παλιό λιμάνι" }
local PLACES = { "Σπηλιά", "Πύργος", "Γέφυρα", "Ναός" }
local STORY = ("Οι ταξιδιώτες λένε ότι κανείς δεν γύρισε από εκεί μετά τη δύση του ήλιου. "):rep(12)
local WALK = { "right", "down", "down", "down", "down", "down", "left", "left", "down", "up" }
local regions, open = {}, {}
for i = 1, 100 do
  regions[i] = { id = i, text = common.pick(REGIONS, i) .. " " .. i, children = {} }
  for k = 1, 50 do
    regions[i].children[k] = { id = i * 1000 + k, text = common.pick(PLACES, k) .. " " .. k }
  end
  open[#open + 1] = i % 10 == 0 and i or nil
end
local chosen = ui.state(1)

local function view()
  return ui.split { style = { "panel", "split" }, width = 1100, height = 900, value = 0.3,
    ui.tree { source = regions, key = "id", value = chosen, open = open },
    ui.column { gap = 12, padding = 12,
      ui.text { style = "heading", text = function() return "Σελίδα " .. chosen:get() end },
      ui.text(STORY),
    },
  }
end

local grip_x, grip_y
common.play {
  language = "el",
  font = "Noto Sans",
  open = function() return ui.push { view = view } end,
  step = function(frame, menu)
    if ui.data.variant ~= "drag" then
      common.input("action", common.pick(WALK, frame), 1)
    elseif frame == 0 then
      grip_x, grip_y = common.middle(menu.root:children()[2])
      common.input("down", grip_x, grip_y)
    else
      common.input("move", grip_x + math.abs(frame % 60 - 30) * 5, grip_y)
    end
  end,
}
