local mutate = require("spec.fuzz.mutate")
local scene = require("spec.fuzz.scene")
local ui = require("lunette")

local pick, random = mutate.pick, math.random

local NAMES = mutate.words([[id class style href x y width height r rx cx fx x2 d points viewBox transform fill stroke
  stroke-width stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit pathLength opacity
  clip-path mask maskUnits clipPathUnits gradientUnits gradientTransform spreadMethod offset color font-size
  transform-origin preserveAspectRatio mix-blend-mode]])
local NUMBERS = mutate.words("0 1 -1 .5 7 40 1e-9 1e9 -1e9 1e-30 1e99 50% 1e9em 360")
local VALUES = mutate.words(
  [[a b #a #b url(#a) url(#b) none inherit red currentColor hsl(1e9,5%,5%) round square reflect objectBoundingBox
  userSpaceOnUse scale(1e9) scale(1e-9,1) skewX(90) rotate(33) matrix(1,2,3,4,5,6) 0,0,1e-9,1e9 0,3 hue slice
  M0,0z M1,1A1e9,1e-8,3,1,1,1,2 M0,0C9,9,0,9,9,0t3,3 fill:url(#a);mask:url(#b) var(--a) var(--b,var(--a,1))
  --a:var(--b)var(--b);--b:2;r:9]],
  NUMBERS
)
local PIECES = mutate.words("<g/> <use/> <svg/> <stop/> <mask/> <text/> <style>g>*.a{fill:red}</style> { } /* ; !")
local mutate_text = mutate.text(PIECES)

local function svg(body) return '<svg width="24" viewBox="0 0 20 20">' .. body .. "</svg>" end

-- Replaces one of the matches.
local function replace_one(text, pattern, replacement)
  local _, count = text:gsub(pattern, "")
  local wanted, seen = random(math.max(count, 1)), 0
  return (text:gsub(pattern, function(match)
    seen = seen + 1
    return seen == wanted and replacement(match) or nil
  end))
end

return {
  runs = 400,
  seeds = {
    svg([[<path id="a" d="M2 2h9a4 4 0 1 1-3 9q-5 3-6 0s1 2 3-4z" stroke="red" stroke-dasharray="3 1" stroke-width="2"
      stroke-linecap="round"/><use href="#a" x="3" opacity=".5"/><polyline points="1 2 9 4 1 5" stroke="#00f"/>]]),
    svg([[<linearGradient id="a" x2="1"><stop offset="0"/><stop offset="1" stop-color="red"/></linearGradient>
      <radialGradient id="b" href="#a" fx=".3"/><rect width="9" height="9" rx="2" fill="url(#a)" stroke="url(#b)"/>]]),
    svg([[<clipPath id="a"><circle r="9"/></clipPath><mask id="b"><ellipse rx="9" ry="4" fill="#fff"/></mask>
      <g clip-path="url(#a)" mask="url(#b)" transform="rotate(9 2 2)"><line x2="9" y2="9" stroke="red"/></g>]]),
    svg([[<style>svg .a, #b {fill: rgb(1, 2, 3); opacity: .5}</style><symbol id="a" viewBox="0 0 2 2">
      <circle class="a" r="1" style="stroke:currentColor"/></symbol><use href="#a" width="9" height="4"/>]]),
    svg([[<style>:root {--a: rgb(var(--b, 9), 0, 0)} circle {r: 5px}</style><svg id="a" viewBox="0 0 9 9">
      <circle style="--b:70;fill:red;fill:var(--a)"/></svg>]]),
  },
  mutate = function(text)
    local choice = random(8)
    if choice <= 3 then
      return replace_one(text, "%d+", function() return pick(NUMBERS) end)
    elseif choice == 4 then
      return replace_one(text, '"[^"]*"', function() return '"' .. pick(VALUES) .. '"' end)
    elseif choice <= 7 then
      return replace_one(text, "<%a+", function(tag) return ('%s %s="%s"'):format(tag, pick(NAMES), pick(VALUES)) end)
    end
    return mutate_text(text)
  end,
  run = function(input)
    scene.write("icon.svg", input)
    return scene.play(input, function(screen)
      screen:mount(ui.row {
        ui.image { src = "icon.svg", width = 40, height = 30, fit = "contain" },
        ui.image { src = "icon.svg", width = 70, height = 3, source = { 2, 2, 9, 9 } },
        input:find('<s%a+ id="a"') and ui.image { src = "icon.svg#a", width = 20, height = 20 },
      })
    end)
  end,
}
