#version 450
#extension GL_GOOGLE_include_directive : require
// A glass ball of mana, for views with pipeline = "orb". Its first parameter is how full it is.
#include "lunette/pipeline.glsl"

layout(set = 3, binding = 0) uniform Clock { float seconds; };

vec4 lun_shade() {
  vec2 at = lun_uv() * 2.0 - 1.0;
  float surface = 1.0 - 2.0 * lun_parameters().x + 0.05 * sin(at.x * 5.0 + seconds * 3.0);
  float filled = clamp((at.y - surface) * lun_size().y / 2.0 + 0.5, 0.0, 1.0);
  vec3 mana = mix(vec3(0.45, 0.85, 1.0), vec3(0.16, 0.3, 0.9), clamp((at.y - surface) * 0.9, 0.0, 1.0));
  vec3 inside = mix(vec3(0.05, 0.07, 0.14), mana, filled) * (1.0 - 0.35 * dot(at, at));
  return vec4(inside + 0.3 * smoothstep(0.45, 0.0, length(at - vec2(-0.35, -0.45))), 1.0);
}
