local ui = require("lunette")
local testing = require("lunette.testing")
local h = require("spec.support.helpers")

describe("ui.fold", function()
  local PIECES = { "I", "İ", "ı", "i", "J", "\u{307}", "\u{301}", "e", "É", "Ä", "ß", "Σ", "ς", "Й", "и",
    "\u{306}", "ł", "ﬃ", "㍿", "ｶ", "ﾞ", "か", "\u{3099}", "ᄀ", "ᅡ", "ㅏ", "가", "ᆨ", "\u{AD}",
    "😀", "\u{20000}", "\255", "\0", " ", "ো", "ে", "া" }

  local function fold_all(without)
    local screen, random, results = testing.screen { without = without }, h.random(1), {}
    for _, language in ipairs { "en", "tr", "lt", "sv", "el", "ru" } do
      screen:set_language(language)
      for _ = 1, 500 do
        local text = random(PIECES) .. random(PIECES) .. random(PIECES)
        results[#results + 1] = ui.fold(random(50) == 1 and text:rep(80) or text)
      end
    end
    local was_taken = screen:shortcuts().folded_letters
    screen:close()
    return results, was_taken
  end

  it("gives the same letter by letter as for the whole text", function()
    local quick, was_taken = fold_all {}
    assert.is_true(was_taken)
    assert.same(fold_all { "folded_letters" }, quick)
  end)
end)
