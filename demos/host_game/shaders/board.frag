#version 450

layout(set = 0, binding = 0) uniform sampler2D face;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() { result = gl_FrontFacing ? texture(face, uv) : vec4(0.36, 0.25, 0.17, 1.0); }
