-- The playground's page, as its specs use it.
local json = require("dkjson")
local mime = require("mime")
local zlib = require("zlib")

local Page = {}
Page.__index = Page

local playground = {}

function playground.page(browser) return setmetatable({ browser = browser }, Page) end

-- The fragment of a link to this JSON.
function playground.link_to(text)
  local code = mime.b64((zlib.deflate()(text, "finish")))
  return "#code=" .. code:gsub("[+/=]", { ["+"] = "-", ["/"] = "_", ["="] = "" })
end

-- The fragment of a link to a script, and to any other files.
function playground.link(script, files, title)
  files = files or {}
  files["init.lua"] = script
  return playground.link_to(json.encode { files = files, title = title })
end

-- Loads the page anew, and waits for the mod to have started or failed.
function Page:open(fragment)
  self.browser:open("playground/" .. (fragment or ""))
  self:started()
end

function Page:reload()
  self.browser:reload()
  self:started()
end

function Page:started()
  self.browser:wait("const stage = document.querySelector('#stage'); return stage.dataset.status !== 'starting'")
end

-- Waits for the action to have put a new player in the place of the old.
function Page:restarts_after(action)
  self.browser:run("document.querySelector('#canvas').classList.add('old')")
  action()
  self.browser:find("#canvas:not(.old)")
  self:started()
end

-- Follows a link without loading the page anew.
function Page:follow(fragment)
  self:restarts_after(function() self.browser:run("location.hash = args[0]", fragment) end)
end

function Page:has_status(status) self.browser:find(("#stage[data-status=%s]"):format(status)) end

-- Waits until the element holds the text, and gives all that it holds.
function Page:shows(selector, text)
  local script = [[const found = document.querySelector(args[0]);
    return found && found.textContent.includes(args[1]) && found.textContent]]
  return self.browser:wait(script, selector, text)
end

function Page:script() return self.browser:run("return document.querySelector('.CodeMirror').CodeMirror.getValue()") end

-- Selects the first `old` in the editor, and types over it.
function Page:replace(old, new)
  local select = [[const editor = document.querySelector('.CodeMirror').CodeMirror;
    const start = editor.getValue().indexOf(args[0]);
    editor.focus();
    editor.setSelection(editor.posFromIndex(start), editor.posFromIndex(start + args[0].length));
    return start]]
  assert(self.browser:run(select, old) >= 0, "the editor does not have " .. old)
  self.browser:devtools("Input.insertText", { text = new })
end

-- Waits for a problem with that text in the editor, and gives the number of the line that it is under.
function Page:line_of_problem(text)
  self:shows(".CodeMirror .problem", text)
  return tonumber(self.browser:text(".CodeMirror .has-problem .CodeMirror-linenumber"))
end

return playground
