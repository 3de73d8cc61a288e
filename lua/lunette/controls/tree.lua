-- ui.tree: the nodes whose branches are open, as the rows of a virtual list.
local base = require("lunette.controls.base")
local Selection = require("lunette.controls.selection")
local options = require("lunette.options")
local ui = require("lunette")

local TREE = {
  options = {
    source = "list|state|function",
    children = "string|function",
    key = "string|function",
    text = "string|function",
    template = "function|table|string",
    open = "list|state",
    selection = "string",
    indent = "number",
    item_height = "number",
    on_activate = "function",
  },
  defaults = { base_style = "tree", role = "tree" },
}
local INDENT = 18
local DEEPEST = 64
local NO_NODES = {}

-- A node at its place in the tree.
---@class lunette.Place
---@field id integer the key of its row, which lasts while its parent has a node of that key
---@field node any
---@field key any
---@field depth integer
---@field parent? lunette.Place

-- The children of an open node. Each branch follows its own list, so opening one reads no other.
---@class lunette.Branch
---@field parent? lunette.Place
---@field known table<any, lunette.Place> its places by key, as they were last read
---@field owner any a view that is never shown
---@field places any a computed value

---@class lunette.Tree
---@field root any
---@field options table
---@field where string the line of the script that made it
---@field open any a state: the keys of the open nodes
---@field open_keys any a computed value: the same as a set
---@field branches table<integer, lunette.Branch> by the id of their place; 0 is the top
---@field last_id integer
---@field places any a computed value: all those that show, in order
---@field views table<integer, any> the rows that are built, by id
---@field read_children fun(node: any): any
---@field read_key? fun(node: any): any
---@field read_text fun(node: any): any
---@field selection lunette.Selection
---@field list any
---@field repeated_key? any that was reported last
local Tree = {}
Tree.__index = Tree

---@param node any
---@return boolean
local function is_record(node)
  return type(node) == "table" or type(node) == "userdata"
end

---@param field string|function
---@param otherwise fun(node: any): any for a node that has no fields, such as a string
---@return fun(node: any): any
local function node_reader(field, otherwise)
  local read = base.reader(field)
  return type(field) ~= "string" and read
    or function(node)
      if is_record(node) then
        return read(node)
      end
      return otherwise(node)
    end
end

local function nothing() end

---@param node any
---@return any
local function usual_text(node)
  return ui.matches(node, "list") and (node.text or node.name or "") or node
end

---@param node any
---@return any
function Tree:children_of(node)
  local children = self.read_children(node)
  return children and ui.expect(children, "list", self.where .. "children") or NO_NODES
end

---@param node any
---@param index integer
---@return any
function Tree:key_of(node, index)
  if not self.read_key then
    return node
  end
  return self.read_key(node) or error(("%snode %d of a branch has no key"):format(self.where, index), 0)
end

---@param branch lunette.Branch
---@return lunette.Place[]
function Tree:read_places(branch)
  local parent = branch.parent
  local nodes = parent and self:children_of(parent.node)
    or base.read_as(self.options.source, "list", self.where .. "source")
  local places, known, depth = {}, {}, parent and parent.depth + 1 or 0
  for index, node in ipairs(nodes or NO_NODES) do
    local key = self:key_of(node, index)
    local old = not known[key] and branch.known[key]
    -- A plain node may have changed with no one to tell, so it gets a new place, and its branch is read again.
    if old and old.node == node and old.parent == parent and type(node) ~= "table" then
      places[index] = old
    else
      self.last_id = self.last_id + 1
      places[index] = { id = old and old.id or self.last_id, node = node, key = key, depth = depth, parent = parent }
    end
    known[key] = known[key] or places[index]
  end
  branch.known = known
  return places
end

---@param parent? lunette.Place
---@param old? lunette.Branch that it replaces
---@return lunette.Branch
function Tree:new_branch(parent, old)
  local branch = { parent = parent, known = old and old.known or {}, owner = self.root:own(ui.view, {}) }
  branch.places = branch.owner:own(ui.computed, function()
    return self:read_places(branch)
  end)
  return branch
end

---@param place lunette.Place
---@return boolean
local function is_in_itself(place)
  local above = place.parent
  while above and above.node ~= place.node do
    above = above.parent
  end
  return above ~= nil
end

---Such nodes would be selected, opened and closed together. One record may well be in two branches.
---@param places lunette.Place[]
function Tree:report_repeated_key(places)
  local nodes = {}
  for i = 1, #places do
    local key, node = places[i].key, places[i].node
    if nodes[key] and not (nodes[key] == node and is_record(node)) then
      if key ~= self.repeated_key then
        ui.report(("%sduplicate key '%s': two nodes of the tree have it"):format(self.where, key))
      end
      self.repeated_key = key
      return
    end
    nodes[key] = node
  end
end

---@return lunette.Place[]
function Tree:flatten()
  local shown, count, open_keys = {}, 0, self.open_keys:get()
  local old_branches, branches = self.branches, {}
  local function add_branch(parent)
    local id = parent and parent.id or 0
    local branch = old_branches[id]
    if not branch or branch.parent ~= parent then
      branch = self:new_branch(parent, branch)
    end
    branches[id] = branch
    local places = branch.places:get() or NO_NODES
    for i = 1, #places do
      local place = places[i]
      count = count + 1
      shown[count] = place
      if open_keys[place.key] and place.depth < DEEPEST and not is_in_itself(place) then
        add_branch(place)
      end
    end
  end
  add_branch(nil)
  self:report_repeated_key(shown)
  self.branches = branches
  for id, branch in pairs(old_branches) do
    if branches[id] ~= branch then
      branch.owner:destroy()
    end
  end
  return shown
