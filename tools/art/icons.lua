-- The demo's items: 12x12 drawings, outlined and set in a strip of 16x16 cells.

---@type table<string, integer>
local PALETTE = {
  w = 0xf4f6ffff, s = 0xb8c2d9ff, S = 0x76819fff, y = 0xffdf7aff, Y = 0xdd9f33ff, b = 0xb07a4aff, B = 0x754a2eff,
  r = 0xf0565eff, R = 0xa82e47ff, u = 0x6fb1ffff, U = 0x3a68ccff, g = 0x7fdc8aff, G = 0x38965cff, t = 0xf0d9a8ff,
  T = 0xc9a56fff, p = 0xc99bffff, P = 0x8355d1ff, o = 0xff9a3dff,
}
local OUTLINE = 0x0c0e18ff

-- Four drawings to a band, side by side.
local DRAWINGS = [[
..........ww .ssssssssss. ....bbbb.... ....bbbb....
.........wws .sUUUyyUUUS. .....BB..... .....BB.....
........wws. .suuUyyUUUS. ....s..s.... ....s..s....
.......wws.. .suUUyyUUUS. ....s..s.... ....s..s....
......wws... .syyyyyyyYS. ...srrrrs... ...suuuus...
..y..wws.... .syyyyYYYYS. ..srwrrrrs.. ..suwuuuus..
..Yywws..... .sUUUyYUUUS. .srwrrrrrRs. .suwuuuuuUs.
...Yys...... .sUUUyYUUUS. .srrrrrrrRs. .suuuuuuuUs.
..bBYy...... ..sUUyYUUS.. .srrrrrrRRs. .suuuuuuUUs.
.bB..YY..... ...sUyYUS... .sRrrrrRRRs. .sUuuuuUUUs.
yB.......... ....sSSS.... ..sRRRRRRs.. ..sUUUUUUs..
YY.......... .....SS..... ...ssssss... ...ssssss...
............ ....SSSS.... .yyy........ .TtttttttTT.
......bbb... ...S....S... yY.Yy....... TTTTTTTTTtT.
....bbTTbbb. ...S....S... y...y....... ..ttttttttT.
...bTTtbTTbB ....SSSS.... yY.Yy....... ..tBBBBBtt..
..bTtbTTtbbB ...ssssSS... .yyyyy...... ..tttttttt..
.bTtbTTtbTbB ...SyyyyS... .....yY..... ..tBBBtBBt..
.bTbTTtbTbBB ...SywyyS... ......yY.... ..tttttttt..
bTTbTtbTbbB. ...SywoyS... .......yY... ..tBBtBBtt..
bbTTTbbbbBB. ...SyooyS... ......y.yY.. ..ttttttRr..
bbbbbbbBBB.. ...SYooYS... .....yY..yY. .TttttttRRT.
.BbbbBBB.... ...ssssSS... ........yYY. TtTTTTTTTTT.
..BBBB...... ..SSSSSSSS.. .......yY... .TTTTTTTTT..
............ ........ggg. ....uwu..... .....bbb....
...pppppp... ......ggggg. ...uwuuU.... ...bb..w....
..pwwppppP.. ....ggggGgg. ....uUU..... ..bB...w....
.pwwppppPPP. ...ggggGggG. ...yyyyY.... .bB....w....
pppppppPPPPP ..ggggGgggG. ..yY...yY... .b.....w..s.
PpppppppPPPP ..gggGgggG.. .yY.....yY.. rYtttttttsww
.PppppppPPP. ..ggGgggGG.. .y.......Y.. .b.....w..s.
..PppppPPP.. ..gGgggGG... .y.......Y.. .bB....w....
...PpppPP... ..GgGGGG.... .yY.....YY.. ..bB...w....
....PpPP.... .G.......... ..yY...YY... ...bB..w....
.....PP..... G........... ...YYYYY.... .....BBB....
............ ............ ............ ............
]]

---@type string[]
local rows = {}
for row in DRAWINGS:gmatch("[^\n]+") do
  rows[#rows + 1] = row
end

local icons = {
  side = 16,
  names = { "sword", "shield", "health", "mana", "bread", "lantern", "key", "scroll", "gem", "herb", "ring", "bow" },
}

---@param icon integer from 0
---@param x integer
---@param y integer
---@return integer?
local function drawn(icon, x, y)
  if x < 0 or y < 0 or x > 11 or y > 11 then
    return nil
  end
  local column = icon % 4 * 13 + x + 1
  return PALETTE[rows[icon // 4 * 12 + y + 1]:sub(column, column)]
end

---@param x integer
---@param y integer
---@return integer
function icons.color_at(x, y)
  local icon = x // icons.side
  x, y = x % icons.side - 2, y - 2
  local beside = drawn(icon, x - 1, y) or drawn(icon, x + 1, y) or drawn(icon, x, y - 1) or drawn(icon, x, y + 1)
  return drawn(icon, x, y) or beside and OUTLINE or 0
end

return icons
