std = "lua54"
max_line_length = 120
exclude_files = { "build/**", "spec/layout/chromium_cases.lua" }
files["spec"] = { std = "+busted" }
-- It reshapes the standard library for the sandbox.
files["lua/lunette/environment.lua"] = { globals = { "package", "string", "coroutine" } }
