std = "lua54"
max_line_length = 120
exclude_files = { "build/**", "spec/layout/chromium_cases.lua" }
-- Declarations use none of their arguments, and the generated ones have a line for each property.
files["assets/editor"] = { unused = false }
files["assets/editor/busted.lua"] = { ignore = { "1" } }
files["assets/editor/properties.lua"] = { max_line_length = false }
files["spec"] = { std = "+busted" }
files["tools/command/starter/spec"] = { std = "+busted" }
files["tools/site/playground/starter/spec"] = { std = "+busted" }
-- It reshapes the standard library for the sandbox.
files["lua/lunette/environment.lua"] = { globals = { "package", "string", "coroutine" } }
-- These scripts are fixed, so that their figures stay comparable.
files["bench/everyday"] = { max_line_length = false }
