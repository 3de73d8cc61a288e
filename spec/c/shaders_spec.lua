local h = require("spec.support.helpers")

local SPIRV, GLSL, GLSL_ES, HLSL, MSL = 0, 1, 2, 3, 4
-- Every feature, and HDR10.
local PROGRAM = 47

h.except_on_windows(describe, "their compilers here are Linux programs")("the shaders of lun_get_shader", function()
  local folder
  setup(function() folder = h.folder() end)
  teardown(function() folder:remove() end)

  -- Writes quad.vert and quad.frag, and runs the command beside them.
  local function run(language, command)
    local printer = h.quote(h.build .. "/spec/c/print_shader")
    local write = ("%s %d %%d %d > quad.%%s"):format(printer, language, PROGRAM)
    local steps = { "cd " .. h.quote(folder.path), write:format(0, "vert"), write:format(1, "frag"), command }
    local output, status = h.shell(table.concat(steps, " && "))
    assert.equal(0, status, output)
    return output
  end

  it("are valid SPIR-V, set to the program", function()
    run(SPIRV, "spirv-val --target-env vulkan1.0 quad.vert && spirv-val --target-env vulkan1.0 quad.frag")
    h.contains(run(SPIRV, "spirv-dis quad.frag | grep 'OpSpecConstant '"), "%PROGRAM = OpSpecConstant %uint 47\n")
  end)
  it("link as GLSL 330", function() run(GLSL, "glslangValidator -l quad.vert quad.frag") end)
  it("link as GLSL ES 300", function() run(GLSL_ES, "glslangValidator -l quad.vert quad.frag") end)
  it("compile as HLSL", function()
    run(HLSL, "glslangValidator -D -V -e main quad.vert && glslangValidator -D -V -e main quad.frag")
  end)
  it("have the documented entry points and bindings in MSL, which nothing here can compile", function()
    local text = run(MSL, "cat quad.vert quad.frag")
    h.contains(text, "vertex main0_out main0(", "fragment main0_out main0(", "frame [[buffer(0)]]")
    h.contains(text, "lun_atlas [[texture(0)]]", "lun_picture7 [[texture(8)]]", "#define LUN_PROGRAM 47u")
    assert.is_nil(text:find("function_constant"))
  end)
end)
