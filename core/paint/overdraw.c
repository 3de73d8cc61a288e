#include "paint/overdraw.h"

#include "paint/frame_budget.h"
#include "paint/records.h"
#include "view/dirty.h"

// In screens. A busy menu covers fewer than 10.
enum { COVER_OF_ONE = 128, COVER_OF_ALL = 384 };

typedef struct lun_overdraw_record {
  uint64_t pixels;
  uint32_t payer;
  float growth; // at least what the strangers' transforms multiply its area by
} lun_overdraw_record;

typedef struct lun_overdraw_account {
  uint32_t payer;
  bool has_reported;
  uint64_t pixels;
  uint64_t least_refused; // the pixels of the smallest view that waits for room, or 0
} lun_overdraw_account;

static lun_overdraw_record *record_of(const lun_painter *painter, const lun_view *view) {
  assert(lun_paint_of(view)->flags & LUN_CHARGED);
  return &painter->overdraw.records.items[lun_paint_of(view)->node];
}

static uint64_t screen_of(const lun_painter *painter) {
  return lun_screen_pixels((uint32_t)painter->list.width, (uint32_t)painter->list.height);
}

// NULL if it has none.
static lun_overdraw_account *find_account(const lun_overdraw *overdraw, uint32_t payer) {
  for (uint32_t i = 0; i < overdraw->accounts.count; i++)
    if (overdraw->accounts.items[i].payer == payer) return &overdraw->accounts.items[i];
  return NULL;
}

// NULL when out of memory.
static lun_overdraw_account *open_account(lun_painter *painter, uint32_t payer) {
  lun_overdraw *overdraw = &painter->overdraw;
  lun_overdraw_account *account = find_account(overdraw, payer);
  if (account) return account;
  if (!LUN_PUSH(&painter->tree->env->heap, overdraw->accounts, (lun_overdraw_account){.payer = payer}))
    return NULL;
  return &overdraw->accounts.items[overdraw->accounts.count - 1];
}

static void close_if_empty(lun_overdraw *overdraw, lun_overdraw_account *account) {
  if (account->pixels || account->least_refused) return;
  overdraw->accounts.count--;
  *account = overdraw->accounts.items[overdraw->accounts.count];
}

static void give_back(lun_overdraw *overdraw, lun_overdraw_account *account, lun_overdraw_record *record) {
  assert(account->pixels >= record->pixels);
  account->pixels -= record->pixels;
  overdraw->total -= record->pixels;
  record->pixels = 0;
}

void lun_overdraw_refund(lun_painter *painter, const lun_view *view) {
  lun_overdraw_record *record = record_of(painter, view);
  if (!record->pixels) return;
  lun_overdraw_account *account = find_account(&painter->overdraw, record->payer);
  give_back(&painter->overdraw, account, record);
  close_if_empty(&painter->overdraw, account);
}

// An effect draws a view at the larger of its two scales. A glide changes the scale without a paint, so it
// counts as the largest on its way.
static float own_growth(const lun_view *view) {
  float scale = lun_largest_scale(view->props->scale);
  if (lun_layout_of(view)->is_gliding) scale = lun_max(scale, lun_layout_extra_of(view)->sweep.most_scale);
  return scale * scale;
}

// False when out of memory.
static bool start_record(lun_painter *painter, lun_view *view) {
  lun_paint_state *state = lun_paint_of(view);
  if (!LUN_RESERVE(&painter->tree->env->heap, painter->overdraw.records, state->node + 1)) return false;
  state->flags |= LUN_CHARGED;
  *record_of(painter, view) = (lun_overdraw_record){0};
  return true;
}

bool lun_overdraw_follow(lun_painter *painter, lun_view *view) {
  // With some slack each way, an animated scale seldom repaints.
  const float ROOM_TO_GROW = 2;
  const float MOST_SLACK = 4;
  const float MOST_GROWTH = 1e30F;
  lun_overdraw_record outer = {.growth = 1};
  if (view->parent && lun_paint_of(view->parent)->flags & LUN_CHARGED)
    outer = *record_of(painter, view->parent);
  uint32_t payer = lun_own_payer(painter->tree->env, view);
  if (!payer) payer = outer.payer;
  float growth = lun_min(outer.growth * own_growth(view), MOST_GROWTH);

  bool is_new = !(lun_paint_of(view)->flags & LUN_CHARGED);
  if (is_new && (!payer || !start_record(painter, view))) return false;
  lun_overdraw_record *record = record_of(painter, view);
  if (payer == record->payer && growth <= record->growth && growth * MOST_SLACK >= record->growth)
    return false;
  lun_overdraw_refund(painter, view);
  bool has_grown = !is_new && growth > record->growth;
  *record = (lun_overdraw_record){.payer = payer, .growth = has_grown ? growth * ROOM_TO_GROW : growth};
  return true;
}

