#include "view/restyle.h"

#include "style/cascade.h"
#include "view/attachment.h"
#include "view/dirty.h"
#include "view/images.h"
#include "view/mirror.h"

enum { INHERITED_STAGES = LUN_STAGE_FONT | LUN_STAGE_DISABLE | LUN_STAGE_MIRROR };

const lun_props *lun_inherit_from_above(const lun_tree *tree, const lun_view *view, lun_property property) {
  for (; view; view = view->parent) {
    const lun_props *themed = lun_theme_above(view);
    if (themed && lun_property_set_has(&themed->declared, property)) return themed;
    if (view->parent && lun_property_set_has(&view->parent->props->declared, property))
      return view->parent->props;
  }
  return tree->canvas->props;
}

const lun_props *lun_inherit(const lun_tree *tree, const lun_view *view, lun_property property) {
  if (lun_property_set_has(&view->props->declared, property)) return view->props;
  return lun_inherit_from_above(tree, view, property);
}

static const lun_content_class *class_of(const lun_tree *tree, const lun_view *view) {
  return &tree->content_classes[view->kind];
}

static void inherit_disabled(lun_tree *tree, lun_view *view) {
  bool is_disabled = view->props->disabled || (view->parent && view->parent->state & LUN_DISABLED);
  if (is_disabled || view->state & LUN_DISABLED) lun_view_set_state(tree, view, LUN_DISABLED, is_disabled);
}

static inline void inherit_font(lun_tree *tree, lun_view *view) {
  if (lun_has_label(view)) class_of(tree, view)->restyle(tree, view);
  if (lun_is_figure(view) || lun_image_takes_color(view)) lun_mark_dirty(tree, view, LUN_DIRTY_PAINT);
}

void lun_restyle_inherited(lun_tree *tree, lun_view *view) {
  lun_inherit_mirroring(tree, view);
  if (lun_has_label(view)) class_of(tree, view)->forget(view);
  inherit_disabled(tree, view);
  inherit_font(tree, view);
}

// Converting rounds towards zero, so the number is first moved above it.
static int whole_pixels(float pixels, float least) {
  double raised = (double)lun_clamp(pixels, least, LUN_MAX_IMAGE_SIDE) + (LUN_MAX_IMAGE_SIDE + 0.5);
  return (int)raised - LUN_MAX_IMAGE_SIDE;
}

// The part is stored on its side. If that does not lie wholly in an upright region, it is taken as upright.
static lun_region rotated_part(lun_region region, int x, int y, int width, int height) {
  int stored_width = height;
  int stored_height = width;
  lun_region stored = lun_region_crop(region, x, y, stored_width, stored_height);
  if (stored.rotated || stored.width != stored_width || stored.height != stored_height)
    return lun_region_crop(region, x, y, width, height);
  return (lun_region){.x = stored.x,
                      .y = stored.y,
                      .width = width,
                      .height = height,
                      .full_width = width,
                      .full_height = height,
                      .rotated = true};
}

lun_sprite_frame lun_view_frame(const lun_view *view) {
  const lun_props *props = view->props;
  lun_sprite_frame frame = view->sprite->frames.items[lun_frame_number(view)];
  if (props->source[2] <= 0 || !frame.image) return frame;
  int x = whole_pixels(props->source[0], -LUN_MAX_IMAGE_SIDE);
  int y = whole_pixels(props->source[1], -LUN_MAX_IMAGE_SIDE);
  int width = whole_pixels(props->source[2], 1);
  int height = whole_pixels(props->source[3], 1);
  if (props->source_rotated)
    frame.region = rotated_part(frame.region, x, y, width, height);
  else
    frame.region = lun_region_crop(frame.region, x, y, width, height);
  return frame;
}

void lun_view_image_changed(lun_tree *tree, lun_view *view, bool resized) {
  if (resized && view->flags & LUN_MEASURED) lun_relayout(tree, view, LUN_DIRTY_MEASURE);
  lun_mark_dirty(tree, view, LUN_DIRTY_PAINT);
}

void lun_restyle_new(lun_tree *tree, lun_view *view) {
  if (view->props->src || view->props->mask.is_image) lun_view_load_image(tree, view);
}

