std = "lua54"
max_line_length = 120
exclude_files = { "build/**" }
files["spec"] = { std = "+busted" }
-- It reshapes the standard library for the sandbox.
files["lua/lunette/environment.lua"] = { globals = { "package", "string", "coroutine" } }
