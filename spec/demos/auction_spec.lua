local h = require("spec.support.helpers")

describe("the auction house", function()
  local f = h.fixture { width = 1280, height = 720 }
  before_each(function() assert(f.screen:load_mod("demos/auction", { time_limit = 60 })) end)

  local function rows() return f.screen:need("lots"):find_all("rows")[1] end
  -- The texts of one column, from the top of the table.
  local function column(index)
    local texts = {}
    for position, row in ipairs(rows():children()) do
      local text = h.texts(row:children()[index], "text")
      texts[position] = text:gsub("\u{2068}", ""):gsub("\u{2069}", ""):gsub("\u{200F}", "")
    end
    assert.is_true(#texts > 10)
    return texts
  end
  local function amount(text) return tonumber((text:gsub("%D", ""))) end
  local function all_match(pattern, texts)
    for _, text in ipairs(texts) do
      assert.matches(pattern, text)
    end
  end
  local function click(what)
    f.screen:advance(0.5)
    f.screen:click(what)
  end

  it("sorts, narrows and searches 20,000 lots, and sells one", function()
    click(rows():children()[1])
    f.screen:press("end")
    assert.equal(20000, f.screen:need("lots").value)
    click("Price")
    click("Price")
    local prices = column(5)
    for position = 2, #prices do
      assert.is_true(amount(prices[position - 1]) >= amount(prices[position]))
    end
    click(rows():children()[1])
    assert.has_props(f.screen:need("buy"), { text = "Not enough gold", disabled = true })

    click("Bows")
    all_match("^Bow of the ", column(1))
    click("Price")
    click("search")
    f.screen:type("bow dra")
    h.press(f.screen, "down enter")
    all_match("^Bow of the Dragon$", column(1))

    local cheapest = rows():children()[1]
    local price = amount(column(5)[1])
    click(cheapest)
    h.press(f.screen, "pad_a pad_a")
    f.screen:settle()
    assert.shows(f.screen, "Bow of the Dragon is yours.")
    assert.is_false(cheapest:alive())
    assert.equal(25000 - price, amount(h.texts(f.screen:need("purse"), "text")))
  end)

  it("mirrors itself in Arabic, and sorts and searches by the Arabic names", function()
    click("Item")
    all_match("^Amulet of the Dawn$", column(1))
    assert.is_true(f.screen:center("kinds") < f.screen:center("lots"))
    click("language")
    assert.is_true(f.screen:center("kinds") > f.screen:center("lots"))
    rows().scroll_y = 0
    f.screen:step()
    all_match("^ترس الأسد$", column(1))
    click("search")
    f.screen:type("سيف ذئب")
    h.press(f.screen, "down enter")
    assert.equal("سيف الذئب", f.screen:need("search").text)
    f.screen:type(" الملح")
    all_match("^سيف الذئب$", column(1))
    all_match("^قافلة الملح$", column(3))
  end)
end)

it("the auction house is under 150 lines of Lua", function()
  local lines = 0
  for _, path in ipairs(h.list("demos/auction", "%.lua$")) do
    lines = lines + select(2, h.read(path):gsub("\n", ""))
  end
  assert.is_true(lines > 100 and lines < 150, lines)
end)

-- A sanitized build would take longer over 20,000 lots than the sandbox allows.
it("the auction house passes its check", function()
  h.contains(h.lunette("check --trusted demos/auction"), "No problems")
end)
