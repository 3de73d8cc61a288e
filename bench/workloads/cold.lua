-- The atlas is a texture of the game's, so that no image file is decoded.
local screens = require("screens")

screens.SLOT[1].src = "host:icons"
screens.show(screens.inventory_list(screens.records(1000), screens.SLOT))
