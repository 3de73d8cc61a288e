#include "instance/cut_text.h"

#include "label/label.h"
#include "layout/geometry.h"

// Letters do not reach the top and the bottom of their line, nor its very ends.
static const float EMPTY_SHARE_OF_A_LINE = 0.15F, EMPTY_END = 1;

// In the view's own space.
static lun_box letters_of(const lun_view *view, const lun_block *block) {
  const lun_line_style *style = &block->text.style->lines;
  lun_box content = lun_content_box(view);
  float spare = content.x1 - content.x0 - block->size.x;
  float left = content.x0 + spare * lun_left_share(style->align, block->paragraphs.items[0].is_rtl);
  float top = content.y0 + block->top;
  float leading = style->height * block->scale * EMPTY_SHARE_OF_A_LINE;
  return (lun_box){left + EMPTY_END, top + leading, left + block->size.x - EMPTY_END,
                   top + block->size.y - leading};
}

// Goes outwards as far as a scroll view, in which the player can bring the text into sight.
static lun_text_cut cut_by_surroundings(const lun_view *view, lun_box letters) {
  lun_text_cut cut = LUN_TEXT_WHOLE;
  bool is_held = true; // by the box that it has reached; a badge or a popup is not
  for (; view && view->kind != LUN_KIND_SCROLL; view = view->parent) {
    if (lun_is_boxless(view)) continue;
    bool clips = lun_clips(view) || !view->parent;
    if (clips && !lun_box_covers(lun_padding_box(view), letters)) return LUN_TEXT_HIDDEN;
    if (is_held && !lun_box_covers(lun_border_box(view), letters)) cut = LUN_TEXT_SPILLS;
    if (lun_is_out_of_flow(view->props)) is_held = false;
    letters = lun_box_in_parent(view, letters);
  }
  return cut;
}

static bool splits_a_word(const lun_block *block) {
  for (uint32_t i = 0; i <= block->last.paragraph; i++)
    if (block->paragraphs.items[i].splits_a_word) return block->text.style->lines.breaking == LUN_BREAK_WORD;
  return false;
}

lun_text_cut lun_find_text_cut(lun_tree *tree, lun_view *text) {
  assert(text->kind == LUN_KIND_TEXT && !lun_is_inline(text));
  const lun_block *block = lun_fitted_text(tree, text);
  if (!block || block->size.x <= 2 * EMPTY_END) return LUN_TEXT_WHOLE;
  bool has_ellipsis = lun_is_made_to_fit(&block->text.style->lines);
  if (block->is_cut && (block->last.paragraph > 0 || block->last.line > 0)) return LUN_TEXT_EXCERPT;
  if (block->is_cut) return has_ellipsis ? LUN_TEXT_ELLIPSIS : LUN_TEXT_CLIPPED;
  if (has_ellipsis && block->size.x > block->box.x + EMPTY_END) return LUN_TEXT_ELLIPSIS;
  lun_box letters = letters_of(text, block);
  if (lun_clips(text) && !lun_box_covers(lun_padding_box(text), letters)) return LUN_TEXT_CLIPPED;
  lun_text_cut cut = cut_by_surroundings(text, letters);
  return cut == LUN_TEXT_WHOLE && splits_a_word(block) ? LUN_TEXT_SPLITS : cut;
}
