#include "label/text_style.h"

#include "asset/fonts.h"
#include "text/bitmap_glyph.h"
#include "view/caps.h"
#include "view/restyle.h"

enum { FIRST_INHERITED = LUN_P_font, INHERITED_COUNT = LUN_P_tail_indent - LUN_P_font + 1 };

static const lun_color BLACK = 0xff000000U;

static uint32_t inherited_declared(const lun_props *props) {
  enum { WORD = FIRST_INHERITED / 64, SHIFT = FIRST_INHERITED % 64 };
  const uint64_t *words = props->declared.words;
  return (words[WORD] >> SHIFT | words[WORD + 1] << 1 << (63 - SHIFT)) & ((1U << INHERITED_COUNT) - 1);
}

static void take(lun_tree *tree, lun_text_style *style, const lun_props *props, const lun_view *from,
                 const lun_view *view, lun_property property) {
  const lun_string *data = lun_props_get(props, property).string;
  switch (property) {
  case LUN_P_font:
    style->font.family =
        lun_library_family(tree->library, from->package ? from->package : view->package, props->font);
    break;
  case LUN_P_font_size:
    if (props->font_size > LUN_LARGEST_FONT) lun_report_cap(tree, from, LUN_CAPPED_FONT_SIZE);
    style->font.size = lun_min(props->font_size, LUN_LARGEST_FONT);
    break;
  case LUN_P_weight: style->font.weight = props->weight; break;
  case LUN_P_italic: style->font.italic = props->italic; break;
  case LUN_P_color:
    style->ink.color = props->color.color;
    style->ink.has_gradient = props->color.gradient != NULL;
    break;
  case LUN_P_text_background: style->ink.background = props->text_background; break;
  case LUN_P_letter_spacing: style->font.letter_spacing = props->letter_spacing; break;
  case LUN_P_outline: memcpy(&style->ink.outline, data->text, sizeof(lun_outline)); break;
  case LUN_P_underline: memcpy(&style->ink.underline, data->text, sizeof(lun_text_decoration)); break;
  case LUN_P_strikethrough: memcpy(&style->ink.strike, data->text, sizeof(lun_text_decoration)); break;
  case LUN_P_text_shadow: {
    const lun_shadow *shadow = (const void *)data->text;
    style->ink.shadow = (lun_text_shadow){shadow->x, shadow->y, shadow->blur, shadow->color};
    break;
  }
  case LUN_P_wave: style->ink.motion.wave = tree->reduces_motion ? 0 : props->wave; break;
  case LUN_P_wave_speed: style->ink.motion.wave_speed = props->wave_speed; break;
  case LUN_P_shake: style->ink.motion.shake = tree->reduces_motion ? 0 : props->shake; break;
  case LUN_P_shake_speed: style->ink.motion.shake_speed = props->shake_speed; break;
  case LUN_P_text_align: style->lines.align = props->text_align; break;
  case LUN_P_text_direction: style->font.direction = props->text_direction; break;
  case LUN_P_line_break: style->lines.breaking = props->line_break; break;
  case LUN_P_line_height: style->lines.height = props->line_height; break;
  case LUN_P_line_spacing: style->lines.spacing = props->line_spacing; break;
  case LUN_P_text_indent: style->lines.first_indent = props->text_indent; break;
  case LUN_P_head_indent: style->lines.head_indent = props->head_indent; break;
  default: style->lines.tail_indent = props->tail_indent; break;
  }
}

// Takes those of the missing properties that `props` declares, and returns the rest.
static inline uint32_t take_missing(lun_tree *tree, lun_text_style *style, const lun_props *props,
                                    const lun_view *from, const lun_view *view, uint32_t missing) {
  uint32_t found = missing & inherited_declared(props);
  for (uint32_t left = found; left; left &= left - 1)
    take(tree, style, props, from, view, FIRST_INHERITED + lun_lowest_bit(left));
  return missing & ~found;
}