end

---@param place lunette.Place
---@return boolean
function Tree:is_branch(place)
  return #self:children_of(place.node) > 0
end

---@param place lunette.Place
---@return boolean
function Tree:is_open(place)
  return self.open_keys:get()[place.key] == true
end

---@param place lunette.Place
function Tree:toggle(place)
  self.open:set(base.toggled(base.as_list(self.open:get()), place.key))
end

---@param position integer
function Tree:focus(position)
  self.list:scroll_to(position, "nearest")
  local view = self.views[self.places:get()[position].id]
  if view then
    view:focus()
    ui.cue("move")
  end
end

---Forwards opens a branch or enters it, and back closes it or leaves it. Where neither can, the focus moves on.
---@param position integer
---@param event any
function Tree:hear_action(position, event)
  local action, places = base.mirrored(event.view, event.action), self.places:get()
  if event.target ~= event.view or (action ~= "left" and action ~= "right") then
    return
  end
  local place, following = places[position], places[position + 1]
  if self:is_branch(place) and self:is_open(place) == (action == "left") then
    self:toggle(place)
    ui.cue("move")
  elseif action == "right" and following and following.parent == place then
    self:focus(position + 1)
  elseif action == "left" and place.parent then
    repeat
      position = position - 1
    until places[position] == place.parent
    self:focus(position)
  else
    return
  end
  event:stop()
end

---@param place any the item of the row
---@param index any
---@return any
function Tree:arrow(place, index)
  local function is_branch()
    return self:is_branch(place)
  end
  local mark = ui.line {
    style = "tree_arrow_mark",
    visible = is_branch,
    rotate = function()
      return self:is_open(place) and (self.root:is_mirrored() and -90 or 90) or 0
    end,
  }
  local arrow = ui.view { style = "tree_arrow", role = "tree arrow", mark }
  arrow:on({ "click", "double_click" }, function(event)
    if is_branch() then
      event:stop()
      if event.type == "click" then
        self:toggle(self.places:get()[index:get()])
      end
    end
  end)
  return arrow
end

---@param place any the item of the row
---@return any
function Tree:label(place)
  if self.options.template then
    local function node()
      return place.node
    end
    return ui.show { when = node, keyed = true, view = self.options.template }
  end
  local function text()
    return self.read_text(place.node)
  end
  return ui.text { style = "tree_text", text = text }
end

---@param place any the item of the row
---@param index any
---@return any
function Tree:row(place, index)
  local id = place.id
  local props = {
    style = "tree_row",
    role = "tree item",
    spoken_value = function()
      return self:is_branch(place) and (self:is_open(place) and "open" or "closed")
    end,
    on_action = function(event)
      self:hear_action(index:get(), event)
    end,
    ui.view { width = place.depth * (self.options.indent or INDENT), shrink = 0 },
    self:arrow(place, index),
    self:label(place),
  }
  local row = self.selection:row(props, place.key, index)
  self.views[id] = row
  ui.cleanup(function()
    self.views[id] = self.views[id] ~= row and self.views[id] or nil
  end)
  return row
end

---@return lunette.Rows
function Tree:rows()
  return {
    list = function()
      return self.places:get()
    end,
    key_of = base.reader("key"),
    activate = function(position)
      local place = self.root:alive() and self.places:get()[position]
      if place and self:is_branch(place) then
        self:toggle(place)
      end
      if place and self.options.on_activate then
        self.options.on_activate(place.node)
      end
    end,
  }
end

---@param props table
---@return any
local function tree(props)
  local root, given = ui.control(ui.expect(props, "table", "props"), TREE)
  if given.text and given.template then
    ui.raise("a tree takes `text` or a `template`, not both")
  end
  options.check_amount(given.indent or INDENT, "indent")
  local self = setmetatable({ root = root, options = given, where = ui.where(), branches = {}, views = {} }, Tree)
  self.last_id = 0
  self.read_children = node_reader(given.children or "children", nothing)
  self.read_key = given.key and node_reader(given.key, base.itself) or nil
  self.read_text = given.text and node_reader(given.text, base.itself) or usual_text
  root:own(ui.untrack, function()
    self.open = base.state_of(given.open)
    self.open_keys = ui.computed(function()
      return base.set_of(base.list_or_report(self.open:get(), self.where .. "open"))
    end)
    self.places = ui.computed(function()
      return self:flatten()
    end)
    self.selection = Selection.new(root, given.selection, self:rows())
    self.list = ui.virtual_list {
      style = "tree_rows",
      tags = "rows",
      source = self.places,
      key = "id",
      item_height = given.item_height or nil,
      template = function(place, index)
        return self:row(place, index)
      end,
    }
    self.selection:keep_in_sight(self.list)
    root:add(self.list)
  end)
  base.take_spare_height(root, props)
  return root
end

return { tree = tree }
