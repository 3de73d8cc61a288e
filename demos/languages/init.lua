-- One menu in eight scripts. Choose a language on the left; the middle follows it in place.
local ui = require("lunette")
local specimens = require("specimens")

local LANGUAGES = {
  { tag = "en", name = "English", sample = "Five wizards jump quickly" },
  { tag = "ru", name = "Русский", sample = "Дорога на север закрыта" },
  { tag = "ar", name = "العربية", sample = "المستوى 12: سلام عليكم" },
  { tag = "he", name = "עברית", sample = "שלב 12: שלום עולם" },
  {
    tag = "hi",
    name = "हिन्दी",
    sample = "क्षत्रिय की यात्रा शुरू हुई",
  },
  { tag = "th", name = "ไทย", sample = "ยินดีต้อนรับผู้กล้า" },
  { tag = "zh", name = "中文", sample = "千里之行，始于足下。" },
  { tag = "ja", name = "日本語", sample = "今日は晴れです。" },
}

local TAGS = { gold = { color = "$accent", weight = "bold" } }

---@param language { tag: string, name: string, sample: string }
---@param state table
---@return any
local function language_button(language, state)
  return ui.button {
    name = language.tag,
    direction = "column",
    align = "stretch",
    text_align = "left",
    gap = 2,
    grow = 1,
    background = function()
      return ui.language() == language.tag and "#3d3a3a"
    end,
    on_click = function()
      ui.set_language(language.tag)
      state.typed = 0
    end,
    ui.text { language.name, font_size = 13, color = "$accent" },
    ui.text { language.sample, font_size = 18, max_lines = 1, overflow = "ellipsis" },
  }
end

---@param state table
---@return any
local function inn(state)
  return ui.column {
    style = "panel",
    width = 420,
    gap = 14,
    ui.text { name = "title", style = "heading", font_size = 30, text = ui.tr("title") },
    ui.text { name = "greeting", font_size = 19, ui.markup(ui.tr("greeting", state)) },
    ui.text {
      name = "tale",
      text = ui.tr("tale"),
      color = "$muted",
      line_height = 1.6,
      reveal = ui.bind(state, "typed"),
    },
    ui.text { name = "coins", font_size = 19, ui.markup(ui.tr("coins", state), nil, TAGS) },
    ui.button {
      name = "earn",
      style = "primary",
      text = ui.tr("more"),
      on_click = function()
        state.count = state.count + 1
      end,
    },
    ui.edit { name = "name", text = ui.bind(state, "name"), placeholder = ui.tr("field.name"), max_length = 20 },
    ui.edit {
      name = "diary",
      placeholder = ui.tr("field.diary"),
      multiline = true,
      grow = 1,
      basis = 0,
    },
  }
end

local page = ui.menu {
  name = "languages",
  exclusive = true,
  state = { name = "Ida 🦊", count = 3, typed = 1000 },
  view = function(self)
    local buttons = { width = 300, gap = 8 }
    for i, language in ipairs(LANGUAGES) do
      buttons[i] = language_button(language, self.state)
    end
    return ui.row {
      width = "100%",
      height = "100%",
      padding = 24,
      gap = 20,
      justify = "center",
      background = "$background",
      ui.column(buttons),
      inn(self.state),
      specimens(),
    }
  end,
  on_update = function(self, dt)
    self.state.typed = math.min(self.state.typed + 40 * dt, ui.length(ui.tr("tale"):get()))
  end,
}

-- Beside the built-in demo it is an entry of that. Alone, it opens at once.
ui.extend("camp:more", function(_, menu)
  table.insert(menu.items, 1, {
    text = "Eight scripts",
    on_select = function()
      ui.push(page)
    end,
  })
end)
if ui.depth() == 0 then
  ui.push(page)
end
