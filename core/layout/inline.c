#include "layout/inline.h"

#include "label/label.h"
#include "layout/geometry.h"
#include "text/placement.h"
#include "view/dirty.h"

enum { EDIT_EMS = 10 };

static lun_point size_of_box(lun_layout *layout, lun_view *view, const lun_text_style *style) {
  lun_sizing sizing = lun_sizing_of(view->props, NAN, NAN);
  float height = sizing.size[LUN_Y];
  // An image that is given no size is as tall as its line.
  if (view->kind == LUN_KIND_IMAGE && !lun_known(height) && !lun_known(sizing.size[LUN_X]))
    height = style->lines.height;
  float width = lun_fit_width(layout, view, &sizing, INFINITY, height);
  if (!lun_known(height)) height = lun_natural_height(layout, view, width);
  return (lun_point){width, lun_limit(&sizing, LUN_Y, height)};
}

static lun_block *measured_block(lun_layout *layout, lun_view *view) {
  lun_block *block = lun_label_block(layout->tree, view);
  if (!block || block->text.is_uniform) return block;
  bool outer = layout->input_mattered;
  bool changed = false;
  for (uint32_t i = 0; i < block->text.runs.count; i++) {
    lun_text_run *run = &block->text.runs.items[i];
    if (!run->is_box) continue;
    lun_view *box = run->owner;
    lun_point size = size_of_box(layout, box, run->style);
    size.x = lun_max(size.x + lun_margins(box->props, LUN_X), 0);
    size.y = lun_max(size.y + lun_margins(box->props, LUN_Y), 0);
    changed |= size.x != run->box_width || size.y != run->box_height;
    run->box_width = size.x;
    run->box_height = size.y;
  }
  layout->input_mattered = outer;
  if (changed) {
    lun_block_forget_glyphs(block);
    lun_mark_dirty(layout->tree, view, LUN_DIRTY_PAINT | LUN_DIRTY_BOUNDS);
  }
  return block;
}

float lun_text_width(lun_layout *layout, lun_view *view, lun_width_mode mode) {
  const lun_text_style *style = lun_label_style(view);
  if (view->kind == LUN_KIND_EDIT) return mode == LUN_MAX_CONTENT ? EDIT_EMS * style->font.size : 0;
  if (mode == LUN_MIN_CONTENT && (style->lines.breaking != LUN_BREAK_NONE || style->lines.overflow)) return 0;
  if (lun_label_is_bare(layout->tree, view, INFINITY))
    return lun_ceil(view->label->width - LUN_FIT_TOLERANCE);
  lun_block *block = measured_block(layout, view);
  return block ? lun_max(lun_ceil(lun_block_natural_width(layout->tree->fonts, block) - LUN_FIT_TOLERANCE), 0)
               : 0;
}

// The sibling that is two places on, or NULL.
static LUN_ALWAYS_INLINE const lun_view *two_after(const lun_view *view) {
  return view && view->next ? view->next->next : NULL;
}

static LUN_ALWAYS_INLINE const lun_block *block_of(const lun_view *view) {
  return view && lun_has_label(view) ? view->label->block : NULL;
}

// A long column of paragraphs outgrows the caches, and each is at the end of a chain of pointers. So each
// call sends for one more link of each of the next few chains.
static LUN_ALWAYS_INLINE void prefetch_later_paragraphs(const lun_view *view, float width) {
  lun_prefetch_later_views(view);
  const lun_view *coming = two_after(view);
  const lun_block *block = block_of(coming);
  if (!block || !block->paragraphs.count) return;
  const lun_paragraph *paragraph = block->paragraphs.items;
  lun_prefetch(paragraph->lines.items, (size_t)3 * LUN_CACHE_LINE);
  bool must_wrap = width < paragraph->widest || width >= paragraph->holds_until;
  if (must_wrap)
    lun_prefetch(paragraph->segments.items,
                 paragraph->segments.count < 64 ? paragraph->segments.count * sizeof(lun_text_segment) : 0);
  coming = two_after(coming);
  block = block_of(coming);
  if (block) lun_prefetch(block->paragraphs.items, sizeof *paragraph + LUN_CACHE_LINE);
  coming = two_after(coming);
  lun_prefetch(block_of(coming), sizeof *block + LUN_CACHE_LINE);
  coming = two_after(coming);
  if (coming) lun_prefetch(coming->content, sizeof(lun_label) + LUN_CACHE_LINE);
}

float lun_text_height(lun_layout *layout, lun_view *view, float inner_width) {
  const lun_line_style *lines = &lun_label_style(view)->lines;
  if (view->kind == LUN_KIND_EDIT && !view->props->multiline) return lines->height;
  layout->input_mattered = lines->breaking != LUN_BREAK_NONE || lines->overflow == LUN_OVERFLOW_SHRINK;
  if (lun_label_is_bare(layout->tree, view, inner_width)) return lines->height;
  if (view->parent) prefetch_later_paragraphs(view, inner_width);
  const lun_block *block =
      measured_block(layout, view) ? lun_label_fit(layout->tree, view, inner_width, INFINITY) : NULL;
  return block ? block->size.y : 0;
}

