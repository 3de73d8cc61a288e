// What the two stages share. The records are those of core/paint/display_list.h.
#include "bindings.glsl"
#include "constants.h"

// The compiler drops the branches that the program does not need.
layout(constant_id = 0) const uint PROGRAM = LUN_DRAWS_ALL;
const bool EFFECTS = (PROGRAM & LUN_DRAWS_JOB) != 0U;
const bool COMPOSITE = (PROGRAM & LUN_DRAWS_JOB) == LUN_DRAWS_COMPOSITE;
const bool FILTER = (PROGRAM & LUN_DRAWS_JOB) == LUN_DRAWS_FILTER;
// glslang cannot fold `||` here, so each of these is one test of bits.
const uint ONLY_IN_ALL = LUN_DRAWS_ALL & ~(LUN_DRAWS_ROUNDED | LUN_DRAWS_TEXTURES);
const bool GENERAL = (PROGRAM & (LUN_DRAWS_JOB | ONLY_IN_ALL)) != 0U;
const bool ROUNDED = (PROGRAM & (LUN_DRAWS_JOB | LUN_DRAWS_ROUNDED)) != 0U;
const bool TEXTURED = (PROGRAM & (LUN_DRAWS_JOB | LUN_DRAWS_TEXTURES)) != 0U;
const bool WRITES_LAYER = (PROGRAM & LUN_WRITES) == LUN_WRITES_LAYER;
const bool MANY_PICTURES = (PROGRAM & LUN_DRAWS_PICTURES) != 0U;

struct Node {
  vec2 offset;
  uint parent;
  uint bits;
  uvec4 data;
};

#ifdef LUN_FOR_OPENGL
layout(LUN_BUFFER_BINDING(0)) uniform usampler2D lun_nodes;

// Rows are LUN_DATA_TEXTURE_WIDTH texels long.
ivec2 data_texel(uint index) { return ivec2(index & 1023U, index >> 10); }

Node node_at(uint index) {
  uvec4 head = texelFetch(lun_nodes, data_texel(2U * index), 0);
  return Node(uintBitsToFloat(head.xy), head.z, head.w, texelFetch(lun_nodes, data_texel(2U * index + 1U), 0));
}
#else
layout(std430, LUN_BUFFER_BINDING(0)) readonly buffer Nodes { Node nodes[]; };

Node node_at(uint index) { return nodes[index]; }
#endif

// As `uniforms` in core/paint/frame_writer.c. All are floats, so that OpenGL can take them as one array.
layout(LUN_UNIFORM_BINDING) uniform lun_uniforms {
  vec2 origin; // of the viewport, on the screen
  vec2 size;
  vec2 layer_origin; // of the picture that a layer's quad shows
  vec2 pixel_origin; // where the target's first row starts, on the screen
  float y_direction; // -1 if the target's rows run up the screen
  float white;       // in the target's linear light
  float edge;        // LUN_EDGE_*, of the texture that a composite or a filter samples
  float options;     // LUN_OPTION_*
  vec4 pictures;     // the number and the LUN_PICTURE_* flags of each that is bound
  vec4 more_pictures;
  vec4 surface;  // the scale and the offset from a surface's node to its pixels. In a filter, the tone or the warp
  vec4 sampling; // a position times xy, plus `layer_origin`, is a texel of that texture; zw is its size
  vec4 blurring; // a filter's direction, and the deviation in texels
} frame;

bool has_option(uint option) { return (uint(frame.options) & option) != 0U; }

vec4 unpack_shorts(uvec2 words) {
  return vec4(words.x & 0xffffU, words.x >> 16, words.y & 0xffffU, words.y >> 16);
}

// Rounds to whole pixels. Exact halves are common, and two neighbours may reach one by different sums, so the
// small bias sends both the same way.
vec4 snap(vec4 position) { return floor(position + 0.504); }

// In the space of the node's parent.
vec4 clip_rect(Node node) {
  uvec2 insets = uvec2(node.bits >> LUN_NODE_LEFT_SHIFT & LUN_NODE_LARGEST_INSET, node.bits >> LUN_NODE_TOP_SHIFT);
  return vec4(vec2(insets), uintBitsToFloat(node.data.xy));
}
