-- Lithuanian is not built into the packages. Its alphabet has y before j.
local ui = require("lunette")

ui.set_language("lt")
print(ui.compare("y", "j") < 0 and "y comes before j" or "y comes after j")
