-- ui.settings_menu: the settings pages of every mod. Each page is built by its own mod, and only shown here.
local base = require("lunette.controls.base")
local native = require("lunette.native")
local options = require("lunette.options")
local ui = require("lunette")

-- A few pages are tabs along the top, more are a list at the side, and many get a search.
local MOST_TABS, MOST_WITHOUT_SEARCH = 4, 10
local PAGE_STEP = 8
local SHORT_TITLE = 12
local WORDS = {
  title = "Settings",
  back = "Back",
  search = "Search",
  empty = "There is nothing to set.",
  no_match = "No page has that name.",
  failed = "This page could not be shown.",
}
local OPTIONS = { title = "any", back = "any", search = "any", empty = "any", no_match = "any", failed = "any" }

---@class lunette.ListedPage
---@field key string "mod:name"
---@field mod string
---@field name string
---@field title string
---@field number integer
---@field is_games boolean
---@field order string

---@param digits string
---@return string padded so that "mod 2" sorts before "mod 10"
local function padded(digits)
  return ("0"):rep(10 - #digits) .. digits
end

---@return lunette.ListedPage[] pages by their keys, except that a list ends with strangers' pages by title
local function all_pages()
  local pages, seen = {}, {}
  for _, page in ipairs(native.settings_pages()) do
    page.key = page.mod .. ":" .. page.name
    -- While a mod reloads, it has the page twice.
    if not seen[page.key] then
      seen[page.key] = true
      pages[#pages + 1] = page
    end
  end
  for _, page in ipairs(pages) do
    local is_by_key = page.is_games or #pages <= MOST_TABS
    local order = is_by_key and "a" .. page.key or "b" .. page.title:lower() .. " " .. page.key
    page.order = order:gsub("%d+", padded):gsub("%c", " ")
  end
  table.sort(pages, function(a, b)
    return a.order < b.order or a.order == b.order and a.number < b.number
  end)
  return pages
end

---@param pages lunette.ListedPage[]
---@param query string
---@return lunette.ListedPage[]
local function matching(pages, query)
  local found = {}
  for _, page in ipairs(pages) do
    if (page.title .. " " .. page.mod):lower():find(query:lower(), 1, true) then
      found[#found + 1] = page
    end
  end
  return found
end

---@class lunette.SettingsMenu
---@field words table<string, any>
---@field query any state: what is searched for
---@field chosen any state: the key of the page that the player last chose
---@field pages any computed: all pages
---@field found any computed: those that are listed
---@field current any computed: the one that shows
---@field current_key any computed
---@field has_side_list any computed
---@field has_search any computed
---@field list any
---@field search any
---@field holder any
---@field page_box any
---@field shown_number? integer
---@field failed any a label that turns those words into a string
local Menu = {}
Menu.__index = Menu

---@param words table<string, any>
---@return lunette.SettingsMenu
local function new_menu(words)
  local self = setmetatable({ words = words, query = ui.state(""), chosen = ui.state() }, Menu)
  local changes = native.watch_settings_pages()
  self.pages = ui.computed(function()
    changes:get()
    return all_pages()
  end)
  self.has_side_list = ui.computed(function()
    return #self.pages:get() > MOST_TABS
  end)
  self.has_search = ui.computed(function()
    return #self.pages:get() > MOST_WITHOUT_SEARCH
  end)
  self.found = ui.computed(function()
    return matching(self.pages:get(), self.has_search:get() and tostring(self.query:get()) or "")
  end)
  self.current = ui.computed(function()
    return self.found:get()[self:current_index()]
  end)
  self.current_key = ui.computed(function()
    return self.current:get() and self.current:get().key
  end)
  -- The page stays when another arrives in front of it.
  ui.effect(function()
    if not self.chosen:get() then
      self.chosen:set(self.current_key:get())
    end
  end)
  return self
end

---@return integer
function Menu:current_index()
  local chosen = self.chosen:get()
  for index, page in ipairs(self.found:get()) do
    if page.key == chosen then
      return index
    end
  end
  return 1
end

---@param side string the style with a side list
---@param top string the style with tabs
---@return fun(): string
function Menu:style(side, top)
  return function()
    return self.has_side_list:get() and side or top
  end
end

---Another mod builds its page when the next frame starts. Handlers of input therefore call this themselves,
---since an effect would run too late for that frame and leave it blank.
function Menu:ask_for_page()
  local page = self.current:get()
  local number = page and page.number
  if number == self.shown_number then
    return
  end
  self.shown_number = number
  for _, old in ipairs(self.page_box:children()) do
    old:destroy()
  end
  if number then
    ui.untrack(function()
      native.show_settings_page(self.page_box, number, tostring(self.failed.text or ""))
    end)
  end
end

---@param key string
function Menu:choose(key)
  self.chosen:set(key)
  self:ask_for_page()
end

---@param index integer
function Menu:go_to(index)
  local page = self.found:get()[index]
  local tab = page and self.list:find(page.key)
  if tab then
    self:choose(page.key)
    tab:focus()
    ui.cue("move")
  end
end

---@param step integer
function Menu:turn(step)
  local count = #self.found:get()
  if count > 0 then
    self:go_to((self:current_index() + step - 1) % count + 1)
  end
end

---In the side list, the page follows the focus.
---@param event any
function Menu:hear_list_action(event)
  local action = base.mirrored(self.holder, event.action)
  if action == "right" or action == "confirm" or action == "next" then
    self:choose(event.target.name)
    native.focus_inside(self.holder)
    if ui.focused() == event.target then
      return -- the page has no control, so the action has its usual meaning
    end
  elseif action == "up" and self:current_index() == 1 and self.has_search:get() then
    self.search:focus()
  elseif action == "up" or action == "down" then
    self:turn(action == "up" and -1 or 1)
  else
    return
  end
  event:stop()
end

---@param event any
function Menu:hear_list_key(event)
  local index, count = self:current_index(), #self.found:get()
  local targets = { home = 1, ["end"] = count, page_up = index - PAGE_STEP, page_down = index + PAGE_STEP }
  if targets[event.key] then
    event:stop()
    self:go_to(math.max(1, math.min(targets[event.key], count)))
  end
end

---@param page lunette.ListedPage
---@return any
function Menu:tab(page)
  local key = page.key
  local function is_on()
    return self.current_key:get() == key
  end
  return ui.view {
    name = key,
    role = "tab",
    focusable = true,
    autofocus = ui.untrack(is_on),
    value = is_on,
    min_width = 0,
    -- Where tabs lack room, the long ones give way.
    shrink = function()
      return not self.has_side_list:get() and #page.title > SHORT_TITLE and #page.title or 0
    end,
    style = function()
      local name = self.has_side_list:get() and "settings_entry" or "tab"
      return is_on() and name .. "_on" or name
    end,
    on_click = function()
      self:choose(key)
    end,
    ui.text { text = ui.bind(page, "title"), style = "settings_label" },
  }
end

---@return any
function Menu:page_list()
  self.search = ui.edit {
    name = "search",
    text = self.query,
    placeholder = self.words.search,
    visible = self.has_search,
    shrink = 0,
    on_change = function()
      self:ask_for_page()
    end,
    on_submit = function()
      self:turn(0)
    end,
    on_action = function(event)
      if event.action == "down" and self.current:get() then
        event:stop()
        self:turn(0)
      end
    end,
  }
  self.list = ui.list {
    style = self:style("settings_entries", "settings_tabs"),
    source = self.found,
    key = "key",
    template = function(page)
      return self:tab(page)
    end,
    on_action = function(event)
      if self.has_side_list:get() then
        self:hear_list_action(event)
      end
    end,
    on_key = function(event)
      self:hear_list_key(event)
    end,
  }
  return ui.column {
    style = self:style("settings_side", "settings_top"),
    visible = function()
      return #self.pages:get() > 0
    end,
    self.search,
    ui.scroll { style = self:style("settings_side_scroll", "settings_top"), scroll_axis = "y", self.list },
  }
end

---@return any
function Menu:page_holder()
  self.failed = ui.text { text = self.words.failed }
  self.page_box = ui.view { grow = 1 }
  ui.effect(function()
    self:ask_for_page()
  end)
  local note = ui.text {
    style = "settings_note",
    visible = function()
      return not self.current:get()
    end,
    text = function()
      return self.has_search:get() and self.words.no_match or self.words.empty
    end,
  }
  self.holder = ui.column {
    style = "settings_holder",
    on_action = function(event)
      if base.mirrored(self.holder, event.action) == "left" and self.has_side_list:get() then
        event:stop()
        self:turn(0)
      end
    end,
    ui.text {
      style = "settings_page_title",
      visible = function()
        return self.has_side_list:get() and self.current:get() ~= nil
      end,
      text = function()
        return self.current:get() and self.current:get().title
      end,
    },
    note,
    self.page_box,
  }
  return self.holder
end

---@param close function
---@return any
function Menu:view(close)
  return ui.view {
    style = "scrim",
    on_action = function(event)
      if event.action == "next_tab" or event.action == "previous_tab" then
        event:stop()
        self:turn(event.action == "next_tab" and 1 or -1)
      end
    end,
    ui.column {
      style = self:style("settings_panel_wide", "settings_panel"),
      ui.text { text = self.words.title, style = "heading", shrink = 0 },
      ui.view { style = self:style("settings_body_wide", "settings_body"), self:page_list(), self:page_holder() },
      ui.button { text = self.words.back, align_self = "end", shrink = 0, on_click = close },
    },
  }
end

---@param given? table<string, any> words in place of the English ones
---@return any menu
local function settings_menu(given)
  local words = options.copy(options.merge(WORDS), given, OPTIONS, "ui.settings_menu")
  return ui.push {
    view = function(menu)
      return new_menu(words):view(function()
        menu:close()
      end)
    end,
  }
end

return { settings_menu = settings_menu }
