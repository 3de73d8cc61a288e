#version 450
#extension GL_GOOGLE_include_directive : require
#include "lunette/shaders/fragment.glsl"

const float TURN = 6.2831853;

bool has(uint shape, uint flag) { return (shape & flag) != 0U; }

bool has_extra(uint flag) { return EFFECTS && (extra.x & flag) != 0U; }

// `radii` has their widths.
vec4 corner_heights() { return EFFECTS ? unpack_shorts(extra.zw) / LUN_SUBPIXELS : radii; }

// From 0 to 1. numbers.yz is a linear gradient's direction, or else its centre. In w a radial one has its radius,
// and a conic one its start in turns.
float gradient_position(vec2 p, vec2 half_size, vec4 numbers, bool is_radial) {
  if (has_extra(LUN_EXTRA_CONIC)) {
    // The seam often runs through the middles of pixels, and the bias puts them all on one side of it.
    vec2 from_centre = p - (numbers.yz * 2.0 - 1.0) * half_size + vec2(0.011, 0.007);
    return fract(atan(from_centre.x, -from_centre.y) / TURN - numbers.w);
  }
  if (!is_radial) return dot(p, numbers.yz) + 0.5;
  vec2 in_box = p / half_size * 0.5 + 0.5;
  return length(in_box - numbers.yz) / numbers.w;
}

// A gradient is a ramp of 256 texels, and runs from the middle of the first to that of the last.
vec2 ramp_position(vec2 p, uint shape) {
  float along = gradient_position(p, extent.xy, params, has(shape, LUN_QUAD_RADIAL));
  return vec2((along * 255.0 + 0.5) / 256.0, 0.5);
}

// A glyph's gradient lies over all of its text, and has a ramp apart from the glyph's own texels.
vec4 glyph_gradient(vec2 p) {
  vec2 half_size = (extra_rect.zw - extra_rect.xy) / 2.0;
  p += extent.zw - extra_rect.xy - half_size;
  float along = clamp(gradient_position(p, half_size, extra_params, has_extra(LUN_EXTRA_RADIAL)), 0.0, 1.0);
  vec2 at = vec2(extra.y & 0xffffU, extra.y >> 16) + vec2(along * 255.0 + 0.5, 0.5);
  return textureLod(lun_atlas, vec3(at / 1024.0, float(extra.x >> LUN_EXTRA_PAGE_SHIFT)), 0.0);
}

// Of a box with a gradient, or of an image.
vec2 texture_position(vec2 p, uint kind, uint shape) {
  vec2 uv = position_uv.zw;
  if (!GENERAL) return uv;
  if (kind == LUN_QUAD_BOX) return ramp_position(p, shape);
  if (has(shape, LUN_QUAD_REPEAT)) return fract(uv + 1e-5);
  if (has(shape, LUN_QUAD_MIRROR)) return 1.0 - abs(mod(uv, 2.0) - 1.0);
  return uv;
}

// params: the centre, then the start and the sweep in turns, clockwise from the top.
float sector_coverage(vec2 p, float scale) {
  p -= params.xy;
  float sweep = params.w;
  float start = params.z * TURN;
  float end = (params.z + sweep) * TURN;
  float after_start = coverage(-dot(p, vec2(cos(start), sin(start))), scale);
  float before_end = coverage(dot(p, vec2(cos(end), sin(end))), scale);
  // The sums keep a thin wedge, and a thin gap, from leaving a line behind the centre.
  if (sweep < 0.25) return max(after_start + before_end - 1.0, 0.0);
  if (sweep <= 0.5) return min(after_start, before_end);
  if (sweep <= 0.75) return max(after_start, before_end);
  return min(after_start + before_end, 1.0);
}

// A logistic approximation of the share of a normal distribution that lies below x.
float normal_cdf(float x) {
  float exponent = x * (1.5976 + 0.070566 * x * x);
  return 1.0 / (1.0 + exp(-clamp(exponent, -20.0, 20.0)));
}

