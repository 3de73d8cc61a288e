-- The settings menu in Japanese, with twelve pages. The focus moves, and every 30th frame turns the page.
local ui = require("lunette")
local common = require("common")

local TITLES = { "ミニマップ", "戦闘ログ", "持ち物", "字幕" }
for page = 1, 12 do
  ui.settings("page" .. page, function(s)
    s.title(common.pick(TITLES, page) .. " " .. page)
    s.toggle("shown", { label = "画面に表示する", default = true, description = "いつでも変更できます。" })
    s.text("caption", { label = "見出し", default = "冒険の記録" })
    for group = 1, 3 do
      s.group("外観 " .. group, function(g)
        g.slider("size" .. group, { label = "大きさ", min = 100, max = 300, default = 160 })
        g.choice("corner" .. group, { "左", "右", label = "位置" })
        g.toggle("faded" .. group, { label = "半透明にする", default = false })
      end)
    end
  end)
end

common.play {
  language = "ja",
  font = "Noto Sans CJK JP",
  open = function() return ui.settings_menu { title = "設定", back = "戻る", search = "検索" } end,
  step = function(frame)
    common.input("action", frame % 30 == 29 and "next_tab" or frame % 2 == 0 and "next" or "previous")
  end,
}
