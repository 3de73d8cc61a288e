#include "label/rich_text.h"

#include "label/label.h"
#include "text/unicode.h"
#include "view/attachment.h"

static LUN_NOINLINE bool add_caption(lun_tree *tree, lun_view *button, lun_error *error) {
  lun_style *style = lun_style_share_in(&tree->styles, button->props->owner->theme, LUN_KIND_TEXT, NULL, 0);
  lun_view *caption = lun_view_allocate(tree, style, button->package, NULL, error);
  if (!caption) return false;
  // Inserting it works out its text style, which takes from the button only if it is the caption by then.
  button->caption = caption;
  if (lun_view_insert(tree, button, caption, NULL, error)) return true;
  button->caption = NULL;
  lun_view_destroy(tree, caption);
  return false;
}

// A cleanup may destroy anything, the label included.
static LUN_NOINLINE bool replace_spans(lun_tree *tree, lun_view *label, lun_view *rich, lun_error *error) {
  bool is_there = rich && rich->parent == label && !rich->next;
  if (rich && !is_there && !lun_view_insert(tree, label, rich, NULL, error)) return false;
  for (uint32_t left = label->child_count;
       left && lun_is_alive(label) && label->first_child && label->first_child != rich; left--)
    lun_view_destroy(tree, label->first_child);

  return true;
}

static bool has_room(const lun_view *label, lun_value text, lun_error *error) {
  lun_quota quota = label->package->shown;
  quota.used -= lun_text_charge(label->label->text);
  return lun_quota_allows(quota, lun_text_charge(text)) ||
         LUN_FAIL(error, "the text, lines and layers of the mod '%s' may take at most %zu MB",
                  label->package->id->text, quota.limit >> 20);
}

bool lun_view_set_text(lun_tree *tree, lun_view *view, lun_value text, lun_error *error) {
  lun_view *rich = NULL;
  if (text.type == LUN_VIEW && view->kind != LUN_KIND_EDIT) {
    rich = lun_resolve(tree, text.handle);
    if (!rich) return lun_explain_dead(tree, text.handle, error);
  } else if (text.type > LUN_NUMBER && text.type != LUN_STRING) {
    return lun_expected("a string or a number", text, error);
  } else if (text.type == LUN_STRING && text.string->size > LUN_LONGEST_TEXT) {
    return LUN_FAIL(error, "it is longer than %d MB", LUN_LONGEST_TEXT >> 20);
  }
  // `cond and "text"` is a common way to say "nothing".
  if (rich || !lun_is_truthy(text)) text = LUN_NIL_VALUE;
  if (view->kind == LUN_KIND_BUTTON) {
    lun_view_notify(tree, view, LUN_P_text);
    if (text.type == LUN_NIL && !rich) {
      if (view->caption) lun_view_destroy(tree, view->caption);
      return true;
    }
    if (!view->caption && !add_caption(tree, view, error)) return false;
    view = view->caption;
  }
  if (text.type == LUN_STRING && view->package->shown.limit && !has_room(view, text, error)) return false;
  if ((rich || view->first_child) && !replace_spans(tree, view, rich, error)) return false;
  return lun_label_set(tree, view, text) || lun_out_of_memory(error);
}

bool lun_view_set_own_text(lun_tree *tree, lun_view *span, lun_value text, lun_error *error) {
  assert(span->kind == LUN_KIND_SPAN && text.type == LUN_STRING && text.string->size <= LUN_LONGEST_TEXT);
  return has_room(span, text, error) && (lun_label_set(tree, span, text) || lun_out_of_memory(error));
}

lun_value lun_view_get_text(lun_tree *tree, lun_view *view) {
  if (view->kind == LUN_KIND_BUTTON) view = view->caption;
  if (!view) return LUN_NIL_VALUE;
  lun_view_track(tree, view, LUN_P_text);
  return lun_label_get(tree, view);
}