static void choose_face(const lun_tree *tree, lun_text_style *style, bool has_size) {
  const lun_fonts *fonts = tree->fonts;
  lun_font_style *font = &style->font;
  if (!font->family) font->family = lun_built_in_family(fonts);
  lun_face_choice choice = lun_family_choose(tree->fonts, font->family, font->weight, font->italic);
  const lun_face *face = font->face = choice.face;
  font->synthetic_bold = choice.synthetic_bold;
  font->synthetic_italic = choice.synthetic_italic;
  if (!has_size && face->bitmaps) font->size = lun_bitmap_font_size(face);
  // `line_height` is a multiple of the font size, and becomes a length here.
  float multiple = style->lines.height;
  style->lines.height = multiple > 0
                            ? multiple * font->size
                            : lun_round((face->ascent + face->descent + face->line_gap) * font->size);
  style->lines.baseline = (style->lines.height + (face->ascent - face->descent) * font->size) / 2;
  style->lines.spacing = lun_max(style->lines.spacing, -style->lines.height);
  style->lines.language_version = fonts->language_version;
}

// In a mirrored screen a number or a Latin name starts on the right, as the words around it do.
static uint8_t mirrored_alignment(uint8_t align) {
  if (align == LUN_TEXT_START) return LUN_TEXT_RIGHT;
  return align == LUN_TEXT_END ? LUN_TEXT_LEFT : align;
}

static void take_own(lun_text_style *style, const lun_view *view) {
  const lun_props *props = lun_own_text_props(view);
  lun_line_style *lines = &style->lines;
  lines->vertical_align = props->vertical_align;
  if (lun_is_mirrored(view) && style->font.direction == LUN_DIRECTION_AUTO)
    lines->align = mirrored_alignment(lines->align);
  style->ink.is_crisp = props->filter == LUN_NEAREST || style->font.family->is_pixel;
  if (view->kind != LUN_KIND_EDIT) {
    lines->max_lines = props->max_lines;
    lines->overflow = props->overflow;
    lines->min_size = props->min_font_size;
  } else if (!props->multiline) {
    lines->breaking = LUN_BREAK_NONE;
    if (!lines->vertical_align) lines->vertical_align = LUN_TEXT_MIDDLE;
  }
}

// A span has no box of its own to fill or to fade.
static void take_from_spans(lun_text_paint *ink, const lun_view *view) {
  float opacity = 1;
  bool has_background = false;
  for (; lun_is_inline(view); view = lun_text_around(view)) {
    const lun_fill *fill = &view->props->background;
    if (!has_background && !fill->gradient && lun_alpha(fill->color)) {
      ink->background = fill->color;
      has_background = true;
    }
    opacity *= view->props->opacity;
  }
  lun_color *colors[] = {&ink->color,           &ink->background,   &ink->outline.color,
                         &ink->underline.color, &ink->strike.color, &ink->shadow.color};
  for (size_t i = 0; opacity < 1 && i < LUN_COUNT(colors); i++) *colors[i] = lun_faded(*colors[i], opacity);
}

// Widens the reach by the most that the span's transform can move a point.
static void reach_through_transform(lun_text_paint *ink, const lun_props *props) {
  const float FARTHEST = 1e6F; // keeps the products of nested spans finite
  const float *scale = props->scale;
  const float *pivot = props->pivot;
  // For each unit of a point's distance from the pivot.
  float by_scale = lun_max(fabsf(scale[LUN_X] - 1), fabsf(scale[LUN_Y] - 1));
  float by_turn =
      lun_min(fabsf(props->rotate) * (LUN_PI / 180), 2) * lun_max(fabsf(scale[LUN_X]), fabsf(scale[LUN_Y]));
  float moved = by_scale + by_turn;
  float from_pivot = 0.5F + lun_max(fabsf(pivot[LUN_X] - 0.5F), fabsf(pivot[LUN_Y] - 0.5F));
  float shift = fabsf(props->translate_x.offset) + fabsf(props->translate_y.offset);
  float shift_share = fabsf(props->translate_x.scale) + fabsf(props->translate_y.scale);
  ink->is_transformed |= moved > 0 || shift > 0 || shift_share > 0;
  ink->reach = lun_min(ink->reach * (1 + moved) + shift, FARTHEST);
  ink->swing = lun_min(ink->swing * (1 + moved) + moved * from_pivot + shift_share, FARTHEST);
}