// A button's text properties apply to its caption.
static void text_properties_changed(lun_tree *tree, lun_view *view, unsigned stages) {
  if (view->kind == LUN_KIND_BUTTON) view = view->caption;
  if (!view || !lun_has_label(view)) return;
  class_of(tree, view)->restyle(tree, view);
  if (stages & LUN_STAGE_WORDS) class_of(tree, view)->changed(tree, view);
  if (view->first_child) lun_relayout(tree, view, LUN_DIRTY_ARRANGE);
  lun_mark_dirty(tree, view, LUN_DIRTY_PAINT);
}

// The view has become a part of the text around it, or has ceased to be one by being absolute or hidden.
static void text_flow_changed(lun_tree *tree, lun_view *view, lun_view *text) {
  class_of(tree, text)->changed(tree, text);
  tree->observer.relocated(tree->observer.user, view, false);
  if (!lun_is_text_or_span(view)) return;
  class_of(tree, view)->forget(view);
  lun_mark_dirty(tree, view, LUN_DIRTY_PAINT | LUN_DIRTY_BOUNDS);
}

static void invalidate(lun_tree *tree, lun_view *view, unsigned stages) {
  if (stages & LUN_STAGE_IMAGE) {
    lun_view_load_image(tree, view);
    lun_view_image_changed(tree, view, true);
  }
  if (view->sprite && view->sprite->patch) lun_view_follow_patch(tree, view);
  if (!lun_is_mounted(view)) return;
  if (stages & (LUN_STAGE_WORDS | LUN_STAGE_REVEAL)) text_properties_changed(tree, view, stages);
  lun_view *text = lun_text_around(view);
  if (text) {
    // A span is painted as a part of its text, so a change to its look is a change of its text style.
    if (stages & (LUN_STAGE_PAINT | LUN_STAGE_MOVE) && lun_is_text_or_span(view)) stages |= LUN_STAGE_FONT;
    if (stages & LUN_STAGE_SIBLINGS) text_flow_changed(tree, view, text);
  }
  if (stages & (LUN_STAGE_ITEM | LUN_STAGE_CONTENT))
    lun_relayout(tree, view, LUN_DIRTY_MEASURE | LUN_DIRTY_ARRANGE);
  if (stages & (LUN_STAGE_ITEM | LUN_STAGE_PLACE)) lun_relayout_item(tree, view);
  if (stages & LUN_STAGE_SIBLINGS && view->parent)
    lun_relayout(tree, view->parent, LUN_DIRTY_MEASURE | LUN_DIRTY_ARRANGE);
  if (stages & LUN_STAGE_ORDER && view->parent)
    lun_mark_dirty(tree, view->parent, LUN_DIRTY_INDEX | LUN_DIRTY_CHILDREN | LUN_DIRTY_BOUNDS);
  if (stages & (LUN_STAGE_MOVE | LUN_STAGE_ORDER))
    lun_mark_dirty(tree, view, LUN_DIRTY_MOVED | LUN_DIRTY_BOUNDS);
  if (stages & LUN_STAGE_PAINT) lun_mark_dirty(tree, view, LUN_DIRTY_PAINT | LUN_DIRTY_BOUNDS);
  tree->input_stale |= (stages & (LUN_STAGE_INPUT | LUN_STAGE_DISABLE)) != 0;
  if (!(stages & INHERITED_STAGES)) return;
  if (stages & LUN_STAGE_MIRROR) lun_restyle_mirroring(tree, view);
  LUN_EACH_BELOW (each, view) {
    if (stages & LUN_STAGE_DISABLE) inherit_disabled(tree, each);
    if (stages & LUN_STAGE_FONT) inherit_font(tree, each);
  }
}

static void invalidate_each(lun_tree *tree, lun_view *view, lun_property_set changed) {
  unsigned stages = 0;
  if (lun_property_set_has(&changed, LUN_P_visible)) lun_mark_dirty(tree, view, LUN_DIRTY_APPEARED);
  LUN_TAKE_EACH_PROPERTY (property, &changed) {
    stages |= lun_properties[property].stages;
    lun_view_notify(tree, view, property);
  }
  invalidate(tree, view, stages);
}

