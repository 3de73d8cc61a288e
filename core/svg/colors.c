// Colours as CSS writes them.
#include "svg/values.h"

#include "vector/path_data.h"

typedef struct named_color {
  const char *name;
  uint32_t rgb; // as it is written, with red highest
} named_color;

// From CSS Color Module Level 4.
static const named_color names[] = {{"aliceblue", 0xf0f8ff},
                                    {"antiquewhite", 0xfaebd7},
                                    {"aqua", 0x00ffff},
                                    {"aquamarine", 0x7fffd4},
                                    {"azure", 0xf0ffff},
                                    {"beige", 0xf5f5dc},
                                    {"bisque", 0xffe4c4},
                                    {"black", 0x000000},
                                    {"blanchedalmond", 0xffebcd},
                                    {"blue", 0x0000ff},
                                    {"blueviolet", 0x8a2be2},
                                    {"brown", 0xa52a2a},
                                    {"burlywood", 0xdeb887},
                                    {"cadetblue", 0x5f9ea0},
                                    {"chartreuse", 0x7fff00},
                                    {"chocolate", 0xd2691e},
                                    {"coral", 0xff7f50},
                                    {"cornflowerblue", 0x6495ed},
                                    {"cornsilk", 0xfff8dc},
                                    {"crimson", 0xdc143c},
                                    {"cyan", 0x00ffff},
                                    {"darkblue", 0x00008b},
                                    {"darkcyan", 0x008b8b},
                                    {"darkgoldenrod", 0xb8860b},
                                    {"darkgray", 0xa9a9a9},
                                    {"darkgreen", 0x006400},
                                    {"darkgrey", 0xa9a9a9},
                                    {"darkkhaki", 0xbdb76b},
                                    {"darkmagenta", 0x8b008b},
                                    {"darkolivegreen", 0x556b2f},
                                    {"darkorange", 0xff8c00},
                                    {"darkorchid", 0x9932cc},
                                    {"darkred", 0x8b0000},
                                    {"darksalmon", 0xe9967a},
                                    {"darkseagreen", 0x8fbc8f},
                                    {"darkslateblue", 0x483d8b},
                                    {"darkslategray", 0x2f4f4f},
                                    {"darkslategrey", 0x2f4f4f},
                                    {"darkturquoise", 0x00ced1},
                                    {"darkviolet", 0x9400d3},
                                    {"deeppink", 0xff1493},
                                    {"deepskyblue", 0x00bfff},
                                    {"dimgray", 0x696969},
                                    {"dimgrey", 0x696969},
                                    {"dodgerblue", 0x1e90ff},
                                    {"firebrick", 0xb22222},
                                    {"floralwhite", 0xfffaf0},
                                    {"forestgreen", 0x228b22},
                                    {"fuchsia", 0xff00ff},
                                    {"gainsboro", 0xdcdcdc},
                                    {"ghostwhite", 0xf8f8ff},
                                    {"gold", 0xffd700},
                                    {"goldenrod", 0xdaa520},
                                    {"gray", 0x808080},
                                    {"green", 0x008000},
                                    {"greenyellow", 0xadff2f},
                                    {"grey", 0x808080},
                                    {"honeydew", 0xf0fff0},
                                    {"hotpink", 0xff69b4},
                                    {"indianred", 0xcd5c5c},
                                    {"indigo", 0x4b0082},
                                    {"ivory", 0xfffff0},
                                    {"khaki", 0xf0e68c},
                                    {"lavender", 0xe6e6fa},
                                    {"lavenderblush", 0xfff0f5},
                                    {"lawngreen", 0x7cfc00},
                                    {"lemonchiffon", 0xfffacd},
                                    {"lightblue", 0xadd8e6},
                                    {"lightcoral", 0xf08080},
                                    {"lightcyan", 0xe0ffff},
                                    {"lightgoldenrodyellow", 0xfafad2},
                                    {"lightgray", 0xd3d3d3},
                                    {"lightgreen", 0x90ee90},
                                    {"lightgrey", 0xd3d3d3},
                                    {"lightpink", 0xffb6c1},
                                    {"lightsalmon", 0xffa07a},
                                    {"lightseagreen", 0x20b2aa},
                                    {"lightskyblue", 0x87cefa},
                                    {"lightslategray", 0x778899},
                                    {"lightslategrey", 0x778899},
                                    {"lightsteelblue", 0xb0c4de},
                                    {"lightyellow", 0xffffe0},
                                    {"lime", 0x00ff00},
                                    {"limegreen", 0x32cd32},
                                    {"linen", 0xfaf0e6},
                                    {"magenta", 0xff00ff},
                                    {"maroon", 0x800000},
                                    {"mediumaquamarine", 0x66cdaa},
                                    {"mediumblue", 0x0000cd},
                                    {"mediumorchid", 0xba55d3},
                                    {"mediumpurple", 0x9370db},
                                    {"mediumseagreen", 0x3cb371},
                                    {"mediumslateblue", 0x7b68ee},
                                    {"mediumspringgreen", 0x00fa9a},
                                    {"mediumturquoise", 0x48d1cc},
                                    {"mediumvioletred", 0xc71585},
                                    {"midnightblue", 0x191970},
                                    {"mintcream", 0xf5fffa},
                                    {"mistyrose", 0xffe4e1},
                                    {"moccasin", 0xffe4b5},
                                    {"navajowhite", 0xffdead},
                                    {"navy", 0x000080},
                                    {"oldlace", 0xfdf5e6},
                                    {"olive", 0x808000},
                                    {"olivedrab", 0x6b8e23},
                                    {"orange", 0xffa500},
                                    {"orangered", 0xff4500},
                                    {"orchid", 0xda70d6},
                                    {"palegoldenrod", 0xeee8aa},
                                    {"palegreen", 0x98fb98},
                                    {"paleturquoise", 0xafeeee},
                                    {"palevioletred", 0xdb7093},
                                    {"papayawhip", 0xffefd5},
                                    {"peachpuff", 0xffdab9},
                                    {"peru", 0xcd853f},
                                    {"pink", 0xffc0cb},
                                    {"plum", 0xdda0dd},
                                    {"powderblue", 0xb0e0e6},
                                    {"purple", 0x800080},
                                    {"rebeccapurple", 0x663399},
                                    {"red", 0xff0000},
                                    {"rosybrown", 0xbc8f8f},
                                    {"royalblue", 0x4169e1},
                                    {"saddlebrown", 0x8b4513},
                                    {"salmon", 0xfa8072},
                                    {"sandybrown", 0xf4a460},
                                    {"seagreen", 0x2e8b57},
                                    {"seashell", 0xfff5ee},
                                    {"sienna", 0xa0522d},
                                    {"silver", 0xc0c0c0},
                                    {"skyblue", 0x87ceeb},
                                    {"slateblue", 0x6a5acd},
                                    {"slategray", 0x708090},
                                    {"slategrey", 0x708090},
                                    {"snow", 0xfffafa},
                                    {"springgreen", 0x00ff7f},
                                    {"steelblue", 0x4682b4},
                                    {"tan", 0xd2b48c},
                                    {"teal", 0x008080},
                                    {"thistle", 0xd8bfd8},
                                    {"tomato", 0xff6347},
                                    {"turquoise", 0x40e0d0},
                                    {"violet", 0xee82ee},
                                    {"wheat", 0xf5deb3},
                                    {"white", 0xffffff},
                                    {"whitesmoke", 0xf5f5f5},
                                    {"yellow", 0xffff00},
                                    {"yellowgreen", 0x9acd32}};

