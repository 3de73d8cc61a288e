#include "paint/frame_planner.h"

void lun_planner_init(lun_planner *planner, lun_env *env, uint32_t largest_side, uint32_t buffer_sets) {
  *planner = (lun_planner){.uploads = {.env = env, .largest_side = largest_side, .set_count = buffer_sets},
                           .passes = {.uploads = &planner->uploads,
                                      .layers = {.uploads = &planner->uploads, .budget.env = env},
                                      .batches.budget = &planner->passes.layers.budget}};
}

void lun_planner_free(lun_planner *planner) {
  lun_pass_plan_free(&planner->passes);
  lun_signatures_free(&planner->uploads.env->heap, &planner->signatures);
  lun_upload_plan_free(&planner->uploads);
}

// The list has one set of change marks, which another renderer's planner may have taken since.
static bool has_seen_every_change(const lun_planner *planner, const lun_display_list *list) {
  return planner->is_in_step && list->reader == planner;
}

static bool can_build_on_last_frame(const lun_planner *planner, const lun_display_list *list) {
  return has_seen_every_change(planner, list) && planner->width == (uint32_t)list->width &&
         planner->height == (uint32_t)list->height;
}

bool lun_planner_is_current(const lun_planner *planner, const lun_display_list *list) {
  return can_build_on_last_frame(planner, list) && !list->damage_count;
}

void lun_planner_abandon_frame(lun_planner *planner) { planner->is_in_step = false; }

static bool plan_passes(lun_planner *planner, const lun_display_list *list, bool list_changed) {
  if (planner->is_partial)
    return lun_plan_passes(&planner->passes, list, list->damage, list->damage_count, list_changed);
  lun_damage screen = {.rect = {0, 0, (float)list->width, (float)list->height},
                       .runs = {{.end = list->order.count}},
                       .run_count = 1};
  return lun_plan_passes(&planner->passes, list, &screen, 1, list_changed);
}

bool lun_plan_frame(lun_planner *planner, lun_display_list *list, bool may_be_partial) {
  assert(list->width > 0 && list->height > 0);
  bool starts_over = !has_seen_every_change(planner, list);
  bool has_lost_pictures = planner->uploads.uploaded.atlas_epoch != list->atlas.epoch;
  planner->starts_over = starts_over;
  planner->is_partial = may_be_partial && can_build_on_last_frame(planner, list);
  planner->width = (uint32_t)list->width;
  planner->height = (uint32_t)list->height;
  if (starts_over) planner->passes.layers.textures.count = 0;

  // From here on change marks are taken, so a failure leaves the renderer out of step.
  planner->is_in_step = false;
  list->reader = planner;
  if (!lun_plan_uploads(&planner->uploads, list, starts_over)) return false;
  bool has_new_signatures;
  if (!lun_signatures_update(&planner->signatures, list, planner->uploads.changed, &has_new_signatures))
    return false;
  lun_spread_damage(list);
  if (!plan_passes(planner, list, starts_over || has_lost_pictures || has_new_signatures)) return false;
  list->damage_count = 0;
  planner->is_in_step = true;
  return true;
}
