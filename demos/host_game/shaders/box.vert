#version 450

layout(push_constant) uniform Camera { mat4 to_clip; };

layout(location = 0) in vec4 foot_heading;
layout(location = 1) in vec3 size;
layout(location = 2) in vec4 paint;

layout(location = 0) flat out vec4 color;

// No box is seen from below.
const vec3 NORMALS[] = vec3[](vec3(0, 1, 0), vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1));
const vec2 CORNERS[] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
const vec3 SUN = normalize(vec3(-0.5, 0.8, 0.35));

void main() {
  vec3 normal = NORMALS[gl_VertexIndex / 6], across = normal.yzx;
  vec2 corner = CORNERS[gl_VertexIndex % 6];
  vec3 local = (normal + across * corner.x + cross(normal, across) * corner.y + vec3(0, 1, 0)) * size / 2.0;
  float sine = sin(foot_heading.w), cosine = cos(foot_heading.w);
  mat3 turn = mat3(cosine, 0, -sine, 0, 1, 0, sine, 0, cosine);
  gl_Position = to_clip * vec4(foot_heading.xyz + turn * local, 1.0);
  vec3 light = vec3(0.56, 0.6, 0.7) + vec3(0.58, 0.52, 0.36) * max(dot(turn * normal, SUN), 0.0);
  color = vec4(paint.rgb * light, 1.0) * paint.a;
}
