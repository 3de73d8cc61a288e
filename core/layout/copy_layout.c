#include "layout/copy_layout.h"

#include "label/label.h"
#include "layout/algorithms.h"
#include "layout/geometry.h"
#include "style/cascade.h"

enum { MOST_CHILDREN = 16 };

static bool is_placed_alike(const lun_props *a, const lun_props *b) {
  enum { PLACING = LUN_STAGE_ITEM | LUN_STAGE_PLACE | LUN_STAGE_SIBLINGS };
  if (a == b) return true;
  lun_property_set declared = lun_declared_in_either(a, b);
  LUN_TAKE_EACH_PROPERTY (property, &declared)
    if (lun_properties[property].stages & PLACING && lun_props_differ(a, b, property)) return false;
  return true;
}

static bool has_same_image_size(const lun_view *a, const lun_view *b) {
  const lun_props *x = a->props;
  const lun_props *y = b->props;
  return a->sprite && a->sprite == b->sprite && lun_frame_number(a) == lun_frame_number(b) &&
         x->source[2] == y->source[2] && x->source[3] == y->source[3] && x->image_scale == y->image_scale &&
         x->mode == y->mode && x->fit == y->fit;
}

// A label that is not bare in its box has a block.
static bool has_same_text_size(lun_tree *tree, lun_view *view, const lun_view *model) {
  return view->label->style == model->label->style && model->label->is_measured && !model->label->block &&
         lun_label_is_bare(tree, view, INFINITY) && view->label->width == model->label->width;
}

static bool is_like(lun_tree *tree, lun_view *view, const lun_view *model) {
  // Comparing different props is slow. A view that has bounds already is being laid out again because it
  // changed, as a progress bar does, so it is seldom like another.
  if (view->props != model->props && !lun_box_is_empty(view->bounds)) return false;
  if (view->flags & LUN_MEASURED || view->kind != model->kind || view->props->safe_area ||
      !is_placed_alike(view->props, model->props))
    return false;
  if (!(model->flags & LUN_MEASURED)) return true; // its size did not depend on its content
  if (view->first_child || model->first_child) return false;
  return view->kind == LUN_KIND_IMAGE ? has_same_image_size(view, model)
                                      : view->kind == LUN_KIND_TEXT && has_same_text_size(tree, view, model);
}

typedef struct pairing {
  lun_view *item;
  const lun_view *twin; // NULL for an absolute item, which disturbs no other and so may differ
} pairing;

// Returns how many visible items the view has, or -1 if they are not like the model's.
static int pair_items(lun_tree *tree, lun_view *view, const lun_view *model, pairing pairs[MOST_CHILDREN]) {
  int count = 0;
  const lun_view *twin = lun_item_from(model, model->first_child);
  LUN_EACH_ITEM (item, view) {
    if (!twin) return -1;
    bool is_alike = is_like(tree, item, twin);
    if (!is_alike && !(lun_is_out_of_flow(item->props) && lun_is_out_of_flow(twin->props))) return -1;
    assert(count < MOST_CHILDREN); // a child that has no box holds at most one item
    if (item->props->visible) pairs[count++] = (pairing){item, is_alike ? twin : NULL};
    twin = lun_next_item(model, twin);
  }
  return twin ? -1 : count;
}

static bool may_copy_layout(const lun_view *view) {
  return view->child_count <= MOST_CHILDREN && view->props->layout == LUN_FLEX &&
         view->props->owner->refs > 1;
}

bool lun_layout_copy_from_twin(lun_layout *layout, lun_view *view) {
  if (!may_copy_layout(view) || !lun_shortcut_is_on(&layout->tree->shortcuts, LUN_SHORTCUT_COPIED_LAYOUTS))
    return false;
  const lun_view *model = lun_twin_cache_find(&layout->twins, view);
  if (model == view) {
    lun_twin_cache_forget(&layout->twins, view);
    return false;
  }
  if (!model || view->child_count != model->child_count || lun_is_mirrored(view) != lun_is_mirrored(model) ||
      lun_layout_of(view)->has_definite_height != lun_layout_of(model)->has_definite_height)
    return false;
  pairing pairs[MOST_CHILDREN];
  int count = pair_items(layout->tree, view, model, pairs);
  if (count < 0) return false;
  for (int i = 0; i < count; i++) {
    lun_view *child = pairs[i].item;
    const lun_view *twin = pairs[i].twin;
    if (!twin) {
      lun_place_absolute(layout, child, lun_padding_box(view));
      continue;
    }
    lun_copy_measures(child, twin);
    lun_place(layout, child, twin->position[LUN_X], twin->position[LUN_Y], twin->size[LUN_X],
              twin->size[LUN_Y], lun_layout_of(twin)->has_definite_height);
  }
  lun_shortcut_note_taken(&layout->tree->shortcuts, LUN_SHORTCUT_COPIED_LAYOUTS);
  return true;
}

void lun_layout_offer_as_twin(lun_layout *layout, const lun_view *view) {
  if (may_copy_layout(view)) lun_twin_cache_put(&layout->twins, view);
}
