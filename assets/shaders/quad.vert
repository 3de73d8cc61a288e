#version 450
#extension GL_GOOGLE_include_directive : require
#define LUN_VERTEX_STAGE
#include "lunette/shaders/common.glsl"

struct Quad {
  vec4 rect;
  uint node;
  uint shape;
  uint color;
  uint border_color;
  uvec2 radii;
  uvec2 texels;
  vec4 params;
};

#ifdef LUN_FOR_OPENGL
layout(LUN_BUFFER_BINDING(1)) uniform usampler2D lun_quads;
layout(LUN_BUFFER_BINDING(2)) uniform usampler2D lun_order;

Quad quad_at(uint index) {
  vec4 rect = uintBitsToFloat(texelFetch(lun_quads, data_texel(4U * index), 0));
  uvec4 words = texelFetch(lun_quads, data_texel(4U * index + 1U), 0);
  uvec4 shorts = texelFetch(lun_quads, data_texel(4U * index + 2U), 0);
  vec4 numbers = uintBitsToFloat(texelFetch(lun_quads, data_texel(4U * index + 3U), 0));
  return Quad(rect, words.x, words.y, words.z, words.w, shorts.xy, shorts.zw, numbers);
}

uint order_at(uint position) { return texelFetch(lun_order, data_texel(position >> 2), 0)[position & 3U]; }
#else
layout(std430, LUN_BUFFER_BINDING(1)) readonly buffer Quads { Quad quads[]; };
layout(std430, LUN_BUFFER_BINDING(2)) readonly buffer Order { uint order[]; };

Quad quad_at(uint index) { return quads[index]; }
uint order_at(uint position) { return order[position]; }
#endif

layout(location = 0) out vec4 position_uv;     // from the rect's centre; then in the texels, 0 to 1
layout(location = 1) flat out vec4 color;      // premultiplied, with opacity
layout(location = 2) flat out vec4 edge_color; // likewise
layout(location = 3) flat out vec4 extent;     // half the rect's size; its centre in its node's space
layout(location = 4) flat out vec4 radii;
layout(location = 5) flat out vec4 texels;
layout(location = 6) flat out vec4 params;
layout(location = 7) flat out uvec4 info;           // shape, node, and a Placement's two counts of steps
layout(location = 8) flat out vec4 scissor;         // on the screen
// Pixels to a unit of its space; then half a line's thickness, or the mip level of an image.
layout(location = 9) flat out vec2 scale_thickness;
// Only programs with effects write these.
layout(location = 10) flat out uvec4 extra; // an extension's flags, its ramp's texel, and the heights of corners
layout(location = 11) flat out vec4 extra_rect;
layout(location = 12) flat out vec4 extra_params;
layout(location = 13) out vec3 untilted; // in the node's space, once it is divided by z

// Where a node's space lies on the screen.
struct Placement {
  mat2 matrix;
  vec2 offset;
  float opacity;
  vec4 scissor;     // of the clips that have no rotation or scale above them
  uint clip_steps;  // nodes up to the last clip that the scissor cannot stand for
  uint rigid_from;  // nodes up to the last rotation or scale
};

const vec4 OUTWARDS = vec4(-1.0, -1.0, 1.0, 1.0);
const vec4 ENDLESS = OUTWARDS * 1e9;

