// CSS flexbox, with a minimum size of 0.
#include "layout/algorithms.h"

#include "layout/scroll.h"

enum { TWIN_REACH = 4, PLACING_LOOKAHEAD = 4 };

typedef struct item {
  lun_view *view;
  lun_sizing sizing;
  float size[2], margins[2];
  float base, factor; // factor: its weight while it can still flex, then 0
  uint8_t align;
  bool stretches, definite_height;
  bool was_measured; // its base size came from its content, not from its style alone
} item;

typedef struct line {
  uint32_t end;
  float size; // across
} line;

typedef struct flex {
  lun_layout *layout;
  const lun_view *view;
  const lun_props *props;
  int main, cross;
  float inner[2];
  float base_height;  // of percentages; NAN while the height comes from the content
  unsigned unbounded; // a bit for each axis along which content keeps its size
  bool has_absolute, has_auto_margins, may_grow;
  item *items;
  line *lines;
  uint32_t item_count, line_count;
} flex;

// A bit for each axis along which the view's content keeps its size, however little room there is.
static unsigned unbounded_axes(const lun_view *view, int main) {
  if (view->kind == LUN_KIND_SCROLL && view->props->scroll_axis != LUN_SCROLL_AUTO)
    return view->props->scroll_axis;
  return view->kind == LUN_KIND_SCROLL || view->kind == LUN_KIND_MOUNT ? 1U << main : 0;
}

static flex start(lun_layout *layout, const lun_view *view, float inner_width, float inner_height,
                  bool definite) {
  int main = lun_main_axis(view->props);
  return (flex){.layout = layout,
                .view = view,
                .props = view->props,
                .main = main,
                .cross = 1 - main,
                .inner = {inner_width, inner_height},
                .base_height = definite ? inner_height : NAN,
                .unbounded = unbounded_axes(view, main)};
}

static inline item describe(const flex *box, lun_view *child) {
  const lun_props *props = child->props;
  item it = {.view = child,
             .sizing = lun_sizing_of(props, box->inner[LUN_X], box->base_height),
             .margins = {lun_margins(props, LUN_X), lun_margins(props, LUN_Y)},
             .align = (uint8_t)lun_align_of(props, box->props)};
  it.stretches = it.align == LUN_STRETCH && lun_is_auto(box->cross == LUN_X ? props->width : props->height) &&
                 !lun_auto_margins(props, box->cross);
  return it;
}

// The item's height, where that is settled before its width.
static float early_height(const flex *box, const item *it) {
  float height = it->sizing.size[LUN_Y];
  if (box->main == LUN_X && it->stretches && !box->props->wrap)
    height = box->base_height - it->margins[LUN_Y];
  return lun_known(height) ? lun_limit(&it->sizing, LUN_Y, height) : NAN;
}

static bool fills_column(const flex *box, const item *it) {
  return it->stretches && !box->props->wrap && lun_known(box->inner[LUN_X]) && !(box->unbounded & 1 << LUN_X);
}

static float width_in_column(const flex *box, const item *it, float height) {
  float room = box->inner[LUN_X] - it->margins[LUN_X];
  if (fills_column(box, it)) return lun_limit(&it->sizing, LUN_X, room);
  float width = lun_fit_width(box->layout, it->view, &it->sizing,
                              box->unbounded & 1 << LUN_X ? INFINITY : room, height);
  return it->stretches && !box->props->wrap ? lun_limit(&it->sizing, LUN_X, lun_max(room, width)) : width;
}

static void find_base(const flex *box, item *it) {
  const lun_props *props = it->view->props;
  int main = box->main;
  float base = lun_is_auto(props->basis)
                   ? it->sizing.size[main]
                   : lun_length_in(props->basis, main == LUN_X ? box->inner[LUN_X] : box->base_height);
  it->was_measured =
      !lun_known(base) || (main == LUN_Y && !lun_known(it->sizing.size[LUN_X]) && !fills_column(box, it));
  if (main == LUN_X) {
    it->definite_height = lun_known(it->sizing.size[LUN_Y]) || it->stretches || props->aspect_ratio > 0;
    if (!lun_known(base))
      base = lun_natural_width(box->layout, it->view, &it->sizing, LUN_MAX_CONTENT, early_height(box, it));
  } else {
    it->definite_height = lun_known(base) || lun_known(box->base_height) || props->aspect_ratio > 0;
    it->size[LUN_X] = width_in_column(box, it, early_height(box, it));
    if (!lun_known(base)) base = lun_natural_height(box->layout, it->view, it->size[LUN_X]);
  }
  it->base = lun_max(base, lun_insets(props, main));
  it->size[main] = lun_limit(&it->sizing, main, it->base);
}

