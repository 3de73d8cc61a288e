-- Also `hover` and `resize`, in which the host does all that is done.
local screens = require("screens")

screens.show(screens.inventory(screens.records(1000)))