// Walks from a node up to the screen, or to the surface that it is drawn on. `is_layer` says that the quad is
// not inside its own node's layer.
Placement place(uint index, bool is_layer) {
  Placement result = Placement(mat2(1.0), vec2(0.0), 1.0, ENDLESS, 0U, 0U);
  uint last_clip = 0U;
  bool fading = true;
  for (uint steps = 1U; index != 0U; steps++) {
    // Each member is read only where it is needed, since a software device pays for every load.
    vec2 offset = node_at(index).offset;
    uint bits = node_at(index).bits;
    bool is_outside = is_layer && steps == 1U;
    bool is_last = WRITES_LAYER && (bits & LUN_NODE_SURFACE) != 0U && !is_outside;
    if (is_last) offset = frame.surface.zw;
    if (GENERAL && (is_last ? frame.surface.xy != vec2(1.0) : (bits & LUN_NODE_MATRIX) != 0U)) {
      mat2 matrix = mat2(uintBitsToFloat(node_at(index).data));
      if (is_last) matrix = mat2(frame.surface.x, 0.0, 0.0, frame.surface.y);
      result.matrix = matrix * result.matrix;
      result.offset = matrix * result.offset;
      result.scissor = ENDLESS;
      result.clip_steps = last_clip;
      result.rigid_from = steps;
    }
    result.offset += offset;
    result.scissor += offset.xyxy;
    if ((bits & LUN_NODE_CLIP) != 0U) {
      vec4 rect = clip_rect(node_at(index));
      result.scissor = vec4(max(result.scissor.xy, rect.xy), min(result.scissor.zw, rect.zw));
      last_clip = steps;
      if ((bits & LUN_NODE_ROUNDED) != 0U) result.clip_steps = steps;
    } else {
      // What is in a layer is drawn at full strength, and the layer's own quad carries the fade.
      if ((bits & LUN_NODE_LAYER) != 0U && !is_outside) fading = false;
      if (fading) result.opacity *= float(bits >> 16) / 65535.0;
    }
    index = is_last ? 0U : node_at(index).parent;
  }
  result.scissor = snap(result.scissor);
  return result;
}

bool is_whole(mat2 matrix) { return fract(matrix[0] + matrix[1]) == vec2(0.0); }

vec4 rect_between(vec2 first, vec2 second) { return vec4(min(first, second), max(first, second)); }

// Moves the edges to whole pixels. As in a browser, a thin box keeps one, so that a divider never vanishes.
vec4 snap_rect(vec4 rect, Placement at, bool keeps_a_pixel) {
  vec4 exact = rect_between(at.matrix * rect.xy + at.offset, at.matrix * rect.zw + at.offset);
  vec4 pixels = snap(exact);
  if (keeps_a_pixel) pixels.zw = max(pixels.zw, pixels.xy + step(0.0625, exact.zw - exact.xy));
  mat2 back = GENERAL ? inverse(at.matrix) : mat2(1.0);
  return rect_between(back * (pixels.xy - at.offset), back * (pixels.zw - at.offset));
}

// Whether the edges of a quad that is scaled or rotated are moved to whole pixels, as those of any other are. That
// keeps seams from between neighbours, so a quad that is round at every corner has no need of it. Nor has a whole
// image that is set in from its view's edge.
bool snaps_under(mat2 matrix, Quad quad, uint kind) {
  if (WRITES_LAYER && has_option(LUN_OPTION_SMOOTH)) return false;
  bool is_upright = matrix[0].x * matrix[0].y == 0.0 && matrix[1].x * matrix[1].y == 0.0;
  if (!is_upright || determinant(matrix) == 0.0) return false;
  bool is_sector = kind == LUN_QUAD_IMAGE && (quad.shape & LUN_QUAD_RADIAL) != 0U;
  bool is_round = !is_sector && all(greaterThan(unpack_shorts(quad.radii), vec4(0.0)));
  bool is_whole_image = (quad.shape & (LUN_QUAD_KIND | LUN_QUAD_FLAGS)) == LUN_QUAD_IMAGE && quad.border_color == 0U;
  bool is_set_in = is_whole_image && max(quad.rect.x, quad.rect.y) >= 1.0;
  return !(is_round || is_set_in) || is_whole(matrix);
}

vec4 unpack_bytes(uint word) { return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255U); }

vec4 premultiplied(uint bytes, float opacity) {
  vec4 straight = unpack_bytes(bytes) * (1.0 / 255.0);
  return vec4(straight.rgb, 1.0) * straight.a * opacity;
}

// A piece of an image has the outline of the whole, so its cut edges stay hard and show no seam. This is how
// far that outline lies beyond each edge.
vec4 outline_margins(Quad quad, uint kind) {
  if (kind != LUN_QUAD_IMAGE || (quad.shape & LUN_QUAD_BORDERED) != 0U) return vec4(0.0);
  return unpack_bytes(quad.border_color).wxyz;
}

// What must be added to a box's rect for it to hold its shadow.
vec4 shadow_margins(Quad quad) {
  float blur = quad.params.z;
  float spread = quad.params.w;
  return quad.params.xyxy + OUTWARDS * (max(spread, 0.0) + 3.0 * blur + 1.0);
}