// Siblings mostly share a style, or take turns among a few.
static const item *find_twin(const flex *box, const item *it, const lun_props *props) {
  lun_shortcuts *shortcuts = &box->layout->tree->shortcuts;
  if (!lun_shortcut_is_on(shortcuts, LUN_SHORTCUT_COPIED_ITEMS)) return NULL;
  const item *earlier = it;
  while (earlier > box->items && it - earlier < TWIN_REACH) {
    earlier--;
    if (earlier->view->props != props) continue;
    lun_shortcut_note_taken(shortcuts, LUN_SHORTCUT_COPIED_ITEMS);
    return earlier;
  }
  return NULL;
}

static bool collect(flex *box, const lun_view *view) {
  size_t most_lines = box->props->wrap ? view->child_count + 1 : 1;
  box->items = lun_scratch_take(&box->layout->tree->env->heap, &box->layout->scratch,
                                view->child_count * sizeof(item) + most_lines * sizeof(line));
  if (!box->items) return false;
  box->lines = (line *)(box->items + view->child_count);
  LUN_EACH_ITEM (child, view) {
    if (!lun_in_flow(child)) {
      box->has_absolute |= child->props->visible;
      continue;
    }
    assert(box->item_count < view->child_count); // a boxless child stands for at most one item
    item *it = &box->items[box->item_count++];
    const item *twin = find_twin(box, it, child->props);
    *it = twin ? *twin : describe(box, child);
    if (!twin) {
      box->has_auto_margins |= lun_auto_margins(child->props, box->main) != 0;
      box->may_grow |= child->props->grow > 0;
    }
    it->view = child;
    if (!twin || twin->was_measured) find_base(box, it);
  }
  return box->item_count > 0;
}

// Returns the length of the longest line.
static float break_lines(flex *box, float room) {
  float gap = lun_gap(box->props, box->main);
  float longest = 0;
  double used = -gap; // a float drifts over thousands of items
  for (uint32_t i = 0, first = 0; i < box->item_count; i++) {
    float outer = box->items[i].size[box->main] + box->items[i].margins[box->main];
    if (box->props->wrap && i > first && used + gap + outer > room + LUN_FIT_TOLERANCE) {
      box->lines[box->line_count++] = (line){.end = i};
      first = i;
      longest = lun_max(longest, (float)used);
      used = -gap;
    }
    used += gap + outer;
  }
  box->lines[box->line_count++] = (line){box->item_count, 0};
  return lun_max(longest, (float)used);
}

// The room that the line has left, with the items that can still flex at their base sizes.
static float spare_room(const flex *box, const item *first, const item *end) {
  double used = lun_gap(box->props, box->main) * (double)(end - first - 1);
  for (const item *it = first; it < end; it++)
    used += (it->factor > 0 ? it->base : it->size[box->main]) + it->margins[box->main];
  return (float)(box->inner[box->main] - used);
}

static void flex_line(const flex *box, item *first, item *end) {
  int main = box->main;
  float room = spare_room(box, first, end);
  bool growing = room > 0;
  bool flexible = false;
  if (growing ? !box->may_grow : room == 0 || box->unbounded & 1 << main) return;
  for (item *it = first; it < end; it++) {
    const lun_props *props = it->view->props;
    if (growing ? it->base > it->size[main] : it->base < it->size[main]) continue;
    // An item that is too small to shrink still counts towards the sum of the factors.
    it->factor = growing ? props->grow : props->shrink * lun_max(it->base - lun_insets(props, main), 1e-12F);
    flexible |= it->factor > 0;
  }
  for (float initial = NAN; flexible;) {
    float spare = spare_room(box, first, end);
    float declared = 0;
    float weight = 0;
    float violation = 0;
    if (!lun_known(initial)) initial = spare;
    for (const item *it = first; it < end; it++) {
      if (it->factor > 0) declared += growing ? it->view->props->grow : it->view->props->shrink;
      weight += it->factor;
    }
    if (declared < 1 && fabsf(initial * declared) < fabsf(spare)) spare = initial * declared;
    for (item *it = first; it < end; it++) {
      if (it->factor <= 0) continue;
      float wanted = it->base + spare * (it->factor / weight);
      it->size[main] = lun_limit(&it->sizing, main, wanted);
      violation += it->size[main] - wanted;
    }
    flexible = false;
    for (item *it = first; it < end; it++) {
      float limit =
          violation > 0 ? it->sizing.min[main] : lun_max(it->sizing.max[main], it->sizing.min[main]);
      if (fabsf(violation) < 1e-6F || it->size[main] == limit) it->factor = 0;
      flexible |= it->factor > 0;
    }
  }
}

