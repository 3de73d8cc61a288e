-- ui.popup, with all that it needs to open.
require("lunette.menus.items")

return { popup = require("lunette.menus.popup_menu").popup }