// No quad counts for more than a screen.
static uint64_t pixels_of_quads(const lun_painter *painter, const lun_view *view, float growth) {
  float screen = (float)screen_of(painter);
  bool has_inner_nodes = lun_paint_of(view)->flags & LUN_HAS_INNER_NODES;
  uint64_t sum = 0;
  for (uint32_t i = 0; i < painter->quads.count; i++) {
    const lun_quad *quad = &painter->quads.items[i];
    if (!quad->shape) continue;
    lun_box box = lun_quad_kind(quad) >= LUN_QUAD_SURFACE ? quad[1].rect : lun_quad_reach(quad);
    float area = lun_max(box.x1 - box.x0, 0) * lun_max(box.y1 - box.y0, 0) * growth;
    if (has_inner_nodes && quad->node != lun_paint_of(view)->node) {
      lun_transform inner = lun_node_transform(lun_node_at(&painter->list, quad->node));
      area *= fabsf(inner.a * inner.d - inner.b * inner.c);
    }
    sum += (uint32_t)(area < screen ? area : screen);
  }
  return sum;
}

static bool is_within_own(const lun_painter *painter, const lun_overdraw_account *account, uint64_t more) {
  return account->pixels + more <= COVER_OF_ONE * screen_of(painter);
}

static bool has_room(const lun_painter *painter, const lun_overdraw_account *account, uint64_t more) {
  return is_within_own(painter, account, more) &&
         painter->overdraw.total + more <= COVER_OF_ALL * screen_of(painter);
}

static void refuse(lun_painter *painter, lun_overdraw_account *account, uint64_t pixels) {
  painter->overdraw.has_refused = true;
  if (!account->least_refused || pixels < account->least_refused) account->least_refused = pixels;
  if (account->has_reported) return;
  account->has_reported = true;
  const char *id = lun_id_of_payer(painter->tree->env, account->payer);
  bool is_own_fault = !is_within_own(painter, account, pixels);
  lun_report_about(
      painter->tree->env, id,
      "the views of %s may cover the screen at most %d times over, so some of those of the mod '%s' "
      "are not drawn",
      is_own_fault ? "a stranger" : "all strangers", is_own_fault ? COVER_OF_ONE : COVER_OF_ALL, id);
}

// The marks of a layer stay, since its children hang from it, but they show nothing.
static uint8_t take_out_quads(lun_quads *quads) {
  uint32_t kept = 0;
  if (quads->count && lun_starts_layer(&quads->items[0])) {
    bool is_surface = lun_quad_kind(&quads->items[0]) == LUN_QUAD_SURFACE;
    quads->items[is_surface].rect = LUN_EMPTY_BOX;
    kept = is_surface ? LUN_COMPOSITE_QUADS : 1;
    quads->items[kept++] = (lun_quad){.shape = LUN_QUAD_LAYER_END};
  }
  quads->count = kept;
  return kept != 0;
}

uint8_t lun_overdraw_charge(lun_painter *painter, lun_view *view, uint8_t overlay_count) {
  lun_overdraw *overdraw = &painter->overdraw;
  lun_overdraw_record *record = record_of(painter, view);
  uint64_t pixels = record->payer ? pixels_of_quads(painter, view, record->growth) : 0;
  lun_paint_of(view)->flags &= ~LUN_REFUSED;
  if (pixels == record->pixels) return overlay_count;
  lun_overdraw_account *account = open_account(painter, record->payer);
  if (!account) return take_out_quads(&painter->quads);
  give_back(overdraw, account, record);
  if (pixels && !has_room(painter, account, pixels)) {
    refuse(painter, account, pixels);
    lun_paint_of(view)->flags |= LUN_REFUSED;
    return take_out_quads(&painter->quads);
  }
  record->pixels = pixels;
  account->pixels += pixels;
  overdraw->total += pixels;
  close_if_empty(overdraw, account);
  return overlay_count;
}

static void repaint_refused(lun_painter *painter, uint32_t payer) {
  lun_view *root = painter->tree->canvas;
  for (lun_view *view = root; view;) {
    bool painted = lun_is_painted(view);
    if (lun_paint_of(view)->flags & LUN_REFUSED && record_of(painter, view)->payer == payer)
      lun_mark_dirty(painter->tree, view, LUN_DIRTY_PAINT);
    view = painted ? lun_after(root, view) : lun_after_subtree(root, view);
  }
}

void lun_overdraw_retry(lun_painter *painter) {
  lun_overdraw *overdraw = &painter->overdraw;
  overdraw->has_refused = false;
  for (uint32_t i = overdraw->accounts.count; i-- > 0;) {
    lun_overdraw_account *account = &overdraw->accounts.items[i];
    if (account->least_refused && has_room(painter, account, account->least_refused)) {
      repaint_refused(painter, account->payer);
      account->least_refused = 0;
    }
    overdraw->has_refused |= account->least_refused != 0;
    close_if_empty(overdraw, account);
  }
}

void lun_overdraw_free(lun_painter *painter) {
  LUN_ARRAY_FREE(&painter->tree->env->heap, painter->overdraw.records);
  LUN_ARRAY_FREE(&painter->tree->env->heap, painter->overdraw.accounts);
}