static bool has_proportions(const lun_view *view) {
  return view->props->aspect_ratio > 0 || view->kind == LUN_KIND_IMAGE;
}

static void find_cross_size(const flex *box, item *it) {
  lun_view *view = it->view;
  if (box->main == LUN_Y) {
    // A height that flexed carries over to a width that follows from it.
    if (has_proportions(view)) it->size[LUN_X] = width_in_column(box, it, it->size[LUN_Y]);
    return;
  }
  float height = it->sizing.size[LUN_Y];
  bool filled =
      it->stretches && !box->props->wrap && lun_known(box->inner[LUN_Y]) && !(box->unbounded & 1 << LUN_Y);
  if (!lun_known(height)) height = filled ? 0 : lun_natural_height(box->layout, view, it->size[LUN_X]);
  it->size[LUN_Y] = lun_limit(&it->sizing, LUN_Y, height);
}

// Returns their total size across.
static float size_lines(flex *box) {
  double total = lun_gap(box->props, box->cross) * (double)(box->line_count - 1);
  item *first = box->items;
  for (line *each = box->lines; each < box->lines + box->line_count; each++) {
    item *end = box->items + each->end;
    if (lun_known(box->inner[box->main])) flex_line(box, first, end);
    for (; first < end; first++) {
      find_cross_size(box, first);
      each->size = lun_max(each->size, first->size[box->cross] + first->margins[box->cross]);
    }
    total += each->size;
  }
  return (float)total;
}

// What a style adds to an item's place on its line.
typedef struct offsets {
  const lun_props *props;
  float leading, autos, shift[2];
  float spare, across; // the room beside the last such item, and where that put it
} offsets;

static offsets offsets_of(const flex *box, const lun_props *props, bool reversed, float auto_margin) {
  int main = box->main;
  float leading = lun_margin_is_auto(props, main, reversed) ? auto_margin : lun_margin(props, main, reversed);
  return (offsets){.props = props,
                   .leading = leading,
                   .autos = auto_margin * (float)lun_auto_margins(props, main),
                   .shift = {lun_relative_shift(box->view, props, LUN_X, box->inner[LUN_X]),
                             lun_relative_shift(box->view, props, LUN_Y, box->base_height)},
                   .spare = NAN};
}

static void place_line(const flex *box, item *first, item *end, float line_start, float line_size) {
  const lun_props *container = box->props;
  int main = box->main;
  int cross = box->cross;
  int auto_margins = 0;
  bool reversed = container->direction >= LUN_COLUMN_REVERSE;
  float spare = spare_room(box, first, end);
  float extent = box->inner[main];
  // What overflows a scroll view's start could never be reached.
  if (spare < 0 && box->unbounded & 1 << main) {
    extent -= spare;
    spare = 0;
  }
  for (const item *it = first; it < end && spare > 0 && box->has_auto_margins; it++)
    auto_margins += lun_auto_margins(it->view->props, main);
  float auto_margin = auto_margins ? spare / (float)auto_margins : 0;
  lun_spacing spacing =
      lun_distribute(container->justify, auto_margins ? 0 : spare, (uint32_t)(end - first), reversed);
  float gap = lun_gap(container, main) + spacing.between;
  float origin = lun_inset(container, main, 0);
  double pen = spacing.before;
  offsets own = {0};
  for (item *it = first; it < end; it++) {
    if (end - it > PLACING_LOOKAHEAD) lun_prefetch(it[PLACING_LOOKAHEAD].view, LUN_VIEW_FOOTPRINT);
    const lun_props *props = it->view->props;
    if (props != own.props) own = offsets_of(box, props, reversed, auto_margin);
    if (it->stretches) it->size[cross] = lun_limit(&it->sizing, cross, line_size - it->margins[cross]);
    float leading = (float)pen + own.leading;
    float beside = line_size - it->size[cross] - it->margins[cross];
    if (beside != own.spare) {
      own.spare = beside;
      own.across = line_start + lun_align_in(props, cross, it->align, beside);
    }
    pen += it->size[main] + it->margins[main] + gap + own.autos;
    float along = origin + (reversed ? extent - leading - it->size[main] : leading);
    lun_place_in(box->layout, box->view, it->view, (main == LUN_X ? along : own.across) + own.shift[LUN_X],
                 (main == LUN_X ? own.across : along) + own.shift[LUN_Y], it->size[LUN_X], it->size[LUN_Y],
                 it->definite_height);
  }
}

