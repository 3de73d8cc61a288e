local screens = require("screens")

local list = screens.ledger(screens.ledger_rows(10000))
screens.show(list, function(frame)
  list.scroll_y = (frame + 1) * 37 % 239000
end)
