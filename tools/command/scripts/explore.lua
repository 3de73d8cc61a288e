-- Uses the controls of every overlay and menu. A menu is opened through the controls that lead to it, which gives it
-- its real arguments, or else by its name.
local ui = require("lunette") -- first, since it brings the other
local inspection = require("lunette.inspection")

local MOST_CLICKS, MOST_OF_A_LIST, DEEPEST, TOOLTIP_SECONDS = 2000, 40, 8, 0.6

---How far the tour has come through one menu or overlay.
---@class command.Progress
---@field passed table<ui.View, true> the controls
---@field counts table<ui.View, integer> how many children of each view are such controls, or hold one

---@return command.Progress
local function new_progress()
  return { passed = {}, counts = {} }
end

---Counts the control as passed. A virtual list makes new rows as the focus moves, so positions alone would not end it.
---@param view ui.View
---@param progress command.Progress
---@param is_tab boolean
---@return ui.View? control the first that has not been passed
local function next_control(view, progress, is_tab)
  local passed, counts = progress.passed, progress.counts
  if not view.visible or view.disabled then
    return nil
  elseif view.focusable and not passed[view] and (view.role == "tab") == is_tab then
    passed[view] = true
    return view
  end
  for index, child in ipairs(view:children()) do
    local is_new = not passed[child] and not counts[child]
    local is_due = index <= MOST_OF_A_LIST and (not is_new or (counts[view] or 0) < MOST_OF_A_LIST)
    local found = is_due and next_control(child, progress, is_tab)
    if found then
      counts[view] = (counts[view] or 0) + (is_new and 1 or 0)
      return found
    end
  end
end

-- A tab takes the controls of the last page away, so tabs come last.
---@param root ui.View
---@param progress command.Progress
---@return ui.View? control
local function next_to_use(root, progress)
  return next_control(root, progress, false) or next_control(root, progress, true)
end

---@class command.Tour
---@field screen lunette.Screen
---@field clicks integer that are left
---@field used table<string, true> the controls that need no further try
---@field seen table<string, true> the menus
---@field count integer of those
---@field overlays table<ui.View, true> the roots of those that have been visited
---@field after fun(message?: string)
---@field look fun()
local Tour = {}
Tour.__index = Tour

---@return lunette.Layer top, integer depth
function Tour:top()
  local top, depth = {}, 0
  for _, layer in ipairs(self.screen:layers()) do
    top, depth = layer.menu and layer or top, depth + (layer.menu and 1 or 0)
  end
  return top, depth
end

---Unlike ui.depth, it counts the popups of overlays.
---@return integer
function Tour:depth()
  return (select(2, self:top()))
end

---@param depth integer
function Tour:return_to(depth)
  for _ = depth + 1, self:depth() do
    if ui.depth() > 0 then
      ui.pop()
    else
      self.screen:press("escape")
    end
    self.screen:settle()
  end
end

---@param control ui.View
function Tour:use(control)
  self.clicks = self.clicks - 1
  control:focus()
  self.screen:step()
  self.screen:step(TOOLTIP_SECONDS)
  self.look()
  if self.screen:focused() == control then
    self.screen:press("enter")
  end
  self.screen:settle()
  self.after()
  self.look()
end

---Uses each control of the top menu, and goes on into the menus that those open.
---@param opener? string
---@return boolean has_finished false if a control closed it, so that it must be opened again for the rest
function Tour:visit(opener)
  local layer, depth = self:top()
  -- A menu without a name is a new one at each push, so it is known by the control that opened it.
  local id = layer.menu:find(":#%d+$") and opener or layer.menu --[[@as string]]
  -- Each row of a list may open the same one, which counts once.
  local kind = id ~= layer.menu and select(2, inspection.origin(layer.root)) or id
  self.count = self.count + (self.seen[kind] and 0 or 1)
  self.seen[kind], self.seen[layer.menu] = true, true
  local progress, position = new_progress(), 0
  while self.clicks > 0 and depth <= DEEPEST do
    local control = next_to_use(layer.root, progress)
    if not control then
      break
    end
    position = position + 1
    local key = ("%s %d"):format(id, position)
    local is_due = not self.used[key] or control.role == "tab"
    self.used[key] = true
    while is_due and control:alive() and self.clicks > 0 do
      self:use(control)
      local top, now = self:top()
      is_due = top.root ~= layer.root and now >= depth and not self:visit(key)
      self:return_to(layer.root:alive() and depth or depth - 1)
    end
    if not layer.root:alive() then
      return false
    end
  end
  return true
end

---Uses each control of an overlay, and goes on into the menus and the overlays that those open.
---@param root ui.View
---@param level integer how many overlays led to it, with itself
function Tour:visit_overlay(root, level)
  local progress = new_progress()
  while self.clicks > 0 and root:alive() do
    local control = next_to_use(root, progress)
    if not control then
      break
    end
    local is_due = true
    while is_due and control:alive() and self.clicks > 0 do
      local earlier = self:overlay_roots()
      self:use(control)
      is_due = self:depth() > 0 and not self:visit(tostring(control))
      self:return_to(0)
      self:visit_overlays(level + 1, earlier)
    end
  end
end

---@return table<ui.View|integer, ui.View|true> roots as a list from the bottom up, and as a set
function Tour:overlay_roots()
  local roots = {}
  for _, layer in ipairs(self.screen:layers()) do
    if not layer.menu and layer.visible then
      table.insert(roots, layer.root)
      roots[layer.root] = true
    end
  end
  return roots
end

---No menu may be open, since an overlay takes no input under one.
---@param level integer
---@param except table<ui.View|integer, ui.View|true> as overlay_roots gives them
function Tour:visit_overlays(level, except)
  if level > DEEPEST then
    return
  end
  for _, root in ipairs(self:overlay_roots()) do
    if not except[root] and not self.overlays[root] then
      self.overlays[root] = true
      self:visit_overlay(root, level)
    end
  end
end

---@param screen lunette.Screen
---@param may_click boolean
---@param after fun(message?: string) is called after each step, with its failure if it had one
---@param look fun() is called whenever something new may be on the screen
---@return integer menus that were opened
---@return boolean has_stopped at its limit of controls
return function(screen, may_click, after, look)
  local tour = { screen = screen, clicks = may_click and MOST_CLICKS or 0, used = {}, seen = {}, count = 0 }
  tour.after, tour.look, tour.overlays = after, look, {}
  setmetatable(tour, Tour)
  local unfinished = {}
  screen:settle()
  for depth = ui.depth(), 1, -1 do
    look()
    local name = ui.depth() == depth and tour:top().menu
    if name then
      unfinished[name] = not tour:visit()
    end
    tour:return_to(depth - 1)
  end
  look()
  tour:visit_overlays(1, {})
  for _, menu in ipairs(inspection.menus()) do
    local is_due = not tour.seen[menu.name] or unfinished[menu.name]
    while is_due do
      local ok, problem = pcall(ui.push, menu.name, menu.sample_args or {})
      local advice = menu.sample_args and "" or " (opened with empty arguments; `sample_args` gives it others)"
      after(not ok and not tour.seen[menu.name] and tostring(problem):match("^[^\n]*") .. advice or nil)
      screen:settle()
      look()
      is_due = ok and ui.depth() > 0 and not tour:visit()
      tour:return_to(0)
      tour:visit_overlays(1, {})
    end
  end
  return tour.count, may_click and tour.clicks == 0
end
