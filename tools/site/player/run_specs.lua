-- Runs busted on the folder `spec`, and reports each result to the page as it comes.

---@type fun(outcome: "passed"|"failed"|"skipped", name: string, message?: string)
local report = ...

---A message gets the place of its test if it names none itself, so that the page can show it at a line.
---@param message any
---@param trace? { short_src?: string, currentline?: integer }
---@return string
local function with_place(message, trace)
  local text = type(message) == "string" and message or require("pl.pretty").write(message)
  if text:find("^%S+:%d+:") or not (trace and trace.short_src) then
    return text
  end
  return ("%s:%d: %s"):format(trace.short_src, trace.currentline or 1, text)
end

---@return table handler one of busted's output handlers
local function make_output()
  local busted = require("busted")
  local handler = require("busted.outputHandlers.base")()

  local function on_failure(element, _, message, trace)
    report("failed", handler.getFullName(element), with_place(message, trace))
    return nil, true
  end

  local function on_test_end(element, _, status)
    local outcome = status == "success" and "passed" or status == "pending" and "skipped"
    if outcome then
      report(outcome, handler.getFullName(element))
    end
    return nil, true
  end

  busted.subscribe({ "failure" }, on_failure)
  busted.subscribe({ "error" }, on_failure)
  busted.subscribe({ "test", "end" }, on_test_end)
  return handler
end

package.preload["busted.outputHandlers.page"] = function()
  return make_output
end
rawset(_G, "arg", { [0] = "lunette test" })
require("busted.runner") { standalone = false, output = "page" }
