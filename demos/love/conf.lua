local love = require("love")

function love.conf(game)
  game.identity = "koi-pond"
  game.version = "11.4"
  game.window.title = "Koi Pond"
  game.window.width, game.window.height = 960, 540
  game.window.resizable = true
  game.window.highdpi = true
  game.window.msaa = 4
  game.modules.audio, game.modules.physics = false, false
end
