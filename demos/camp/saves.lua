-- Three save slots.
local ui = require("lunette")
local hero = require("hero")
local widgets = require("widgets")

---@param menu ui.Menu
---@param number integer
---@return ui.View
local function slot(menu, number)
  local ida, file, saved = menu.args.hero, "slot" .. number, hero.new()
  local found, problem = ui.restore(file, saved)
  local status = ui.state(found and "saved" or problem and "damaged" or "empty")
  local function summary()
    local words = { empty = "Nothing is written here.", damaged = "This one cannot be read." }
    return words[status:get()] or ("%s, night %d, %d gold"):format(saved.name, saved.night, saved.gold)
  end
  local function save()
    local question = { title = ("Replace slot %d?"):format(number), text = summary(), buttons = { "Replace", "Keep" } }
    if status:get() == "empty" or ui.await(ui.dialog(question)) == "Replace" then
      local ok, message = ui.save(file, ida)
      status:set(ok and ui.restore(file, saved) and "saved" or status:get())
      ui.toast(message or "Saved.")
    end
  end
  local function load()
    local ok, message = ui.restore(file, ida)
    ui.toast(message or ("Welcome back, %s."):format(ida.name))
    return ok and menu:close()
  end
  local function is_blank()
    return status:get() ~= "saved"
  end
  local icon = widgets.icon("scroll", 48)
  icon.opacity = function()
    return is_blank() and 0.25 or 1
  end
  return ui.row {
    name = file,
    style = "well",
    padding = 14,
    gap = 12,
    align = "center",
    icon,
    ui.column {
      grow = 1,
      gap = 4,
      ui.text { text = "Slot " .. number, weight = "bold" },
      ui.text { name = "summary", text = summary, color = "$muted" },
    },
    ui.button {
      name = "save",
      text = "Save",
      on_click = function()
        ui.task(save)
      end,
    },
    ui.button { name = "load", text = "Load", disabled = is_blank, on_click = load },
  }
end

return ui.menu {
  name = "saves",
  sample_args = { hero = hero.new() },
  view = function(self)
    local slots = ui.column { gap = 10, slot(self, 1), slot(self, 2), slot(self, 3) }
    return widgets.dialog(self, { title = "Saves", width = 640, slots })
  end,
}
