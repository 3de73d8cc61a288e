local screens = require("screens")

screens.show(screens.inventory_list(screens.records(1000), screens.SLOT))