static void place_lines(const flex *box, float total) {
  const lun_props *props = box->props;
  float spare = box->inner[box->cross] - total;
  float stretch = 0;
  if (box->unbounded & 1 << box->cross) spare = lun_max(spare, 0);
  if (!props->wrap)
    stretch = spare;
  else if (props->align_content == LUN_STRETCH || props->align_content == LUN_ALIGN_AUTO)
    stretch = lun_max(spare, 0) / (float)box->line_count;
  lun_spacing spacing =
      lun_distribute(props->wrap ? props->align_content : LUN_START, spare, box->line_count, false);
  double pen = lun_inset(props, box->cross, 0) + spacing.before;
  item *first = box->items;
  for (const line *each = box->lines; each < box->lines + box->line_count; each++) {
    float size = !props->wrap && spare != 0 ? box->inner[box->cross] : each->size + stretch;
    place_line(box, first, box->items + each->end, (float)pen, size);
    pen += size + lun_gap(props, box->cross) + spacing.between;
    first = box->items + each->end;
  }
}

bool lun_flex_arrange(lun_layout *layout, lun_view *view) {
  const lun_props *props = view->props;
  lun_scratch_mark mark = layout->scratch.top;
  flex box = start(layout, view, lun_max(view->size[LUN_X] - lun_insets(props, LUN_X), 0),
                   lun_max(view->size[LUN_Y] - lun_insets(props, LUN_Y), 0),
                   lun_layout_of(view)->has_definite_height);
  if (collect(&box, view)) {
    break_lines(&box, box.inner[box.main]);
    place_lines(&box, size_lines(&box));
  }
  layout->scratch.top = mark;
  return box.has_absolute;
}

// A column with no height of its own wraps at its greatest.
static float column_room(const flex *box) {
  return lun_known(box->inner[LUN_Y])
             ? box->inner[LUN_Y]
             : lun_sizing_of(box->props, NAN, NAN).max[LUN_Y] - lun_insets(box->props, LUN_Y);
}

float lun_flex_height(lun_layout *layout, lun_view *view, float inner_width) {
  if (lun_virtual_layout_of(view))
    return view->scroll->placer->measure(view->scroll->placer, LUN_Y, inner_width);
  lun_scratch_mark mark = layout->scratch.top;
  flex box = start(layout, view, inner_width, NAN, false);
  float height = 0;
  if (collect(&box, view)) {
    height = break_lines(&box, box.main == LUN_X ? inner_width : column_room(&box));
    if (box.main == LUN_X) height = size_lines(&box);
  }
  layout->input_mattered |= view->props->wrap && box.main == LUN_X;
  layout->scratch.top = mark;
  return lun_max(height, 0);
}

static float wrapped_columns_width(flex *box, const lun_view *view) {
  lun_scratch_mark mark = box->layout->scratch.top;
  float width = 0;
  if (collect(box, view)) {
    break_lines(box, column_room(box));
    width = size_lines(box);
  }
  box->layout->scratch.top = mark;
  return width;
}

// With endless room there is one column, which is as wide as its widest item.
static bool do_heights_matter(const flex *box, const lun_view *view) {
  LUN_EACH_ITEM (child, view)
    if (has_proportions(child)) return true;
  return isfinite(column_room(box));
}

// What the item asks of a container that takes its width from its content.
static float contribution(const flex *box, lun_view *child, lun_width_mode mode) {
  const lun_props *props = child->props;
  item it = describe(box, child);
  float width = it.sizing.size[LUN_X];
  float basis = lun_length_in(props->basis, NAN);
  if (!lun_known(width))
    width = lun_natural_width(box->layout, child, &it.sizing, mode, early_height(box, &it));
  if (box->main == LUN_X && lun_known(basis) && (width > basis ? props->grow : props->shrink) == 0)
    width = basis;
  return lun_limit(&it.sizing, LUN_X, width) + it.margins[LUN_X];
}

float lun_flex_width(lun_layout *layout, lun_view *view, lun_width_mode mode, float inner_height) {
  if (lun_virtual_layout_of(view))
    return view->scroll->placer->measure(view->scroll->placer, LUN_X, inner_height);
  flex box = start(layout, view, NAN, inner_height, true);
  bool wraps = view->props->wrap;
  bool counts_columns = box.main == LUN_Y && wraps && mode == LUN_MAX_CONTENT;
  layout->input_mattered |= counts_columns;
  if (counts_columns && do_heights_matter(&box, view)) return wrapped_columns_width(&box, view);
  float gap = lun_gap(view->props, LUN_X);
  float widest = 0;
  double sum = -gap;
  LUN_EACH_ITEM (child, view) {
    if (!lun_in_flow(child)) continue;
    float width = contribution(&box, child, mode);
    widest = lun_max(widest, width);
    sum += gap + width;
  }
  return box.main == LUN_Y || (wraps && mode == LUN_MIN_CONTENT) ? widest : lun_max((float)sum, 0);
}
