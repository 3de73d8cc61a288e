-- A game in LÖVE. It runs on LuaJIT, and its UI in ui/init.lua on the Lua 5.4 inside Lunette's shared library.
--
--   LD_LIBRARY_PATH=build love demos/love
local love = require("love")
local Instance = require("binding.instance")
local input = require("binding.input")
local pond = require("pond")

local ui

function love.load()
  io.stdout:setvbuf("no")
  ui = Instance.new(pond.WIDTH, pond.HEIGHT)
  input.attach(ui)
  ui:on("stock", pond.stock)
  ui:on("leave", love.event.quit)
  ui:load_mod("ui")
end

-- These hear only what the UI has not taken.
function love.mousepressed(x, y)
  pond.feed(x, y)
  print(("Splash at %d, %d."):format(x, y))
end

function love.keypressed(key)
  if key == "escape" then ui:push("gate") end
end

function love.gamepadpressed(_, button)
  if button == "start" then ui:push("gate") end
  if button == "a" then pond.feed(love.graphics.getWidth() / 2, love.graphics.getHeight() / 2) end
end

function love.update(dt)
  pond.update(dt)
  ui:set("eaten", pond.eaten)
  ui:update(dt)
end

function love.draw()
  pond.draw()
  ui:draw()
end

function love.quit() ui:destroy() end
