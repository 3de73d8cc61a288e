-- An auction house with 20,000 lots, in English and Arabic. Nothing here knows which way the language runs.
local ui = require("lunette")

ui.theme("theme.json")

local KINDS = {
  { key = "all" },
  { key = "weapons", children = { "sword", "axe", "bow", "staff" } },
  { key = "armour", children = { "helm", "shield", "boots", "cloak" } },
  { key = "trinkets", children = { "ring", "amulet" } },
  { key = "supplies", children = { "potion", "tome" } },
}
local market = require("market")(KINDS, 20000)
local lots, gold = market.lots, ui.state(25000)
local kind, query, chosen = ui.state("all"), ui.state(""), ui.state(1)

local function number(value) return ui.tr("number", { value = value }) end
local function time_left(hours) return ui.tr("hours", { count = hours }) end
local function color_of(lot) return "$rarity_" .. lot.rarity end
local function icon(lot, style)
  return ui.image { src = "icons/" .. lot.ware .. ".svg", color = color_of(lot), style = style }
end

local function coins(amount, name)
  return ui.view { name = name, style = name or "gold", ui.text(number(amount)), ui.image { style = "coin" } }
end

local function buy(lot)
  local price = lot.price
  if price > gold:get() then return ui.toast(ui.tr("too_dear")) end
  ui.dialog { title = ui.tr("ask"), text = ui.tr("offer", { name = lot.name, price = price }),
    buttons = { { text = ui.tr("buy"), value = true, name = "yes" }, { text = ui.tr("cancel"), value = false } },
    on_close = function(_, is_bought)
      if is_bought then
        gold:set(gold:get() - price)
        chosen:set(nil)
        table.remove(lots, market.position_of(lot.id))
        ui.detach(ui.toast, ui.tr("bought", { name = lot.name }))
      end
    end,
  }
end

local function name_cell(lot)
  return ui.row { gap = 10, align = "center",
    icon(lot, "icon"), ui.text { text = lot.name, color = color_of(lot), overflow = "ellipsis" } }
end

local function listing()
  -- Each lot names its kinds in a text, since a search is many times faster than a function that tests.
  local filter = { { search = kind, by = "kinds" }, { search = query, by = { "name", "seller" } } }
  return ui.table { name = "lots", source = lots, key = "id", value = chosen, on_activate = buy,
    filter = filter, placeholder = ui.tr("nothing"),
    columns = {
      { title = ui.tr("column.name"), field = "name", width = "2fr", min_width = 140, template = name_cell },
      { title = ui.tr("column.level"), field = "level", width = 104, align = "end", format = number },
      { title = ui.tr("column.seller"), field = "seller", width = "1fr", min_width = 90 },
      { title = ui.tr("column.hours"), field = "hours", width = 120, format = time_left },
      { title = ui.tr("column.price"), field = "price", width = 112, align = "end",
        template = function(lot) return coins(ui.bind(lot, "price")) end },
    },
  }
end

local function details(id)
  local lot = lots[market.position_of(id)]
  local function fact(key, view) return ui.view { style = "fact", ui.text { ui.tr(key), color = "$muted" }, view } end
  local function is_too_dear() return lot.price > gold:get() end
  return ui.column { gap = 10, grow = 1,
    ui.view { style = "showcase", icon(lot, { height = "100%", fit = "contain" }) },
    ui.text { text = lot.name, style = "lot_name", color = color_of(lot), selectable = true },
    ui.text { text = ui.tr("rarity." .. lot.rarity), style = "note" },
    fact("column.level", ui.text(number(lot.level))),
    fact("column.seller", ui.text(lot.seller)),
    fact("column.hours", ui.text(time_left(lot.hours))),
    fact("column.price", coins(ui.bind(lot, "price"))),
    ui.button { name = "buy", style = "primary", margin = { "auto", 0, 0, 0 }, shrink = 0, disabled = is_too_dear,
      text = function() return ui.tr(is_too_dear() and "too_dear" or "buy") end, on_click = function() buy(lot) end },
  }
end

local function switch_language() ui.set_language(ui.language() == "ar" and "en" or "ar") end

ui.push { name = "auction", cancelable = false, view = function()
  ui.every(0.1, market.place_a_bid)
  return ui.view { style = "house",
    ui.view { style = "bar",
      ui.text { text = ui.tr("title"), style = "title" },
      ui.autocomplete { name = "search", text = query, suggestions = market.names, placeholder = ui.tr("search"),
        grow = 1, basis = 0, max_width = 460, margin = { 0, "auto" } },
      coins(gold, "purse"),
      ui.button { name = "language", text = ui.tr("language"), on_click = switch_language },
    },
    ui.row { grow = 1, basis = 0, gap = 12,
      ui.split { grow = 1, basis = 0, value = 0.2, min = { 160, 300 },
        ui.tree { name = "kinds", source = KINDS, key = "key", value = kind, open = { "weapons", "armour" },
          text = function(node) return ui.tr("kind." .. (node.key or node)) end },
        listing(),
      },
      ui.view { style = "details",
        ui.show { when = chosen, keyed = true, view = details,
          otherwise = function() return ui.text { text = ui.tr("choose"), style = "note" } end } },
    },
  }
end }
