#version 450
#extension GL_GOOGLE_include_directive : require
// A paper lantern, for views with pipeline = "lantern". Its parameters are how lit it is, and its hue.
#include "lunette/pipeline.glsl"

// The share of this pixel that is inside an edge, where the view is 2 wide.
float within(float distance) { return clamp(0.5 - distance * lun_size().x / 2.0, 0.0, 1.0); }

float box(vec2 at, vec2 centre, vec2 half_size) {
  vec2 beyond = abs(at - centre) - half_size;
  return within(max(beyond.x, beyond.y));
}

vec4 over(vec4 below, vec3 paint, float alpha) { return vec4(paint, 1.0) * alpha + below * (1.0 - alpha); }

vec4 lun_shade() {
  vec2 at = lun_uv() * 2.0 - 1.0;
  float lit = lun_parameters().x;
  vec3 dye = mix(vec3(0.96, 0.27, 0.16), vec3(1.0, 0.6, 0.12), lun_parameters().y);

  // With no alpha, the glow adds to what is behind it.
  float falloff = max(1.0 - length(at), 0.0);
  vec4 shaded = vec4(dye * lit * 1.5 * falloff * falloff, 0.0);

  vec3 brass = mix(vec3(0.27, 0.26, 0.4), vec3(0.85, 0.6, 0.28), lit);
  shaded = over(shaded, brass * 0.8, box(at, vec2(0.0, 0.0), vec2(0.012, 0.74)));
  shaded = over(shaded, brass, box(at, vec2(0.0, 0.7), vec2(0.035, 0.08)));

  vec2 body = at / vec2(0.58, 0.49);
  float longitude = asin(clamp(body.x / sqrt(max(1.0 - body.y * body.y, 1e-3)), -1.0, 1.0));
  float ribs = 1.0 - 0.16 * smoothstep(0.75, 1.0, cos(longitude * 12.0 + 3.14159));
  vec3 bright = mix(vec3(1.0, 0.95, 0.72), dye, smoothstep(0.0, 0.95, length(body - vec2(0.0, 0.12))));
  vec3 dark = mix(vec3(0.25, 0.26, 0.45), vec3(0.1, 0.1, 0.23), smoothstep(0.0, 1.4, length(body - vec2(0.4, -0.4))));
  shaded = over(shaded, mix(dark, bright, lit) * ribs, within((length(body) - 1.0) * 0.53));

  return over(shaded, brass, box(vec2(at.x, abs(at.y)), vec2(0.0, 0.49), vec2(0.2, 0.045)));
}