static bool may_animate(const lun_view *view, const lun_props *props) {
  return props->transition || view->flags & LUN_OVERRIDDEN;
}

static void switch_props(lun_tree *tree, lun_view *view, const lun_props *props, lun_property_set changed) {
  if (may_animate(view, props)) tree->observer.restyling(tree->observer.user, view, props, changed);
  lun_override_rebase(view, props);
  invalidate_each(tree, view, changed);
}

static void invalidate_one(lun_tree *tree, lun_view *view, lun_property property) {
  if (property == LUN_P_visible) lun_mark_dirty(tree, view, LUN_DIRTY_APPEARED);
  lun_view_notify(tree, view, property);
  invalidate(tree, view, lun_properties[property].stages);
}

void lun_view_override(lun_tree *tree, lun_view *view, lun_property property, lun_datum datum) {
  if (lun_override_set(tree->env, view, property, datum)) invalidate_one(tree, view, property);
}

void lun_view_end_override(lun_tree *tree, lun_view *view, lun_property property) {
  if (lun_override_unset(tree->env, view, property)) invalidate_one(tree, view, property);
}

void lun_view_set_state(lun_tree *tree, lun_view *view, unsigned state, bool on) {
  if (((view->state & state) != 0) == on) return;
  view->state ^= (uint8_t)state;
  const lun_props *props = lun_cascade(&tree->styles, view->props->owner, view->state);
  const lun_props *old = lun_base_props(view);
  if (props && props != old) switch_props(tree, view, props, lun_props_compare(old, props));
}

// A value that changes every frame is written straight into a style that no other view uses.
static void overwrite(lun_tree *tree, lun_view *view, lun_declaration *old,
                      const lun_declaration *declaration) {
  lun_style *style = view->props->owner;
  assert(style->refs == 1);
  lun_props *props = style->computed;
  while (props != lun_base_props(view)) props = props->next_state;
  lun_style_overwrite(&tree->styles, style, old, declaration);
  if (style->computed != props || props->next_state) lun_style_forget(&tree->styles, style, props);
  if (lun_property_set_has(&props->overridden, declaration->property)) return;
  lun_props_put(&tree->styles, props, declaration->property, declaration->datum);
  if (view->flags & LUN_OVERRIDDEN) lun_override_rebase(view, props);
  invalidate_one(tree, view, declaration->property);
}

// For props whose style differs from the view's in the declaration of that property.
static void switch_by_declaration(lun_tree *tree, lun_view *view, const lun_props *props,
                                  lun_property property) {
  const lun_props *old = lun_base_props(view);
  if (lun_chooses_styles(property)) {
    switch_props(tree, view, props, lun_props_compare(old, props));
    return;
  }
  bool has_changed = lun_props_differ(old, props, property);
  if (has_changed && may_animate(view, props)) {
    lun_property_set changed = {0};
    lun_property_set_add(&changed, property);
    tree->observer.restyling(tree->observer.user, view, props, changed);
  }
  lun_override_rebase(view, props);
  if (has_changed) invalidate_one(tree, view, property);
}

bool lun_view_declare(lun_tree *tree, lun_view *view, lun_property property,
                      const lun_declaration *declaration) {
  assert(lun_is_style(property));
  if (view->flags & LUN_OVERRIDDEN) tree->observer.declaring(tree->observer.user, view, property);
  lun_style *style = view->props->owner;
  lun_declaration *old = lun_style_find(style, property);
  if (!old && !declaration) return true;
  if (old && declaration) {
    if (old->form == declaration->form && lun_same_datum(old->datum, declaration->datum)) return true;
    if (style->refs == 1 && !view->props->transition && declaration->form == LUN_FORM_DATUM &&
        !lun_chooses_styles(property) && lun_shortcut_take(&tree->shortcuts, LUN_SHORTCUT_STYLES_IN_PLACE)) {
      overwrite(tree, view, old, declaration);
      return true;
    }
  }
  lun_style *changed = lun_style_with(&tree->styles, style, property, declaration);
  const lun_props *props = changed ? lun_cascade(&tree->styles, changed, view->state) : NULL;
  if (!props) {
    lun_style_release(&tree->styles, changed);
    return false;
  }
  if (changed != style) switch_by_declaration(tree, view, props, property);
  if (lun_is_mounted(view))
    lun_style_release(&tree->styles, style);
  else
    lun_tree_retire_style(tree, style);
  return true;
}

