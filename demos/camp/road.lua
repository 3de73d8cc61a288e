-- A HUD: bars, skills with radial cooldowns, numbers that float away, and chat.
local ui = require("lunette")
local chat = require("chat")
local hero = require("hero")
local skills = require("skills")
local widgets = require("widgets")

local WOLF = 120
local BANTER = { "They are circling again.", "Keep the lantern up!", "Who packed six loaves and no rope?", "Left!" }

ui.theme { styles = { plate = { padding = 12, gap = 8, radius = 10, background = "#0b0e18d0" } } }

---@param title any
---@param value fun(): integer
---@param most integer
---@param color string
---@return ui.View
local function gauge(title, value, most, color)
  local function length()
    return { 0, value() / most }
  end
  local function numbers()
    return ("%d / %d"):format(value(), most)
  end
  local function layer(fill, delay)
    local timing = { "width", duration = 0.25, delay = delay }
    return ui.view { position = "absolute", height = "100%", width = length, background = fill, transition = timing }
  end
  return ui.column {
    gap = 6,
    grow = 1,
    ui.row { ui.text { text = title, weight = "bold", grow = 1 }, ui.text { text = numbers, color = "$muted" } },
    ui.view { height = 12, radius = 6, clip = true, background = "#000a", layer("#fffb", 0.4), layer(color, 0) },
  }
end

---@param plate ui.View
---@param amount integer
local function float(plate, amount)
  local number = plate:add(ui.text {
    text = ("%+d"):format(amount),
    position = "absolute",
    right = 24,
    top = "100%",
    font_size = 26,
    weight = "bold",
    color = amount > 0 and "$success" or "$danger",
    outline = 2,
  })
  number:animate {
    translate_y = 36,
    opacity = 0,
    duration = 1.1,
    easing = "ease_in",
    on_end = function()
      number:destroy()
    end,
  }
end

---@param self ui.Menu
---@param skill camp.Skill
local function use(self, skill)
  local shade, state, ida = self.root:find(skill.action):find("shade"), self.state, self.args.hero
  if shade.amount > 0 then
    return
  end
  shade.amount = 1
  shade:animate { amount = 0, duration = skill.cooldown, easing = "linear", clock = "game" }
  float(self.root:find(skill.heal and "hero" or "foe"), skill.heal or -skill.harm)
  hero.heal(ida.character, skill.heal or 0)
  state.wolf = state.wolf - (skill.harm or 0)
  if state.wolf <= 0 then
    state.wolf, ida.gold = WOLF, ida.gold + 8
    chat.say(state.lines, "Sella", "That one has run off. Here comes the next.")
  end
end

---@param self ui.Menu
---@param skill camp.Skill
---@return ui.View
local function skill_button(self, skill)
  local shade = ui.image {
    name = "shade",
    src = "art/white.png",
    tint = "#05070cc8",
    fill = "radial",
    reverse = true,
    amount = 0,
    position = "absolute",
    width = "100%",
    height = "100%",
    radius = 6,
  }
  local button = ui.button {
    name = skill.action,
    focusable = false,
    width = 68,
    height = 68,
    padding = 0,
    border_color = "$border",
    background = "$raised_hover",
    on_click = function()
      use(self, skill)
    end,
    widgets.icon(skill.icon, 48),
    shade,
  }
  return ui.column { gap = 6, align = "center", ui.tooltip(button, skill.label), ui.prompt(skill.action) }
end

---@param self ui.Menu
---@return ui.View
local function view(self)
  local ida, bar = self.args.hero, ui.row { style = "plate", position = "absolute", anchor = "bottom", bottom = 20 }
  for _, skill in ipairs(skills) do
    bar:add(skill_button(self, skill))
  end
  local function health()
    return ida.character.health
  end
  local function wolf()
    return self.state.wolf
  end
  local function act(event)
    for _, skill in ipairs(skills) do
      if event.action == skill.action then
        event:stop()
        use(self, skill)
      end
    end
    return event.action == "chat" and self.root:find("say"):focus()
  end
  local function plate(name, place, ...)
    local row =
      ui.row { name = name, style = "plate", position = "absolute", top = 20, width = 320, align = "center", ... }
    row.left, row.anchor = table.unpack(place)
    return row
  end
  return ui.view {
    style = "backdrop",
    focusable = true,
    on_action = act,
    plate(
      "hero",
      { 20 },
      widgets.icon("shield", 48),
      gauge(ui.bind(ida, "name"), health, ida.character.max_health, "#5fc27e")
    ),
    plate("foe", { "50%", "top" }, gauge("Grey wolf", wolf, WOLF, "#e5565e")),
    ui.column {
      name = "badges",
      style = "plate",
      position = "absolute",
      top = 20,
      right = 20,
      align = "end",
      widgets.purse(ida),
    },
    bar,
    chat.view(self.state.lines, ida),
    ui.prompt { action = "cancel", text = "Back to camp", position = "absolute", right = 24, bottom = 28 },
  }
end

return ui.menu {
  name = "road",
  exclusive = true,
  sample_args = { hero = hero.new() },
  state = {
    wolf = WOLF,
    turn = 0,
    lines = { { who = "Bram", text = "Wolves on the pass. Stay close." }, { who = "Sella", text = "I count three." } },
  },
  view = view,
  on_load = function(self)
    ui.every(2.5, function()
      local state = self.state
      state.turn = state.turn + 1
      hero.heal(self.args.hero.character, -3)
      float(self.root:find("hero"), -3)
      if state.turn % 3 == 0 then
        chat.say(
          state.lines,
          state.turn % 2 == 0 and "Sella" or "Bram",
          BANTER[state.turn // 3 % #BANTER + 1]
        )
      end
    end, { clock = "game" })
  end,
}
