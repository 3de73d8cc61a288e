local screens = require("screens")

local rows = screens.ledger_rows(10000)
screens.cycle(function()
  return screens.ledger(rows)
end)
