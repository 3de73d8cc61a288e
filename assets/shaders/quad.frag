#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(set = 1, binding = 0) uniform sampler2DArray atlas;
layout(set = 2, binding = 0) uniform sampler2DArray picture;

layout(location = 0) in vec4 position_uv;
layout(location = 1) flat in vec4 color;
layout(location = 2) flat in vec4 edge_color;
layout(location = 3) flat in vec4 extent;
layout(location = 4) flat in vec4 radii;
layout(location = 5) flat in vec4 texels;
layout(location = 6) flat in vec4 params;
layout(location = 7) flat in uvec4 info;
layout(location = 8) flat in vec4 scissor;
layout(location = 9) flat in vec2 scale_thickness;

layout(location = 0) out vec4 result;

const float TURN = 6.2831853;

// Negative inside. The radii run clockwise from the top left, and may be as long as a side.
float box_distance(vec2 p, vec2 half_size, vec4 corners) {
  vec2 beyond = abs(p) - half_size;
  vec4 x = corners - half_size.x + vec4(-p.x, p.x, p.x, -p.x), y = corners - half_size.y + vec4(-p.y, -p.y, p.y, p.y);
  vec4 rounded = mix(vec4(-1e9), sqrt(x * x + y * y) - corners, greaterThan(min(x, y), vec4(0.0)));
  return max(max(beyond.x, beyond.y), max(max(rounded.x, rounded.y), max(rounded.z, rounded.w)));
}

float coverage(float distance, float scale) { return clamp(0.5 - distance * scale, 0.0, 1.0); }

vec4 sample_texels(vec2 uv, uint shape) {
  vec2 at = mix(texels.xy, texels.zw, uv);
  if ((shape & LUN_QUAD_NEAREST) != 0U) at = floor(at + 1e-3) + 0.5;
  at = clamp(at, texels.xy + 0.5, texels.zw - 0.5);
  if (GENERAL && shape >> LUN_QUAD_PICTURE_SHIFT != 0U) return textureLod(picture, vec3(at / vec2(textureSize(picture, 0).xy), 0.0), 0.0);
  return textureLod(atlas, vec3(at / 1024.0, float(shape >> LUN_QUAD_PAGE_SHIFT & 255U)), 0.0);
}

// Of a box with a gradient, or of an image.
vec2 texture_position(vec2 p, uint kind, uint shape) {
  vec2 uv = position_uv.zw;
  if (!GENERAL) return uv;
  if (kind == LUN_QUAD_BOX) {
    float along = (shape & LUN_QUAD_RADIAL) != 0U ? length(p / extent.xy * 0.5 + 0.5 - params.yz) / params.w : dot(p, params.yz) + 0.5;
    return vec2((along * 255.0 + 0.5) / 256.0, 0.5);
  }
  if ((shape & LUN_QUAD_REPEAT) != 0U) return fract(uv + 1e-5);
  return (shape & LUN_QUAD_MIRROR) != 0U ? 1.0 - abs(mod(uv, 2.0) - 1.0) : uv;
}

// params: the centre, then the start and the sweep in turns, clockwise from the top.
float sector_coverage(vec2 p, float scale) {
  p -= params.xy;
  vec2 angles = vec2(params.z, params.z + params.w) * TURN;
  float after_start = coverage(-dot(p, vec2(cos(angles.x), sin(angles.x))), scale), before_end = coverage(dot(p, vec2(cos(angles.y), sin(angles.y))), scale);
  // The sums keep a thin wedge, and a thin gap, from leaving a line behind the centre.
  return params.w < 0.25 ? max(after_start + before_end - 1.0, 0.0) : params.w <= 0.5 ? min(after_start, before_end) : params.w <= 0.75 ? max(after_start, before_end) : min(after_start + before_end, 1.0);
}

float normal_share(float x) { return 1.0 / (1.0 + exp(-clamp(x * (1.5976 + 0.070566 * x * x), -20.0, 20.0))); }

float shadow_coverage(vec2 p, float scale) {
  vec2 half_size = max(extent.xy + params.w, 0.0);
  float sigma = max(params.z, 0.25 / scale), thinnest = min(half_size.x, half_size.y);
  vec4 corners = mix(max(radii + params.w, 0.0), vec4(0.0), equal(radii, vec4(0.0)));
  // A blur rounds corners, and takes light from both sides of a thin box.
  float distance = box_distance(p - params.xy, half_size, min(sqrt(corners * corners + 3.0 * params.z * params.z), thinnest));
  return normal_share(-distance / sigma) - normal_share(-(distance + 2.0 * thinnest) / sigma);
}

// How far along a segment the point is, and how far from it.
vec2 project(vec2 p, vec2 from, vec2 to) {
  float along = dot(p - from, to - from) / dot(to - from, to - from);
  return vec2(along, distance(p, mix(from, to, clamp(along, 0.0, 1.0))));
}

