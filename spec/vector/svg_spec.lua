local h = require("spec.support.helpers")
local ui = require("lunette")

local BLACK, WHITE, RED, GREEN, BLUE = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }
local LEFT, RIGHT = [[width="10" height="20"]], [[x="10" width="10" height="20"]]
local WHOLE = [[width="20" height="20"]]

local function svg(body, attributes)
  return ([[<svg xmlns="http://www.w3.org/2000/svg" %s>%s</svg>]]):format(attributes or WHOLE, body)
end

-- Fills in the rectangles' places.
local function expand(body) return (body:gsub("%u%u%u%u+", { LEFT = LEFT, RIGHT = RIGHT, WHOLE = WHOLE })) end

describe("an SVG", function()
  local f = h.fixture()

  local function show(file, props)
    f.folder:write("icon.svg", file)
    props = props or {}
    props.src = "icon.svg"
    return f.screen:mount(ui.image(props))
  end

  -- Each gives the colours at (5, 10) and at (15, 10).
  for name, case in pairs {
    ["basic shapes"] = {
      [[<circle cx="5" cy="10" r="3" fill="red"/><polygon points="10,0 20,0 20,20" fill="#00f"/>
        <ellipse cx="75%" cy="50%" rx="2" ry="8" fill="lime"/>]], RED, GREEN,
    },
    ["packed path data"] = {
      [[<path fill="red" d="m1 10a4 4 0 118 0 4 4 0 11-8 0zM1e1.0h.5e1V5z"/>]], RED, BLACK,
    },
    ["even-odd filling"] = { [[<path fill="red" fill-rule="evenodd" d="M0 0H20V20H0zM12 5h6v9h-6z"/>]], RED, BLACK },
    ["dashes of a stated path length"] = {
      [[<path d="M0 10H20" stroke="red" stroke-width="4" pathLength="2" stroke-dasharray="1"/>]], RED, BLACK,
    },
    ["a stroke under its fill"] = {
      [[<rect LEFT fill="red" stroke="blue" stroke-width="14" paint-order="stroke"/>]], RED, BLUE,
    },
    ["colours as CSS writes them"] = {
      [[<rect LEFT fill="hsl(120deg 100% 50%)"/><rect RIGHT fill="RGBA(100%, 0, 0, .5)"/>]], GREEN, { 128, 0, 0 },
    },
    ["transforms in order"] = { [[<g transform="translate(20) scale(-1,1)"><rect LEFT fill="red"/></g>]], BLACK, RED },
    ["a rotation about a point"] = { [[<rect LEFT fill="red" transform="rotate(180 10 10)"/>]], BLACK, RED },
    ["use, which passes its style on"] = {
      [[<defs><rect id="a" LEFT/></defs><use href="#a" fill="red"/><use xlink:href="#a" x="10" fill="blue"/>]],
      RED, BLUE,
    },
    ["a symbol, fitted and clipped"] = {
      [[<symbol id="s" viewBox="0 0 1 2"><rect width="9" height="9" fill="red"/></symbol><use href="#s" LEFT/>]],
      RED, BLACK,
    },
    ["group opacity, with no show-through"] = {
      [[<g opacity=".5"><rect WHOLE fill="red"/><rect RIGHT fill="blue"/></g>]], { 128, 0, 0 }, { 0, 0, 128 },
    },
    ["a gradient that inherits its stops"] = {
      [[<linearGradient id="a"><stop/><stop offset="100%" stop-color="#f00"/></linearGradient>
        <linearGradient id="b" href="#a" x1="1" x2="0"/><rect WHOLE fill="url(#b)"/>]], { 185, 0, 0 }, { 57, 0, 0 },
    },
    ["a radial gradient in user space"] = {
      [[<radialGradient id="a" gradientUnits="userSpaceOnUse" cx="5.5" cy="10.5" r="20"><stop stop-color="#fff"/>
        <stop offset="1"/></radialGradient><rect WHOLE fill="url('#a')"/>]], WHITE, { 128, 128, 128 },
    },
    ["a paint's fallback"] = { [[<rect LEFT fill="url(#no) red"/><rect RIGHT fill="url(#no)"/>]], RED, BLACK },
    ["a clip in the box's units"] = {
      [[<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>
        <g clip-path="url(#c)"><rect WHOLE fill="red"/></g>]], RED, BLACK,
    },
    ["a mask"] = {
      [[<mask id="m"><rect WHOLE fill="#fff"/><rect RIGHT fill="#404040"/></mask>
        <rect WHOLE fill="red" mask="url(#m)"/>]], RED, { 64, 0, 0 },
    },
    ["a blend"] = {
      [[<rect WHOLE fill="#ff0"/><rect RIGHT fill="#0ff" style="mix-blend-mode:multiply"/>]], { 255, 255, 0 }, GREEN,
    },
    ["classes, by specificity"] = {
      [[<style>/* c */ g > .a.b, #no {fill: red} .b {fill: blue} rect {fill: lime}</style>
        <g><rect LEFT class="b a"/></g><rect RIGHT class="a b" fill="#fff"/>]], RED, BLUE,
    },
    ["a style attribute, and what is important"] = {
      [[<style>#a {fill: red !important} #b {fill: red}</style>
        <rect id="a" LEFT style="fill:blue"/><rect id="b" RIGHT style="font-family:'a;b'; fill : blue"/>]], RED, BLUE,
    },
    ["the colour before one that it does not know"] = {
      [[<rect LEFT style="fill:#f00;fill:color(display-p3 1 0 0)"/><rect RIGHT style="fill:red;fill:blue"/>]],
      RED, BLUE,
    },
    ["variables, and their fallbacks"] = {
      [[<style>:root {--level: 255; --main: rgb(var(--level), 0, 0)} :root > #b {--main: lime}</style>
        <rect LEFT fill="var(--main, blue)"/><rect RIGHT fill="var( --no, var(--none, rgb(0, 0, 255)))"/>]], RED, BLUE,
    },
    ["a variable that passes through use"] = {
      [[<defs style="--c:lime"><rect id="a" LEFT style="fill:var(--c)"/></defs>
        <use href="#a" style="--c:red"/><use href="#a" x="10" style="--c:blue !important;--c:red"/>]], RED, BLUE,
    },
    ["lengths that are set in a style"] = {
      [[<style>circle {r: 3px; cx: 5px}</style><circle cx="15" cy="10" fill="red"/>
        <rect LEFT fill="blue" style="x:50%"/>]], RED, BLUE,
    },
    ["what is hidden"] = {
      [[<g visibility="hidden" fill="red"><rect LEFT visibility="visible"/><rect RIGHT/></g>
        <g display="none"><text>no</text></g>]], RED, BLACK,
    },
    ["what editors add"] = {
      [[<sodipodi:namedview/><metadata><rdf:RDF/></metadata><filter id="unused"/><switch>
        <foreignObject requiredExtensions="x"/><rect LEFT fill="red"/><rect RIGHT fill="red"/></switch>]], RED, BLACK,
    },
  } do
    it("draws " .. name, function()
      show(svg(expand(case[1])))
      h.has_pixel(f.screen, 5, 10, case[2], 2)
      h.has_pixel(f.screen, 15, 10, case[3], 2)
      assert.same({}, f.screen:errors())
    end)
  end

  local PLAIN = svg(expand([[<rect WHOLE fill="red"/>]]))
  for name, file in pairs {
    ["a byte-order mark"] = "\xef\xbb\xbf" .. PLAIN,
    ["UTF-16"] = "\xff\xfe" .. PLAIN:gsub(".", "%0\0"),
    ["a code page, after a blank line"] = '\r\n<?xml version="1.0" encoding="windows-1252"?><!--\xe9-->' .. PLAIN,
    ["a prefix, as Python writes one"] = PLAIN:gsub("(</?)(%a)", "%1ns0:%2"):gsub("xmlns", "xmlns:ns0"),
    ["entities"] = '<!DOCTYPE svg [<!ENTITY paint "red">]>' .. PLAIN:gsub("red", "&paint;"),
  } do
    it("is read with " .. name, function()
      show(file)
      h.has_pixel(f.screen, 5, 10, RED)
    end)
  end

  for attributes, size in pairs {
    ['viewBox="5 5 30 12"'] = { 30, 12 },
    ['width="1in" viewBox="0,0,4,2"'] = { 96, 48 },
    ['width="100%" height="100%" viewBox="0 0 24 24"'] = { 24, 24 },
    ['style="width: 1em; height: 1em" viewBox="0 0 1024 1024"'] = { 16, 16 },
    [""] = { 10, 20 },
  } do
    it("has a natural size from <svg " .. attributes .. ">", function()
      h.has_rect(show(svg(expand("<rect LEFT/>"), attributes)), 0, 0, table.unpack(size))
    end)
  end

  it("is sharp at any size and under a scale", function()
    local image = show(svg(expand([[<rect LEFT fill="#fff"/>]])), { width = 180, pivot = { 0, 0 } })
    h.has_pixel(f.screen, 89, 50, WHITE)
    h.has_pixel(f.screen, 90, 50, BLACK)
    image.width, image.scale = 20, 8
    h.has_pixel(f.screen, 79, 50, WHITE)
    h.has_pixel(f.screen, 80, 50, BLACK)
  end)

  it("keeps its corners when it is sliced", function()
    show(svg(expand([[<rect WHOLE fill="red"/><rect x="4" y="4" width="12" height="12" fill="blue"/>]])),
      { width = 150, height = 90, mode = "sliced", slice = 4, image_scale = 2 })
    h.has_pixel(f.screen, 7, 40, RED)
    h.has_pixel(f.screen, 8, 40, BLUE)
  end)

  it("takes currentColor from the view, and is not drawn again for another", function()
    f.folder:write("icon.svg", svg(expand([[<rect LEFT fill="currentColor"/>]])))
    local parent = f.screen:mount(ui.view { color = "#f00", ui.image { src = "icon.svg" } })
    h.has_pixel(f.screen, 5, 10, RED)
    local bytes = f.screen:stats().texture_bytes
    parent.color = "#00f"
    h.has_pixel(f.screen, 5, 10, BLUE)
    assert.equal(bytes, f.screen:stats().texture_bytes)
  end)

  it("mixes currentColor with colours of its own", function()
    local image = show(svg(expand([[<g fill="currentColor"><rect LEFT/><rect RIGHT color="lime"/></g>]])))
    image.color = "#00f"
    h.has_pixel(f.screen, 5, 10, BLUE)
    h.has_pixel(f.screen, 15, 10, GREEN)
  end)

  for name, body in pairs {
    ["<text>"] = "<text>A</text>",
    ["<image>"] = [[<image href="a.png"/>]],
    ["<pattern>"] = [[<pattern id="p"/><rect RIGHT fill="url(#p)"/>]],
    ["<animate>"] = "<rect><animate/></rect>",
    ["'filter'"] = [[<g filter="url(#f)"/>]],
    ["'marker-end'"] = [[<path style="marker-end:url(#m)"/>]],
    ["'fill: var(--x)'"] = [[<g fill="var(--x)"/>]],
    ["'fill: var(--loop)'"] = [[<g style="--loop: var(--loop)" fill="var(--loop)"/>]],
    ["'fill: oklch("] = [[<style>.a {fill: red} .b {fill: oklch(1 0 0)}</style><g class="a b"/>]],
    ["'rotate' in a style"] = [[<g style="rotate: 9deg"/>]],
    ["'color-interpolation'"] = [[<g color-interpolation="linearRGB"/>]],
    ["@media"] = "<style>@media print { rect {fill: blue} }</style>",
    ["the selector 'g:hover'"] = "<style>g:hover {fill: blue}</style>",
    ["another file"] = [[<use href="other.svg#a"/>]],
    ["refers to itself"] = [[<g id="a"><use href="#a"/></g>]],
    ["the path on line 2"] = '\n<path d="M0 0L"/>',
  } do
    it("draws the rest, and reports " .. name, function()
      show(svg(expand(body .. [[<rect LEFT fill="red"/>]])))
      h.has_pixel(f.screen, 5, 10, RED)
      h.reported(f.screen, "icon.svg", "does not support", name)
    end)
  end

  local uses, entities = { '<rect id="0" width="1" height="1"/>' }, { '<!ENTITY e0 "0123456789">' }
  for i = 1, 12 do
    uses[i + 1] = ('<g id="%d">%s</g>'):format(i, ('<use href="#%d"/>'):format(i - 1):rep(10))
    entities[i + 1] = ('<!ENTITY e%d "%s">'):format(i, ("&e%d;"):format(i - 1):rep(10))
  end
  for name, case in pairs {
    ["broken XML"] = { svg("\n<g>"), "line 2" },
    ["references that multiply"] = { svg(table.concat(uses)), "too complex" },
    ["entities that multiply"] = { "<!DOCTYPE svg [" .. table.concat(entities) .. "]>" .. svg("&e12;"), "amplif" },
    ["deep nesting"] = { svg(("<g>"):rep(200)), "100 deep" },
    ["endless dashes"] = { svg([[<path d="M0 0H1e9" stroke="red" stroke-dasharray="1e-6"/>]]), "too complex to draw" },
  } do
    it("is refused for " .. name, function()
      show(case[1])
      h.reported(f.screen, "icon.svg", case[2])
    end)
  end
end)
