-- The party's chat. What a player types is shown as it is, never as markup.
local ui = require("lunette")

local MOST_LINES = 200
local COLORS = { Bram = "#83c3ff", Sella = "#d5a8ff" }

ui.action("chat", { label = "Chat", keys = "t" })

local chat = {}

---@param lines any
---@param who string
---@param text string
function chat.say(lines, who, text)
  ui.insert(lines, { who = who, text = text })
  if #lines > MOST_LINES then
    ui.remove(lines, 1)
  end
end

---@param lines any
---@param ida any
---@return ui.View
function chat.view(lines, ida)
  local function line(item)
    local name = ui.span { item.who, isolate = true, weight = "bold", color = COLORS[item.who] or "$accent" }
    return ui.text { name, "  ", ui.span { item.text, isolate = true } }
  end
  local function send(event)
    if event.text:find("%S") then
      chat.say(lines, ida.name, event.text)
    end
    event.view.text = ""
    ui.top().root:focus()
  end
  local function leave(event)
    if event.action == "cancel" then
      event:stop()
      ui.top().root:focus()
    end
  end
  return ui.column {
    style = "plate",
    position = "absolute",
    left = 20,
    bottom = 20,
    width = 360,
    font_size = 14,
    ui.virtual_list { name = "log", source = lines, height = 132, gap = 4, stick_to_end = true, template = line },
    ui.row {
      gap = 8,
      ui.prompt("chat"),
      ui.edit {
        name = "say",
        grow = 1,
        padding = { 4, 8 },
        placeholder = "Say something",
        on_submit = send,
        on_action = leave,
      },
    },
  }
end

return chat