static bool scan_name(const char **cursor, lun_color *color) {
  char initial = (char)(**cursor | ('a' - 'A'));
  for (const named_color *known = names; known < names + LUN_COUNT(names); known++) {
    if (known->name[0] != initial || !lun_svg_scan_word(cursor, known->name)) continue;
    *color = lun_swap_bytes(known->rgb << 8 | 255);
    return true;
  }
  *color = 0;
  return lun_svg_scan_word(cursor, "transparent");
}

// Gives a share from 0 to 1. A number with no percent sign is out of `whole`.
static bool scan_share(const char **cursor, float whole, float *share) {
  if (!lun_svg_scan_length(cursor, whole, 0, share)) return false;
  *share = lun_clamp(*share / whole, 0, 1);
  return true;
}

static bool scan_rgb(const char **cursor, float rgb[3]) {
  return scan_share(cursor, 255, &rgb[0]) && scan_share(cursor, 255, &rgb[1]) &&
         scan_share(cursor, 255, &rgb[2]);
}

static bool scan_hsl(const char **cursor, float rgb[3]) {
  float hue, saturation, lightness;
  if (!lun_svg_scan_angle(cursor, &hue) || !scan_share(cursor, 100, &saturation) ||
      !scan_share(cursor, 100, &lightness))
    return false;
  float reach = saturation * lun_min(lightness, 1 - lightness);
  for (int i = 0; i < 3; i++) {
    // A channel is full within 60 degrees of its own hue, and gone beyond 120.
    float away = fabsf(remainderf(hue - 120 * (float)i, 360));
    rgb[i] = lightness + reach * lun_clamp((90 - away) / 30, -1, 1);
  }
  return true;
}

static bool scan_function(const char **cursor, bool (*scan_channels)(const char **, float[3]),
                          lun_color *color) {
  float rgb[3];
  float alpha = 1;
  if (!scan_channels(cursor, rgb)) return false;
  lun_svg_scan_word(cursor, "/");
  if (**cursor != ')' && !scan_share(cursor, 1, &alpha)) return false;
  *color = lun_channel_byte(alpha) << 24;
  for (int i = 0; i < 3; i++) *color |= lun_channel_byte(rgb[i]) << 8 * i;
  return lun_svg_scan_word(cursor, ")");
}

static bool scan_plain_color(const char **cursor, lun_color *color) {
  if (lun_svg_scan_word(cursor, "rgb(") || lun_svg_scan_word(cursor, "rgba("))
    return scan_function(cursor, scan_rgb, color);
  if (lun_svg_scan_word(cursor, "hsl(") || lun_svg_scan_word(cursor, "hsla("))
    return scan_function(cursor, scan_hsl, color);
  if (**cursor != '#') return scan_name(cursor, color);
  size_t size = 1 + strspn(*cursor + 1, "0123456789abcdefABCDEF");
  if (!lun_color_parse(*cursor, size, color)) return false;
  *cursor = lun_after_svg_spaces(*cursor + size);
  return true;
}

bool lun_svg_scan_color(const char **cursor, lun_vector_color *color) {
  lun_vector_color found = {.color = LUN_WHITE, .is_current = lun_svg_scan_word(cursor, "currentcolor")};
  if (!found.is_current && !scan_plain_color(cursor, &found.color)) return false;
  // A colour for print may follow, and the one before it stands in for it.
  if (lun_svg_scan_word(cursor, "icc-color(")) *cursor += strlen(*cursor);
  *color = found;
  return true;
}
