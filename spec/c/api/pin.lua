-- lua5.4 spec/c/api/pin.lua: records today's binary interface as the one that later versions must keep.
local file <close> = assert(io.open("spec/c/api/pinned.txt", "w"))
file:write(table.concat(require("spec.c.api.headers").binary_interface(), "\n"), "\n")