// Where segments meet, each pixel belongs to the nearer one alone.
float segment_coverage(vec2 p, uint shape, float scale) {
  vec2 own = project(p, params.xy, params.zw), previous = project(p, radii.xy, params.xy), next = project(p, params.zw, radii.zw);
  const float TIE = 1.3e-3;
  if ((shape & LUN_QUAD_HAS_PREVIOUS) != 0U && (own.x < TIE || (previous.x < 1.0 && previous.y < own.y + TIE))) return 0.0;
  if ((shape & LUN_QUAD_HAS_NEXT) != 0U && next.x >= TIE && (own.x >= 1.0 || next.y + TIE <= own.y)) return 0.0;
  return coverage(own.y - scale_thickness.y, scale) - coverage(own.y + scale_thickness.y, scale);
}

// The clips that the scissor cannot stand for: rounded ones, and those under a rotation or a scale.
float clip_coverage(vec2 p, float scale) {
  float shown = 1.0;
  uint index = info.y;
  for (uint steps = 0U; steps < info.z; steps++) {
    Node node = nodes[index];
    if ((node.bits & LUN_NODE_MATRIX) != 0U) {
      mat2 matrix = mat2(uintBitsToFloat(node.data));
      p = matrix * p;
      scale /= sqrt(abs(determinant(matrix)));
    }
    p += node.offset;
    if ((node.bits & LUN_NODE_CLIP) != 0U) {
      vec4 rect = clip_rect(node), origin = (gl_FragCoord.xy + frame.origin - p).xyxy;
      if (steps >= info.w) rect = snap(rect + origin) - origin;
      shown *= coverage(box_distance(p - (rect.xy + rect.zw) / 2.0, (rect.zw - rect.xy) / 2.0, unpack_shorts(node.data.zw) / LUN_SUBPIXELS), scale);
    }
    index = node.parent;
  }
  return shown;
}

vec4 shade(vec2 p, uint kind, uint shape, float scale) {
  vec4 paint = color;
  if (TEXTURED && (kind == LUN_QUAD_GLYPH || kind == LUN_QUAD_IMAGE || (GENERAL && kind == LUN_QUAD_BOX && (shape & LUN_QUAD_GRADIENT) != 0U))) {
    vec2 uv = texture_position(p, kind, shape);
    paint *= sample_texels(uv, shape);
    if (GENERAL && (shape & LUN_QUAD_BORDERED) != 0U && uv != clamp(uv, 0.0, 1.0)) paint = edge_color;
  }
  if (!ROUNDED) return paint;
  if (GENERAL && kind == LUN_QUAD_SEGMENT) return paint * segment_coverage(p + extent.zw, shape, scale);
  float distance = box_distance(p, extent.xy, radii), inside = coverage(distance, scale);
  if (GENERAL && kind == LUN_QUAD_SHADOW) return paint * shadow_coverage(p, scale) * (1.0 - inside);
  if (GENERAL && kind == LUN_QUAD_IMAGE && (shape & LUN_QUAD_RADIAL) != 0U) inside *= sector_coverage(p, scale);
  if (kind != LUN_QUAD_BOX || params.x == 0.0) return paint * inside;
  float within_border = coverage(distance + params.x, scale);
  return paint * within_border + (edge_color + paint * (1.0 - edge_color.a)) * (inside - within_border);
}

vec4 to_linear(vec4 encoded) {
  vec3 straight = encoded.rgb / max(encoded.a, 1e-6);
  return vec4(mix(straight / 12.92, pow((straight + 0.055) / 1.055, vec3(2.4)), greaterThan(straight, vec3(0.04045))), 1.0) * encoded.a;
}

void main() {
  vec2 p = position_uv.xy;
  uint shape = info.x, kind = shape & LUN_QUAD_KIND;
  float scale = GENERAL ? scale_thickness.x : 1.0;
  if (GENERAL && kind == LUN_QUAD_LAYER) {
    ivec2 texel = ivec2(floor(gl_FragCoord.xy + frame.origin - frame.layer_origin));
    bool held = all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, textureSize(picture, 0).xy));
    result = held ? color * texelFetch(picture, ivec3(texel, 0), 0) : vec4(0.0);
  } else {
    result = shade(p, kind, shape, scale);
    if (GENERAL && info.z != 0U) result *= clip_coverage(p + extent.zw, scale);
    if (GENERAL && (any(lessThan(gl_FragCoord.xy, scissor.xy)) || any(greaterThan(gl_FragCoord.xy, scissor.zw)))) result = vec4(0.0);
  }
  if (SRGB_TARGET) result = to_linear(result);
}
