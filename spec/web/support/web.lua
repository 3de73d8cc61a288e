-- What the specs of the site begin with.
local background = require("spec.web.support.background")
local h = require("spec.support.helpers")
local new_browser = require("spec.web.support.browser")

local web = {}

web.site = os.getenv("LUNETTE_SITE") or h.root .. "/build/site"

-- Serves a folder. Gives its address, and a function that stops the server.
function web.serve(folder)
  return background("lua5.4 spec/web/support/serve.lua " .. h.quote(folder), "(http://%S+)\n")
end

-- Gives the calling block a `browser` on the site, or on `options.folder`, and each test a scratch `folder`.
-- A test begins with nothing stored, on a display with the other options. An error left in the console fails it.
function web.fixture(options)
  options = options or {}
  local busted = require("busted")
  local fixture = {}
  local stop_server
  busted.lazy_setup(function()
    local address
    address, stop_server = web.serve(options.folder or web.site)
    fixture.browser = new_browser(address)
  end)
  busted.before_each(function()
    fixture.folder = h.folder()
    fixture.browser:display(options)
  end)
  busted.after_each(function()
    local errors = fixture.browser:errors()
    fixture.folder:remove()
    fixture.browser:forget()
    assert(#errors == 0, "the page's console has errors:\n" .. table.concat(errors, "\n"))
  end)
  busted.lazy_teardown(function()
    fixture.browser:close()
    stop_server()
  end)
  return fixture
end

return web
