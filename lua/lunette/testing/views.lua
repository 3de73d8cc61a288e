-- Putting views on a screen, and finding them there.
local check_options = require("lunette.testing.options").check

---@class lunette.Screen
local Screen = {}

---Adds an independent root at (0, 0), sized against the canvas and never shrunk.
---@generic View
---@param view View
---@return View
function Screen:mount(view)
  self.native:mount(view)
  return self:after_frame(view)
end

---Finds a view by its name, or by its whole text. It searches the top menu first.
---@param query string|{ name?: string, text?: string }
---@return any view or nil
function Screen:find(query)
  if type(query) == "string" then
    return self.native:find(query)
  end
  local wanted = check_options(query, "name text")
  return self.native:find(wanted.name, wanted.text)
end

---The view itself, or the one with that name or else that text. If there is none, it raises what is there instead.
---@param what any
---@return any view
function Screen:need(what)
  local view = type(what) == "string" and (self:find(what) or self:find { text = what }) or what
  if type(view) ~= "userdata" then
    local problem = ("expected a view, its name or its text, and got %s"):format(tostring(what))
    if type(what) == "string" then
      problem = ("no view has the name or the text '%s'"):format(what)
    end
    error(("%s%s. On the screen:\n%s"):format(require("lunette.native").place(), problem, self:dump()), 0)
  end
  return view
end

---Gives the view that has the focus.
---@return any view or nil
function Screen:focused()
  return self.native:focused(self.number)
end

---Gives the middle of a view.
---@param what any a view, its name or its text
---@return number x, number y in pixels
function Screen:center(what)
  local view = self:need(what)
  local _, _, width, height = view:rect()
  local x, y = view:to_canvas(width / 2, height / 2)
  return x * self.native:scale(), y * self.native:scale()
end

---The roots on the screen from the bottom up, with the name of each that is a menu's. Makes the screen current.
---@return { root: any, menu?: string, visible: boolean }[]
function Screen:layers()
  self:use()
  return require("lunette.inspection").layers()
end

---Gives a line for each view on the screen, or in that one, with its name, text, value and box.
---@param view? any
---@return string
function Screen:dump(view)
  local layers = view and { { root = view, visible = true } } or self:layers()
  return require("lunette.dump").tree(layers, self:focused())
end

return Screen