static void mix_ink(lun_text_style *style, const lun_view *view) {
  lun_text_paint *ink = &style->ink;
  const lun_line_style *lines = &style->lines;
  if (!ink->outline.has_color) ink->outline.color = ink->outline.is_hollow ? ink->color : BLACK;
  if (!ink->underline.has_color) ink->underline.color = ink->color;
  if (!ink->strike.has_color) ink->strike.color = ink->color;
  if (lun_is_inline(view)) take_from_spans(ink, view);
  ink->outline.miter_limit = lun_clamp(ink->outline.miter_limit, 1, 16);
  bool has_bars = lun_alpha(ink->background) || ink->underline.is_on || ink->strike.is_on;
  ink->is_plain = !has_bars && !lun_alpha(ink->shadow.color) && ink->outline.width == 0;
  ink->is_moving = ink->motion.wave > 0 || ink->motion.shake > 0;
  ink->is_bare = !has_bars && !ink->is_moving && !ink->has_gradient && view->kind != LUN_KIND_EDIT &&
                 !view->props->selectable && lines->first_indent == 0 && lines->head_indent == 0 &&
                 lines->tail_indent == 0 && lines->overflow != LUN_OVERFLOW_SHRINK &&
                 !lun_property_set_has(&lun_own_text_props(view)->declared, LUN_P_reveal);
  // Accents, italics and tight lines reach outside the line boxes.
  float size = style->font.size;
  ink->reach = size * 0.5F + lun_max(size * 1.2F - lines->height, 0) / 2;
  if (ink->is_bare && ink->is_plain && style->font.letter_spacing >= 0) return;
  ink->reach +=
      ink->outline.width * (ink->outline.join == LUN_JOIN_MITER ? ink->outline.miter_limit : 1) +
      lun_max(fabsf(ink->shadow.x), fabsf(ink->shadow.y)) + ink->shadow.blur * 1.5F +
      lun_max(ink->underline.thickness, ink->strike.thickness) + size * 0.25F + 3 +
      lun_max(lun_max(-lines->head_indent - lun_min(lines->first_indent, 0), -lines->tail_indent), 0) +
      lun_max(-style->font.letter_spacing, 0) +
      (ink->motion.wave * LUN_WAVE_EMS + ink->motion.shake * LUN_SHAKE_EMS) * size;
}

lun_text_style lun_text_style_of(lun_tree *tree, const lun_view *view) {
  const lun_props *defaults = &tree->styles.defaults;
  lun_text_style style = {
      .font = {.size = defaults->font_size, .weight = defaults->weight},
      .ink = {.color = defaults->color.color,
              .motion = {.wave_speed = defaults->wave_speed, .shake_speed = defaults->shake_speed}}};
  uint32_t missing = UINT32_MAX;
  const lun_view *above = view;
  do {
    missing = take_missing(tree, &style, above->props, above, view, missing);
    const lun_props *themed = lun_theme_above(above);
    if (themed) missing = take_missing(tree, &style, themed, above, view, missing);
    above = above->parent;
  } while (above);
  choose_face(tree, &style, !(missing & 1U << (LUN_P_font_size - FIRST_INHERITED)));
  take_own(&style, view);
  mix_ink(&style, view);
  for (; lun_is_inline(view); view = lun_text_around(view))
    if (lun_declares_any(view->props, LUN_P_scale, LUN_P_translate_y))
      reach_through_transform(&style.ink, view->props);
  return style;
}

lun_string *lun_text_style_intern(lun_tree *tree, const lun_text_style *style) {
  lun_string *last = tree->styles.last_text_style;
  if (last && memcmp(last->text, (const char *)style, sizeof *style) == 0) return last;
  lun_string *interned = lun_intern(tree->env, style, sizeof *style);
  if (!interned) return last;
  lun_string_release(tree->env, last);
  tree->styles.last_text_style = interned;
  return interned;
}

bool lun_text_styles_open(lun_tree *tree) {
  lun_text_style style = lun_text_style_of(tree, tree->canvas);
  return lun_text_style_intern(tree, &style);
}
