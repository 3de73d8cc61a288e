-- Runs busted in this process with the arguments in `arg`, and exits with its status.

-- busted's usual report, then a line of totals. Running no test is a failure.
---@param options table
---@return table
local function make_output(options)
  local busted = require("busted")
  local handler = require("busted.outputHandlers.plainTerminal")(options)
  busted.subscribe({ "exit" }, function()
    local failed = handler.failuresCount + handler.errorsCount
    local skipped = handler.pendingsCount > 0 and (", %d skipped"):format(handler.pendingsCount) or ""
    local ran_nothing = handler.successesCount + failed == 0
    if ran_nothing then
      print("no test ran")
    end
    print(("%d passed, %d failed%s"):format(handler.successesCount, failed, skipped))
    if ran_nothing then
      os.exit(1, true)
    end
    return nil, true
  end)
  return handler
end

return function()
  local found, runner = pcall(require, "busted.runner")
  if not found then
    error("busted is not installed for Lua 5.4 (apt-get install lua-busted, or luarocks install busted)", 0)
  end
  package.preload["busted.outputHandlers.lunette"] = function()
    return make_output
  end
  runner { standalone = false, output = "lunette" }
end