// A radial fill's `params` for the fragment shader, from the signed halves of the quad's `radii`.
vec4 unpack_sector(Quad quad, vec4 rect, vec2 centre) {
  ivec2 words = ivec2(quad.radii);
  vec2 half_pixels = vec2(words.x << 16 >> 16, words.x >> 16);
  vec2 apex = (half_pixels + rect.xy + rect.zw) / 2.0 - centre;
  float start = float(quad.shape >> LUN_QUAD_START_SHIFT & 3U) / 4.0;
  float sweep = float(words.y >> 16) / 16384.0;
  return vec4(apex, start + min(sweep, 0.0), abs(sweep));
}

// Sets the outputs that come from the quad and its placement. `corner` is this vertex, in the node's space.
void write_outputs(Quad quad, Placement at, vec4 rect, vec4 outline, vec2 corner, float scale) {
  uint kind = quad.shape & LUN_QUAD_KIND;
  vec2 centre = (outline.xy + outline.zw) / 2.0;
  vec4 shown = GENERAL && kind == LUN_QUAD_HOST_TEXTURE ? vec4(0.0, 0.0, 1.0, 1.0) : quad.params;
  // Under a fractional scale, a smooth image stays where it is though its edges land on whole pixels.
  bool stays = GENERAL && (quad.shape & (LUN_QUAD_KIND | LUN_QUAD_FLAGS)) == LUN_QUAD_IMAGE && !is_whole(at.matrix);
  vec4 filled = stays ? quad.rect : rect;
  vec2 in_rect = (corner - filled.xy) / max(filled.zw - filled.xy, 1e-6);
  position_uv = vec4(corner - centre, mix(shown.xy, shown.zw, in_rect));
  color = premultiplied(quad.color, at.opacity);
  edge_color = premultiplied(quad.border_color, at.opacity);
  extent = vec4((outline.zw - outline.xy) / 2.0, centre);
  radii = unpack_shorts(quad.radii) / LUN_SUBPIXELS;
  texels = unpack_shorts(quad.texels);
  params = quad.params;
  info = uvec4(quad.shape, quad.node, at.clip_steps, at.rigid_from);
  scissor = at.scissor;
  scale_thickness = vec2(scale, 0.0);
  if (GENERAL && quad.shape >> LUN_QUAD_PICTURE_SHIFT >= LUN_FIRST_HOST_PICTURE) {
    vec2 texels_shown = abs(shown.zw - shown.xy) * (texels.zw - texels.xy);
    vec2 texels_a_pixel = texels_shown / max((rect.zw - rect.xy) * scale, 1e-6);
    bool is_nearest = (quad.shape & LUN_QUAD_NEAREST) != 0U;
    if (!is_nearest) scale_thickness.y = log2(max(max(texels_a_pixel.x, texels_a_pixel.y), 1.0));
  }
  if (GENERAL && kind == LUN_QUAD_SEGMENT) {
    radii = uintBitsToFloat(uvec4(quad.radii, quad.texels));
    scale_thickness.y = uintBitsToFloat(quad.border_color);
  } else if (GENERAL && kind == LUN_QUAD_IMAGE && (quad.shape & LUN_QUAD_RADIAL) != 0U) {
    params = unpack_sector(quad, rect, centre);
    radii = radii.zzzz;
  }
}

// Sets the outputs of a quad's extension, and gives the quad its own kind. One that has none gets a blank one.
Quad extend(inout Quad quad, uint index) {
  Quad more = Quad(vec4(0.0), 0U, 0U, 0U, 0U, quad.radii, uvec2(0U), vec4(0.0));
  uint kind = quad.shape & LUN_QUAD_KIND;
  if (kind >= LUN_QUAD_EXTENDED) more = quad_at(index + 1U);
  if (kind >= LUN_QUAD_EXTENDED && !COMPOSITE) quad.shape = quad.shape & ~LUN_QUAD_KIND | more.color & LUN_QUAD_KIND;
  extra = uvec4(more.color, more.texels.x, more.radii);
  extra_rect = more.rect;
  extra_params = more.params;
  return more;
}