// The spread leaves a square corner square, but the blur rounds every corner. One that then overlaps the next makes
// the shadow of a small box fainter, as it should be.
vec4 shadow_corners(vec4 corners) {
  corners = mix(max(corners + params.w, 0.0), vec4(0.0), equal(corners, vec4(0.0)));
  return sqrt(corners * corners + 3.4 * params.z * params.z);
}

// params: the offset, the blur's deviation and the spread.
float shadow_coverage(vec2 p, float scale) {
  float blur = params.z;
  vec2 half_size = max(extent.xy + params.w, 0.0);
  float thinnest = min(half_size.x, half_size.y);
  float distance = oval_distance(p - params.xy, half_size, shadow_corners(radii), shadow_corners(corner_heights()));
  float sigma = max(blur, 0.25 / scale);
  // The second term is the far edge, which makes the shadow of a thin box fainter.
  return normal_cdf(-distance / sigma) - normal_cdf(-(distance + 2.0 * thinnest) / sigma);
}

// A shadow gives way to its box. An opaque box, which `edge_color` tells of, hides its share of a pixel by itself,
// and a shadow that gave way there too would leave a rim.
float beside_box(float inside) { return (1.0 - inside) / max(1.0 - inside * edge_color.a, 1e-4); }

struct Projection {
  float along; // from 0 at the segment's start to 1 at its end
  float away;  // the distance from the segment
};

Projection project(vec2 p, vec2 from, vec2 to) {
  float along = dot(p - from, to - from) / dot(to - from, to - from);
  vec2 nearest = mix(from, to, clamp(along, 0.0, 1.0));
  return Projection(along, distance(p, nearest));
}

// Where segments meet, each pixel belongs to the nearer one alone. `radii` holds the points before and after.
float segment_coverage(vec2 p, uint shape, float scale) {
  const float TIE = 1.3e-3;
  Projection own = project(p, params.xy, params.zw);
  Projection previous = project(p, radii.xy, params.xy);
  Projection next = project(p, params.zw, radii.zw);
  bool previous_is_nearer = previous.along < 1.0 && previous.away < own.away + TIE;
  if (has(shape, LUN_QUAD_HAS_PREVIOUS) && (own.along < TIE || previous_is_nearer)) return 0.0;
  bool next_is_nearer = own.along >= 1.0 || next.away + TIE <= own.away;
  if (has(shape, LUN_QUAD_HAS_NEXT) && next.along >= TIE && next_is_nearer) return 0.0;
  float half_thickness = scale_thickness.y;
  return coverage(own.away - half_thickness, scale) - coverage(own.away + half_thickness, scale);
}

bool is_textured(uint kind, uint shape) {
  bool is_plain_texture = kind == LUN_QUAD_GLYPH || kind == LUN_QUAD_IMAGE;
  if (!GENERAL) return TEXTURED && is_plain_texture;
  bool is_gradient = kind == LUN_QUAD_BOX && has(shape, LUN_QUAD_GRADIENT);
  return is_plain_texture || is_gradient || kind == LUN_QUAD_HOST_TEXTURE;
}

// An outline lies under its letter too, where it must not show as the two fade. `edge_color` has their opacity,
// and is clear if the letter is translucent anyway.
float outline_coverage(vec4 texel) {
  float letter = edge_color.a > 0.0 ? texel.a - texel.g : 0.0;
  return texel.a * (1.0001 - letter) / (1.0001 - letter * edge_color.a);
}

// The colour inside the quad's outline.
vec4 fill(vec2 p, uint kind, uint shape) {
  // A view whose pipeline the game has not given shows its plain image, or nothing if it has none.
  if (GENERAL && kind == LUN_QUAD_HOST_TEXTURE && texels.z == 0.0) return vec4(0.0);
  if (!is_textured(kind, shape)) return color;
  vec2 uv = texture_position(p, kind, shape);
  if (GENERAL && has(shape, LUN_QUAD_BORDERED) && uv != clamp(uv, 0.0, 1.0)) return edge_color;
  vec4 texel = sample_texels(uv, shape);
  if (GENERAL && kind == LUN_QUAD_GLYPH && has(shape, LUN_QUAD_OUTLINE)) return color * outline_coverage(texel);
  return color * texel;
}