static uint32_t count_undeclared(const lun_style *style, const lun_declaration *declarations,
                                 uint32_t count) {
  uint32_t undeclared = 0;
  for (uint32_t i = 0; i < count; i++) undeclared += !lun_style_find(style, declarations[i].property);
  return undeclared;
}

bool lun_view_declare_all(lun_tree *tree, lun_view *view, const lun_declaration *declarations,
                          uint32_t count) {
  bool ok = true;
  if (count_undeclared(view->props->owner, declarations, count) <= 1) {
    for (uint32_t i = 0; i < count; i++)
      ok &= lun_view_declare(tree, view, declarations[i].property, &declarations[i]);
    return ok;
  }
  for (uint32_t i = 0; i < count && view->flags & LUN_OVERRIDDEN; i++)
    tree->observer.declaring(tree->observer.user, view, declarations[i].property);
  lun_style *style = view->props->owner;
  lun_style *changed = lun_style_with_all(&tree->styles, style, declarations, count);
  const lun_props *props = changed ? lun_cascade(&tree->styles, changed, view->state) : NULL;
  lun_property_set differing = {0};
  for (uint32_t i = 0; props && i < count; i++) {
    assert(!lun_chooses_styles(declarations[i].property));
    if (lun_props_differ(lun_base_props(view), props, declarations[i].property))
      lun_property_set_add(&differing, declarations[i].property);
  }
  if (props) switch_props(tree, view, props, differing);
  lun_style_release(&tree->styles, props ? style : changed);
  return props;
}

void lun_restyle_for_language(lun_tree *tree, bool is_rtl) {
  tree->is_language_rtl = is_rtl;
  invalidate(tree, tree->canvas, LUN_STAGE_FONT | LUN_STAGE_MIRROR);
}

void lun_restyle_text(lun_tree *tree) { invalidate(tree, tree->canvas, LUN_STAGE_FONT); }

// The live view in the slot, if the package made it. With no package, any will do.
static lun_view *view_made_by(const lun_tree *tree, uint32_t index, const lun_package *package) {
  lun_view *view = lun_view_at(tree, index);
  return lun_is_alive(view) && (!package || view->package == package) ? view : NULL;
}

// Leaves the inherited stages to the caller.
static void apply_theme(lun_tree *tree, const lun_package *package) {
  uint32_t count = lun_slot_count(tree);
  // Every view's values come first, because text inherits from its ancestors'.
  for (uint32_t i = 0; i < count; i++) {
    lun_view *view = view_made_by(tree, i, package);
    lun_props *props = view ? lun_cascade(&tree->styles, view->props->owner, view->state) : NULL;
    if (!props) continue;
    if (props != lun_base_props(view)) props->theme_stages = LUN_STAGE_ALL;
    lun_override_rebase(view, props);
  }
  for (uint32_t i = 0; i < count; i++) {
    lun_view *view = view_made_by(tree, i, package);
    if (!view) continue;
    // The same `src` may now be a file of a mod's newer version.
    bool has_image = view->props->src || view->props->mask.is_image;
    unsigned stages = view->props->theme_stages | (has_image ? LUN_STAGE_IMAGE : 0);
    if (stages & ~INHERITED_STAGES) invalidate(tree, view, stages & ~INHERITED_STAGES);
  }
}

void lun_restyle_all(lun_tree *tree) {
  if (!tree->canvas) return;
  apply_theme(tree, NULL);
  invalidate(tree, tree->canvas, INHERITED_STAGES);
}

void lun_restyle_made_by(lun_tree *tree, const lun_package *package) {
  if (!package->views.used) return;
  apply_theme(tree, package);
  for (uint32_t i = 0; i < lun_slot_count(tree); i++) {
    lun_view *view = view_made_by(tree, i, package);
    if (view && view->parent && view->parent->package != package) invalidate(tree, view, INHERITED_STAGES);
  }
}