// Undoes a surface's rotation in depth, which its second extension holds as a lun_tilt.
vec3 untilt(vec2 corner, Quad frame_quad) {
  vec2 pivot = uintBitsToFloat(frame_quad.radii);
  vec2 diagonal = uintBitsToFloat(frame_quad.texels);
  vec2 from_pivot = corner - pivot;
  vec2 turned = diagonal * from_pivot + vec2(0.0, frame_quad.params.x * from_pivot.x);
  float depth = 1.0 + dot(frame_quad.params.yz, from_pivot);
  return vec3(turned + pivot * depth, depth);
}

// A filter covers its whole target, and reads no quad.
void cover_target() {
  gl_Position = vec4((gl_VertexIndex & 1) != 0 ? 1.0 : -1.0, (gl_VertexIndex & 2) != 0 ? 1.0 : -1.0, 0.0, 1.0);
  scale_thickness = vec2(1.0, 0.0);
}

void main() {
  if (FILTER) {
    cover_target();
    return;
  }
  // A quad that returns early has all four corners here, and so covers nothing.
  gl_Position = vec4(-2.0, -2.0, 0.0, 1.0);
  uint index = order_at(uint(gl_VertexIndex) >> 2);
  if (index == 0U) return;
  Quad quad = quad_at(index);
  // An extension is in the order list as well, but draws nothing.
  if (EFFECTS && quad.shape == 0U) return;
  Quad more;
  if (EFFECTS) more = extend(quad, index);
  uint kind = quad.shape & LUN_QUAD_KIND;
  bool is_on_own_surface = COMPOSITE && kind == LUN_QUAD_GLASS && (more.color & LUN_EXTRA_ON_SURFACE) != 0U;
  bool is_layer = COMPOSITE ? !is_on_own_surface : kind == LUN_QUAD_LAYER;
  Placement at = place(quad.node, is_layer);
  if (at.opacity == 0.0) return;

  // Unless they are slanted, edges land on whole pixels and need no antialiasing.
  bool rigid = at.rigid_from == 0U;
  bool keeps_size = kind == LUN_QUAD_GLYPH || kind == LUN_QUAD_SEGMENT;
  bool snapped = rigid || (!keeps_size && snaps_under(at.matrix, quad, kind));
  vec4 rect = quad.rect;
  if (rigid && keeps_size)
    at.offset = snap(at.offset.xyxy).xy;
  else if (snapped)
    rect = snap_rect(rect, at, kind == LUN_QUAD_BOX);

  // The area is what the triangles cover. An edge that is antialiased needs a pixel more.
  vec2 stretch = max(vec2(length(at.matrix[0]), length(at.matrix[1])), 1e-6);
  vec4 beyond = outline_margins(quad, kind);
  vec4 area = rect;
  bool is_inset = EFFECTS && (more.color & LUN_EXTRA_INSET) != 0U;
  if (GENERAL && kind == LUN_QUAD_SHADOW && !is_inset) area += shadow_margins(quad);
  if (COMPOSITE) area = more.rect;
  if (rigid) {
    area.xy = max(area.xy, at.scissor.xy - at.offset);
    area.zw = min(area.zw, at.scissor.zw - at.offset);
  }
  if (!snapped) area += OUTWARDS * vec4(equal(beyond, vec4(0.0))) / stretch.xyxy;
  if (area.x >= area.z || area.y >= area.w) return;

  bool is_right = (gl_VertexIndex & 1) != 0;
  bool is_bottom = (gl_VertexIndex & 2) != 0;
  vec2 corner = vec2(is_right ? area.z : area.x, is_bottom ? area.w : area.y);
  vec2 in_target = at.matrix * corner + at.offset - frame.origin;
  gl_Position = vec4((in_target / frame.size * 2.0 - 1.0) * vec2(1.0, frame.y_direction * LUN_LAST_ROW_Y), 0.0, 1.0);

  float scale = snapped ? max(stretch.x, stretch.y) : sqrt(stretch.x * stretch.y);
  write_outputs(quad, at, rect, rect + OUTWARDS * beyond, corner, scale);
  if (COMPOSITE) untilted = untilt(corner, quad_at(index + 2U));
}
