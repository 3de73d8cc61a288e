#include "view/label.h"

#include "view/attachment.h"
#include "view/dirty.h"

static void resized(lun_tree *tree, lun_view *view) {
  if (view->measures.known) lun_relayout(tree, view, LUN_RECHECK);
  lun_touch(tree, view, LUN_REPAINT | LUN_BOUNDS);
}

void lun_label_changed(lun_tree *tree, lun_view *view) {
  view->label->is_shaped = false;
  resized(tree, view);
}

void lun_label_restyle(lun_tree *tree, lun_view *view, const lun_label *style) {
  lun_label *label = view->label;
  if (label->face != style->face) label->is_shaped = false;
  if (label->face != style->face || label->size != style->size || label->line_height != style->line_height ||
      label->wraps != style->wraps)
    resized(tree, view);
  else if (label->color != style->color || label->align != style->align || label->bold != style->bold ||
           label->italic != style->italic)
    lun_touch(tree, view, LUN_REPAINT | LUN_BOUNDS);
  lun_label kept = *label;
  *label = *style;
  label->text = kept.text;
  label->paragraph = kept.paragraph;
  label->is_shaped = kept.is_shaped;
}

static void store(lun_tree *tree, lun_view *view, lun_value text) {
  lun_assign(tree->graph, &view->label->text, text);
  lun_label_changed(tree, view);
  lun_view_notify(tree, view, LUN_P_text);
}

static bool set_edit(lun_tree *tree, lun_view *view, lun_value text) {
  char buffer[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *bytes = lun_value_text(text, buffer, &size);
  lun_string *empty = lun_intern_text(tree->env, "");
  lun_selection at_end = {0, 0};
  lun_string *line = empty ? lun_editor_replace(tree->fonts, empty, &at_end, bytes, size, 0) : NULL;
  if (line && !lun_equal(view->label->text, lun_wrap(LUN_STRING, line))) {
    view->edit->selection = at_end;
    store(tree, view, lun_wrap(LUN_STRING, line));
  }
  lun_string_release(tree->env, empty);
  lun_string_release(tree->env, line);
  return line != NULL;
}

bool lun_label_set(lun_tree *tree, lun_view *view, lun_value text) {
  lun_value old = view->label->text;
  if (view->kind == LUN_KIND_EDIT) return set_edit(tree, view, text);
  if (old.type != text.type || old.handle != text.handle) store(tree, view, text);
  return true;
}

void lun_label_prepare(lun_tree *tree, lun_view *view, bool find_breaks) {
  lun_label *label = view->label;
  char buffer[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *text = lun_value_text(
      lun_shows_placeholder(view) ? lun_wrap(LUN_STRING, view->props->placeholder) : label->text, buffer,
      &size);
  if (!label->is_shaped) lun_paragraph_shape(tree->fonts, &label->paragraph, label->face, text, size);
  label->is_shaped = true;
  if (find_breaks) lun_paragraph_find_breaks(tree->fonts, &label->paragraph, text, size);
}

lun_point lun_label_lines_size(const lun_label *label, float max_ems) {
  float widest = 0, lines = 0;
  for (lun_line line = {0}; !line.is_last; lines++) {
    line = lun_paragraph_line(&label->paragraph, line.next, max_ems);
    widest = lun_max(widest, line.width);
  }
  return (lun_point){widest * label->size, lines * label->line_height};
}

float lun_label_indent(const lun_label *label, float line_ems, float width) {
  float spare = width - line_ems * label->size;
  if (label->align == LUN_TEXT_CENTER) return spare / 2;
  bool right = label->align == LUN_TEXT_RIGHT ||
               label->align == (label->paragraph.starts_rtl ? LUN_TEXT_START : LUN_TEXT_END);
  return right ? spare : 0;
}
