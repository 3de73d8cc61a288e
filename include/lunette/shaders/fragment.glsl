// What Lunette's fragment shader shares with those of the game's pipelines.
#include "common.glsl"

layout(LUN_ATLAS_BINDING) uniform sampler2DArray lun_atlas;
layout(LUN_PICTURE_BINDING(0)) uniform sampler2D lun_picture0;
layout(LUN_PICTURE_BINDING(1)) uniform sampler2D lun_picture1;
layout(LUN_PICTURE_BINDING(2)) uniform sampler2D lun_picture2;
layout(LUN_PICTURE_BINDING(3)) uniform sampler2D lun_picture3;
layout(LUN_PICTURE_BINDING(4)) uniform sampler2D lun_picture4;
layout(LUN_PICTURE_BINDING(5)) uniform sampler2D lun_picture5;
layout(LUN_PICTURE_BINDING(6)) uniform sampler2D lun_picture6;
layout(LUN_PICTURE_BINDING(7)) uniform sampler2D lun_picture7;

// quad.vert says what each of these holds.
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
layout(location = 10) flat in uvec4 extra;
layout(location = 11) flat in vec4 extra_rect;
layout(location = 12) flat in vec4 extra_params;
layout(location = 13) in vec3 untilted;

layout(location = 0) out vec4 result;

// Negative inside. The radii run clockwise from the top left, and may be as long as a side.
float box_distance(vec2 p, vec2 half_size, vec4 corners) {
  vec2 beyond = abs(p) - half_size;
  // For each corner, how far the point lies outwards from the centre of its arc.
  vec4 x = corners - half_size.x + vec4(-p.x, p.x, p.x, -p.x);
  vec4 y = corners - half_size.y + vec4(-p.y, -p.y, p.y, p.y);
  bvec4 faces_arc = greaterThan(min(x, y), vec4(0.0));
  vec4 rounded = mix(vec4(-1e9), sqrt(x * x + y * y) - corners, faces_arc);
  return max(max(beyond.x, beyond.y), max(max(rounded.x, rounded.y), max(rounded.z, rounded.w)));
}

// The same for corners that are quarters of ellipses. It is exact only near the edge.
float oval_distance(vec2 p, vec2 half_size, vec4 widths, vec4 heights) {
  if (!EFFECTS) return box_distance(p, half_size, widths);
  vec2 beyond = abs(p) - half_size;
  vec4 x = widths - half_size.x + vec4(-p.x, p.x, p.x, -p.x);
  vec4 y = heights - half_size.y + vec4(-p.y, -p.y, p.y, p.y);
  bvec4 faces_arc = greaterThan(min(x, y), vec4(0.0));
  widths = max(widths, 1e-2);
  heights = max(heights, 1e-2);
  x /= widths;
  y /= heights;
  vec4 reach = sqrt(x * x + y * y);
  x /= widths;
  y /= heights;
  vec4 rounded = mix(vec4(-1e9), reach * (reach - 1.0) * inversesqrt(x * x + y * y + 1e-20), faces_arc);
  return max(max(beyond.x, beyond.y), max(max(rounded.x, rounded.y), max(rounded.z, rounded.w)));
}

// The share of a pixel that lies inside an edge. `scale` is pixels to a unit of the distance.
float coverage(float distance, float scale) { return clamp(0.5 - distance * scale, 0.0, 1.0); }

// The middle of this fragment's pixel, on the screen.
vec2 screen_position() { return gl_FragCoord.xy * vec2(1.0, frame.y_direction) + frame.pixel_origin; }

vec4 sample_level(sampler2D picture, vec2 at, uint flags) {
  vec2 uv = at / vec2(textureSize(picture, 0));
  if ((flags & LUN_PICTURE_BOTTOM_UP) != 0U) uv.y = 1.0 - uv.y;
  return textureLod(picture, uv, scale_thickness.y);
}

// GLSL ES cannot choose a sampler by a variable.
vec4 sample_slot(uint slot, vec2 at, uint flags) {
  if (MANY_PICTURES) {
    if (slot == 1U) return sample_level(lun_picture1, at, flags);
    if (slot == 2U) return sample_level(lun_picture2, at, flags);
    if (slot == 3U) return sample_level(lun_picture3, at, flags);
    if (slot == 4U) return sample_level(lun_picture4, at, flags);
    if (slot == 5U) return sample_level(lun_picture5, at, flags);
    if (slot == 6U) return sample_level(lun_picture6, at, flags);
    if (slot == 7U) return sample_level(lun_picture7, at, flags);
  }
  return sample_level(lun_picture0, at, flags);
}

