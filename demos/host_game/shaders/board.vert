#version 450

layout(push_constant) uniform Board {
  mat4 to_clip;
  vec4 corner, across, down;
};

layout(location = 0) out vec2 uv;

const vec2 CORNERS[] = vec2[](vec2(0, 0), vec2(0, 1), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(1, 0));

void main() {
  uv = CORNERS[gl_VertexIndex];
  gl_Position = to_clip * vec4((corner + across * uv.x + down * uv.y).xyz, 1.0);
}