static lun_box rect_of_box(const lun_block *block, const lun_placed_glyph *glyph, float baseline) {
  const lun_text_run *run = glyph->run;
  const lun_props *props = ((const lun_view *)run->owner)->props;
  float rise = lun_box_rise(run);
  lun_box rect = {lun_margin(props, LUN_X, 0), lun_margin(props, LUN_Y, 0) - rise,
                  run->box_width - lun_margin(props, LUN_X, 1),
                  run->box_height - lun_margin(props, LUN_Y, 1) - rise};
  return lun_box_moved(lun_box_scaled(rect, block->scale), glyph->x, baseline);
}

// One for each run; NAN where none of it shows.
static void find_rects(lun_tree *tree, const lun_view *view, const lun_block *block, lun_box *rects) {
  const lun_text_run *runs = block->text.runs.items;
  uint32_t revealed = lun_label_revealed(tree, view, block).fading;
  uint32_t last_start = block->text.runs.count > 1 ? runs[block->text.runs.count - 2].end : 0;
  for (uint32_t i = 0; i < block->text.runs.count; i++) rects[i].x0 = NAN;
  lun_line_ref ref = {0, 0};
  lun_placed_line line;
  do {
    line = lun_place_line(tree->fonts, block, ref, false);
    for (const lun_placed_glyph *glyph = line.glyphs; glyph < line.glyphs + line.count; glyph++) {
      lun_box *rect = &rects[glyph->run - runs];
      if (glyph->run->is_box) {
        if (glyph->glyph.flags & LUN_GLYPH_BOX && glyph->start < revealed)
          *rect = rect_of_box(block, glyph, line.baseline);
      } else if (isnan(rect->x0)) {
        *rect = (lun_box){glyph->x, line.box.y0, glyph->x + glyph->advance, line.box.y1};
      } else if (rect->y0 == line.box.y0) {
        rect->x1 = glyph->x + glyph->advance;
      }
    }
  } while (line.end <= last_start && lun_block_step(block, &ref, true));
}

typedef struct placing {
  lun_layout *layout;
  const lun_text_run *runs, *next, *end; // next: the first run that belongs to no view passed so far
  const lun_box *rects;
} placing;

// The next run is the view's first. A span may have more on the same line.
static lun_box first_line_of(const placing *job, const lun_view *view) {
  lun_box rect = job->rects[job->next - job->runs];
  for (const lun_text_run *run = job->next + 1; run < job->end && lun_is_inside(run->owner, view); run++) {
    lun_box other = job->rects[run - job->runs];
    if (isnan(other.x0) || (other.y0 + other.y1) / 2 > rect.y1) break;
    rect = lun_box_union(rect, other);
  }
  return rect;
}

// `origin` is where the block starts in the parent's box.
static void place_children(placing *job, lun_view *parent, lun_point origin) {
  if (job->next < job->end && job->next->owner == parent) job->next++;
  LUN_EACH_ITEM (child, parent) {
    if (!child->props->visible) continue;
    if (lun_is_out_of_flow(child->props)) {
      lun_place_absolute(job->layout, child, lun_padding_box(parent));
      continue;
    }
    bool has_run = job->next < job->end && lun_is_inside(job->next->owner, child);
    bool shows = has_run && !isnan(job->rects[job->next - job->runs].x0);
    lun_box rect = shows ? lun_box_moved(first_line_of(job, child), origin.x, origin.y) : (lun_box){0};
    lun_place(job->layout, child, rect.x0, rect.y0, lun_max(rect.x1 - rect.x0, 0),
              lun_max(rect.y1 - rect.y0, 0), true);
    if (lun_is_text_or_span(child)) {
      place_children(job, child, (lun_point){origin.x - rect.x0, origin.y - rect.y0});
      continue;
    }
    job->next += has_run;
    if (lun_layout_of(child)->is_cut_off == !shows) continue;
    lun_layout_of(child)->is_cut_off = !shows;
    lun_mark_dirty(job->layout->tree, child, LUN_DIRTY_BOUNDS);
  }
}

void lun_text_arrange(lun_layout *layout, lun_view *view) {
  if (lun_is_inline(view) || !measured_block(layout, view)) return;
  const lun_block *block = lun_fitted_text(layout->tree, view);
  lun_scratch_mark mark = layout->scratch.top;
  lun_box *rects = block ? lun_scratch_take(&layout->tree->env->heap, &layout->scratch,
                                            block->text.runs.count * sizeof *rects)
                         : NULL;
  if (!rects) return;
  find_rects(layout->tree, view, block, rects);
  const lun_text_run *runs = block->text.runs.items;
  lun_box box = lun_content_box(view);
  placing job = {
      .layout = layout, .runs = runs, .next = runs, .end = runs + block->text.runs.count, .rects = rects};
  place_children(&job, view, (lun_point){box.x0, box.y0});
  layout->scratch.top = mark;
}
