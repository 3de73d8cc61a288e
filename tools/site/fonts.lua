-- The site's own fonts, cut down from Debian's to the Latin script and punctuation.
local files = require("tools.site.files")

local FONTS = {
  text = "inter-vf/Inter-roman.var.ttf",
  ["text-italic"] = "inter-vf/Inter-italic.var.ttf",
  display = "vollkorn/Vollkorn-SemiBold.ttf",
  code = "jetbrains-mono/JetBrainsMono-Regular.ttf",
}

local CHARACTERS = "--unicodes=20-7e,a0-17f,2010-2027,2190-2193,20ac,2212,2264,2265"
-- Code has no ligatures, so that `~=` looks as it is typed.
local FEATURES = "--layout-features=kern,mark,lnum,tnum"

---@param site string
return function(site)
  for name, source in pairs(FONTS) do
    local subset = ("%s/assets/fonts/%s.ttf"):format(site, name)
    files.make_folders_for(subset)
    files.run { "hb-subset", CHARACTERS, FEATURES, "--output-file=" .. subset, "/usr/share/fonts/truetype/" .. source }
    files.run { "woff2_compress", subset }
    assert(os.remove(subset))
  end
end