// From the inner edge of a border whose sides differ. `extra_rect` has their widths, from the left clockwise.
float inner_distance(vec2 p) {
  vec4 sides = extra_rect;
  vec2 half_size = extent.xy - (sides.xy + sides.zw) / 2.0;
  vec4 widths = max(radii - sides.xzzx, 0.0);
  vec4 heights = max(corner_heights() - sides.yyww, 0.0);
  return oval_distance(p - (sides.xy - sides.zw) / 2.0, half_size, widths, heights);
}

vec4 shade(vec2 p, uint kind, uint shape, float scale) {
  vec4 paint = fill(p, kind, shape);
  if (has_extra(LUN_EXTRA_RAMP)) paint *= glyph_gradient(p);
  if (!ROUNDED) return paint;
  if (GENERAL && kind == LUN_QUAD_SEGMENT) return paint * segment_coverage(p + extent.zw, shape, scale);
  bool is_sector = GENERAL && kind == LUN_QUAD_IMAGE && has(shape, LUN_QUAD_RADIAL);
  float distance = oval_distance(p, extent.xy, radii, is_sector ? radii : corner_heights());
  float inside = coverage(distance, scale);
  if (has_extra(LUN_EXTRA_INSET)) return paint * (1.0 - shadow_coverage(p, scale)) * inside;
  if (GENERAL && kind == LUN_QUAD_SHADOW) return paint * shadow_coverage(p, scale) * beside_box(inside);
  if (is_sector) inside *= sector_coverage(p, scale);
  float border_width = params.x;
  if (kind != LUN_QUAD_BOX || border_width == 0.0) return paint * inside;
  float within_border = coverage(distance + border_width, scale);
  if (has_extra(LUN_EXTRA_SIDES)) within_border = min(coverage(inner_distance(p), scale), inside);
  vec4 border = edge_color + paint * (1.0 - edge_color.a);
  return paint * within_border + border * (inside - within_border);
}

// A layer's texture lies on the screen pixel for pixel, and its contents were clipped as they were drawn.
vec4 shade_layer() {
  ivec2 texel = ivec2(floor(screen_position() - frame.layer_origin));
  bool is_inside = all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, textureSize(lun_picture0, 0)));
  return is_inside ? color * texelFetch(lun_picture0, texel, 0) : vec4(0.0);
}

// CSS's saturate, brightness, contrast and hue-rotate, each clamped before the next. The hue is in radians.
vec4 toned(vec4 shaded, vec4 tone) {
  const vec3 LUMINANCE = vec3(0.213, 0.715, 0.072);
  const mat3 QUARTER_TURN = mat3(-0.213, 0.143, -0.787, -0.715, 0.140, 0.715, 0.928, -0.283, 0.072);
  vec3 rgb = shaded.rgb / max(shaded.a, 1e-6);
  rgb = clamp(mix(vec3(dot(rgb, LUMINANCE)), rgb, tone.x), 0.0, 1.0);
  rgb = clamp(rgb * tone.y, 0.0, 1.0);
  rgb = clamp((rgb - 0.5) * tone.z + 0.5, 0.0, 1.0);
  rgb = mix(vec3(dot(rgb, LUMINANCE)), rgb, cos(tone.w)) + sin(tone.w) * (QUARTER_TURN * rgb);
  return vec4(clamp(rgb, 0.0, 1.0), 1.0) * shaded.a;
}

// The texture that a filter or a composite reads. Only a part of it is in use, so its edges are made here.
vec4 sample_source(vec2 at) {
  vec2 size = frame.sampling.zw;
  vec2 last = ceil(size) - 0.5;
  vec2 share = vec2(1.0);
  if (uint(frame.edge) == LUN_EDGE_CLEAR)
    share = clamp(min(at + 0.5, last + 1.0 - at), 0.0, 1.0);
  else
    at = size - abs(mod(at, 2.0 * size) - size);
  at = clamp(at, vec2(0.5), last);
  // A composite's first picture is its mask, and a filter's may be the game's scene.
  vec4 texel = COMPOSITE ? sample_level(lun_picture1, at, 0U) : sample_picture(at, 0U);
  return texel * share.x * share.y;
}