// Gives sRGB with premultiplied alpha, whatever a texture of the game's holds.
vec4 sample_picture(vec2 at, uint number) {
  uint slot = 0U;
  uint entry = uint(frame.pictures.x);
  if (MANY_PICTURES) {
    uvec4 first = uvec4(frame.pictures);
    uvec4 more = uvec4(frame.more_pictures);
    // Exactly one of the eight has the number.
    vec4 in_first = vec4(equal(first >> LUN_PICTURE_NUMBER_SHIFT, uvec4(number)));
    vec4 in_more = vec4(equal(more >> LUN_PICTURE_NUMBER_SHIFT, uvec4(number)));
    slot = uint(dot(in_first, vec4(0.0, 1.0, 2.0, 3.0)) + dot(in_more, vec4(4.0, 5.0, 6.0, 7.0)));
    entry = uint(dot(in_first, frame.pictures) + dot(in_more, frame.more_pictures));
  }
  uint flags = entry & ((1U << LUN_PICTURE_NUMBER_SHIFT) - 1U);
  vec4 texel = sample_slot(slot, at, flags);
  if (flags == 0U) return texel;
  if ((flags & LUN_PICTURE_OPAQUE) != 0U) texel.a = 1.0;
  vec3 straight = texel.rgb;
  if ((flags & LUN_PICTURE_STRAIGHT) == 0U) straight /= max(texel.a, 1e-6);
  straight = clamp(straight, 0.0, 1.0);
  if ((flags & LUN_PICTURE_LINEAR) != 0U) {
    vec3 curved = 1.055 * pow(straight, vec3(1.0 / 2.4)) - 0.055;
    straight = mix(straight * 12.92, curved, greaterThan(straight, vec3(0.0031308)));
  }
  return vec4(straight, 1.0) * texel.a;
}

vec4 sample_texels(vec2 uv, uint shape) {
  vec2 at = mix(texels.xy, texels.zw, uv);
  if ((shape & LUN_QUAD_NEAREST) != 0U) at = floor(at + 1e-3) + 0.5;
  // Filtering must not reach the neighbours in the atlas.
  at = clamp(at, texels.xy + 0.5, texels.zw - 0.5);
  uint picture = shape >> LUN_QUAD_PICTURE_SHIFT;
  if (GENERAL && picture != 0U) return sample_picture(at, picture);
  float page = float(shape >> LUN_QUAD_PAGE_SHIFT & 255U);
  return textureLod(lun_atlas, vec3(at / 1024.0, page), 0.0);
}

// The clips that the scissor cannot stand for: rounded ones, and those under a rotation or a scale.
float clip_coverage(vec2 p, float scale) {
  float shown = 1.0;
  uint index = info.y;
  for (uint steps = 0U; steps < info.z; steps++) {
    Node node = node_at(index);
    if ((node.bits & LUN_NODE_MATRIX) != 0U) {
      mat2 matrix = mat2(uintBitsToFloat(node.data));
      p = matrix * p;
      scale /= sqrt(abs(determinant(matrix)));
    }
    p += node.offset;
    if ((node.bits & LUN_NODE_CLIP) != 0U) {
      vec4 rect = clip_rect(node);
      // Where no rotation or scale lies above the clip, its edges land on whole pixels of the screen.
      vec4 origin = (screen_position() - p).xyxy;
      if (steps >= info.w) rect = snap(rect + origin) - origin;
      vec2 centre = (rect.xy + rect.zw) / 2.0;
      vec2 half_size = (rect.zw - rect.xy) / 2.0;
      vec4 corners = unpack_shorts(node.data.zw) / LUN_SUBPIXELS;
      vec4 heights = corners;
      if (EFFECTS && (node.bits & LUN_NODE_OVAL) != 0U)
        heights = unpack_shorts(node_at(node.parent).data.zw) / LUN_SUBPIXELS;
      shown *= coverage(oval_distance(p - centre, half_size, corners, heights), scale);
    }
    index = node.parent;
  }
  return shown;
}

vec4 clipped(vec4 shaded, float scale) {
  // The other variants draw only upright quads, which the vertex shader has cut to their clips.
  if (!GENERAL) return shaded;
  if (info.z != 0U) shaded *= clip_coverage(position_uv.xy + extent.zw, scale);
  bool is_before = any(lessThan(screen_position(), scissor.xy));
  bool is_after = any(greaterThan(screen_position(), scissor.zw));
  return is_before || is_after ? vec4(0.0) : shaded;
}

vec3 to_linear(vec3 encoded) {
  vec3 curved = pow((encoded + 0.055) / 1.055, vec3(2.4));
  return mix(encoded / 12.92, curved, greaterThan(encoded, vec3(0.04045)));
}

// From sRGB's primaries with 1 at 10,000 nits, to those of BT.2020 with the curve of SMPTE ST 2084.
vec3 to_hdr10(vec3 light) {
  vec3 wide = vec3(dot(light, vec3(0.627404, 0.329283, 0.043313)), dot(light, vec3(0.069097, 0.919540, 0.011362)),
                   dot(light, vec3(0.016391, 0.088013, 0.895595)));
  vec3 power = pow(max(wide, 1e-20), vec3(0.1593017578125));
  return pow((0.8359375 + 18.8515625 * power) / (1.0 + 18.6875 * power), vec3(78.84375));
}

vec4 for_target(vec4 encoded) {
  const uint WRITES = PROGRAM & LUN_WRITES;
  if (WRITES == LUN_WRITES_SRGB || WRITES == LUN_WRITES_LAYER) return encoded;
  vec3 light = to_linear(encoded.rgb / max(encoded.a, 1e-6)) * frame.white;
  if (WRITES == LUN_WRITES_HDR10) light = to_hdr10(light);
  return vec4(light, 1.0) * encoded.a;
}
