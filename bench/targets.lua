-- The most that each workload may take, as a multiple of another's time in the same run.

---@class bench.Target
---@field name string
---@field ratio number
---@field peer? string the other workload, where it has another name

---@type table<string, bench.Target[]>
local targets = {}

-- Against Dear ImGui.
targets.workloads = {
  { name = "idle", ratio = 0.0025 },
  { name = "one", ratio = 0.01 },
  { name = "all", ratio = 0.5 },
  { name = "all_bound", ratio = 0.5, peer = "all" },
  { name = "hover", ratio = 0.02 },
  { name = "resize", ratio = 0.5 },
  { name = "open", ratio = 2.5 },
  { name = "open_function", ratio = 6.4, peer = "open" },
  { name = "hud", ratio = 1.4 },
  { name = "hud_bound", ratio = 1.4, peer = "hud" },
  { name = "scroll", ratio = 0.5 },
  { name = "scroll_open", ratio = 13 },
  { name = "chat", ratio = 0.5 },
  { name = "sort", ratio = 20 },
  { name = "animate", ratio = 1.6 },
  { name = "tree_resize", ratio = 2.4, peer = "idle" },
  { name = "tree_leaf", ratio = 0.08, peer = "idle" },
  { name = "cold", ratio = 1 },
}

-- Against Dear ImGui, and in the sandbox.
targets.everyday = {
  { name = "everyday/raid", ratio = 0.75 },
  { name = "everyday/plates", ratio = 0.5 },
  { name = "everyday/floaters", ratio = 0.5 },
  { name = "everyday/auction", ratio = 0.5 },
  { name = "everyday/talents", ratio = 0.25 },
  { name = "everyday/purses", ratio = 2 },
  { name = "everyday/graph", ratio = 10 },
  { name = "everyday/shop", ratio = 5 },
  { name = "everyday/bag", ratio = 10 },
}

-- One ordinary change to a workload, against the workload without it.
targets.cliffs = {
  { name = "all_text:accent", ratio = 1.3, peer = "all_text" },
  { name = "all_text:cyrillic", ratio = 1.3, peer = "all_text" },
  { name = "all_text:chinese", ratio = 1.3, peer = "all_text" },
  { name = "all:noto", ratio = 1.2, peer = "all" },
  { name = "all:spaced", ratio = 1.2, peer = "all" },
  { name = "all:outline", ratio = 2, peer = "all" },
  { name = "all:shadow", ratio = 2, peer = "all" },
  { name = "all_messages:tr", ratio = 5, peer = "all" },
  { name = "all_messages:markup", ratio = 4, peer = "all" },
  { name = "all_messages:arabic_markup", ratio = 4, peer = "all_text" },
  { name = "all_messages:markup_function", ratio = 12, peer = "all" },
  { name = "hud:progress", ratio = 2, peer = "hud" },
  { name = "animate:eased", ratio = 1.5, peer = "animate" },
  { name = "animate:spring", ratio = 4, peer = "animate" },
  { name = "animate:colour", ratio = 4, peer = "animate" },
  { name = "animate:scale", ratio = 4, peer = "animate" },
  { name = "animate:turn", ratio = 4, peer = "animate" },
  { name = "open_template:show", ratio = 2, peer = "open" },
  { name = "open_template:plain", ratio = 2.5, peer = "open" },
  { name = "open_template:button", ratio = 3, peer = "open" },
  { name = "log:table", ratio = 2, peer = "log" },
  { name = "memory:bound", ratio = 1.3, peer = "memory" },
}

-- Twenty more screens in the sandbox, against Dear ImGui's `idle`. Opening one and closing it may take as long as
-- a hitch, and a frame of its use half of that `idle`.
targets.screens = {}
for _, name in ipairs {
  "quests", "options", "settings", "bindings", "heroes", "split_screen", "stash", "loot", "windows", "chat",
  "scoreboard", "crafting", "dialogue", "pause", "character", "spellbook", "mail", "servers", "trophies", "world_map",
} do
  table.insert(targets.screens, { name = "screens/" .. name .. ":open", ratio = 4, peer = "idle" })
  table.insert(targets.screens, { name = "screens/" .. name, ratio = 0.5, peer = "idle" })
end

-- The larger controls, by the same measures.
for _, name in ipairs { "codex", "dyes", "whisper", "orders" } do
  table.insert(targets.screens, { name = "screens/" .. name .. ":open", ratio = 4, peer = "idle" })
  table.insert(targets.screens, { name = "screens/" .. name, ratio = 0.5, peer = "idle" })
end
-- In a table of 20,000 rows, a sort or a letter may take 10 ms on a machine that is half as fast, which is ten of
-- those frames, and a price 0.1 ms.
for _, target in ipairs {
  { name = "screens/codex:drag", ratio = 0.5, peer = "idle" },
  { name = "screens/lots:walk", ratio = 0.5, peer = "idle" },
  { name = "screens/lots:open", ratio = 10, peer = "idle" },
  { name = "screens/lots:order", ratio = 10, peer = "idle" },
  { name = "screens/lots:search", ratio = 10, peer = "idle" },
  { name = "screens/lots", ratio = 0.1, peer = "idle" },
} do
  table.insert(targets.screens, target)
end

-- Paths and SVG files in the sandbox, held to what those screens are.
targets.art = {
  { name = "art/open_icons", ratio = 4, peer = "idle" },
  { name = "art/open_icons:paths", ratio = 4, peer = "idle" },
  { name = "art/growing_icon", ratio = 0.5, peer = "idle" },
  { name = "art/rings", ratio = 1, peer = "idle" }, -- all 40 are rasterised anew in each frame
  { name = "art/wheel", ratio = 0.5, peer = "idle" },
  { name = "art/chart", ratio = 0.5, peer = "idle" },
}

-- The worst frame, against Dear ImGui's `idle`.
targets.hitches = {}
for i, name in ipairs {
  "collect", "chinese", "chinese:outline", "full_atlas", "title", "system_font", "dropdown", "sorted", "paragraphs",
} do
  targets.hitches[i] = { name = "hitches/" .. name, ratio = 4, peer = "idle" }
end

-- 10 ms on a machine that is half as fast, which is ten of those frames.
for _, variant in ipairs { "order", "search", "test" } do
  table.insert(targets.hitches, { name = "hitches/lots:" .. variant, ratio = 10, peer = "idle" })
end
table.insert(targets.hitches, { name = "hitches/lots:price", ratio = 4, peer = "idle" })

return targets