// Lays what is behind a turned or tilted pane flat.
vec4 shade_warp() {
  vec2 at = mat2(frame.surface) * gl_FragCoord.xy + frame.layer_origin;
  float depth = dot(frame.sampling.xy, gl_FragCoord.xy) + frame.blurring.w;
  return sample_source(at / max(depth, 1e-3));
}

// A Gaussian blur along one axis. Linear filtering makes each sample stand for two texels.
vec4 shade_filter() {
  vec2 at = gl_FragCoord.xy * frame.sampling.xy + frame.layer_origin;
  vec4 sum = sample_source(at);
  float sigma = frame.blurring.z;
  if (sigma == 0.0) return frame.surface == vec4(1.0, 1.0, 1.0, 0.0) ? sum : toned(sum, frame.surface);
  float total = 1.0;
  for (float near = 1.0; near < 3.0 * sigma; near += 2.0) {
    vec2 distances = vec2(near, near + 1.0);
    vec2 weights = exp(distances * distances * (-0.5 / (sigma * sigma)));
    float weight = weights.x + weights.y;
    vec2 away = frame.blurring.xy * (near + weights.y / max(weight, 1e-20));
    sum += (sample_source(at - away) + sample_source(at + away)) * weight;
    total += 2.0 * weight;
  }
  return sum / total;
}

vec4 sample_composite(vec2 in_node) { return color * sample_source(in_node * frame.sampling.xy + frame.layer_origin); }

float inside_corners(vec2 p, float scale) {
  return coverage(oval_distance(p, extent.xy, radii, corner_heights()), scale);
}

vec4 shade_glass(vec2 in_node, float scale) {
  vec4 behind = sample_source(in_node * frame.sampling.xy + frame.layer_origin);
  // Where the game's scene shows through, a blur of the UI alone would be wrong.
  if (uint(frame.edge) == LUN_EDGE_OPAQUE_ONLY)
    behind *= smoothstep(0.9, 0.99, behind.a) / max(behind.a, 1e-6);
  return color * behind * inside_corners(in_node - extent.zw, scale);
}

// A mask shows nothing outside its view's rounded box.
vec4 shade_masked(vec2 in_node, uint shape, float scale) {
  vec2 p = in_node - extent.zw;
  vec2 uv = has(shape, LUN_QUAD_GRADIENT) ? ramp_position(p, shape) : p / extent.xy * 0.5 + 0.5;
  float shown = sample_texels(uv, shape).a * inside_corners(p, scale);
  // A tilt comes after the mask, and so softens their common edge only once.
  vec2 inner = max(extent.xy - 0.5 / scale, 0.0);
  if (has_extra(LUN_EXTRA_TILTED)) return shown * sample_composite(clamp(p, -inner, inner) + extent.zw);
  // As in a browser, the mask's image has an edge of its own, besides that of the box which clips it.
  return shown * coverage(box_distance(p, extent.xy, vec4(0.0)), scale) * sample_composite(in_node);
}

vec4 shade_composite(uint kind, uint shape, float scale) {
  if (untilted.z <= 0.0) return vec4(0.0);
  vec2 in_node = untilted.xy / untilted.z;
  if (kind == LUN_QUAD_GLASS) return shade_glass(in_node, scale);
  return has_extra(LUN_EXTRA_MASKED) ? shade_masked(in_node, shape, scale) : sample_composite(in_node);
}

void main() {
  if (FILTER) {
    result = has_option(LUN_OPTION_WARP) ? shade_warp() : shade_filter();
    return;
  }
  uint shape = info.x;
  uint kind = shape & LUN_QUAD_KIND;
  float scale = GENERAL ? scale_thickness.x : 1.0;
  if (GENERAL && !COMPOSITE && kind == LUN_QUAD_LAYER) {
    result = shade_layer();
  } else {
    result = COMPOSITE ? shade_composite(kind, shape, scale) : shade(position_uv.xy, kind, shape, scale);
    if (has_extra(LUN_EXTRA_TONED)) result = toned(result, extra_params);
    result = clipped(result, scale);
  }
  result = for_target(result);
}
