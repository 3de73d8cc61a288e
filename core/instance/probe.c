#include "instance/probe.h"

static void remember_error(lun_probe *probe, const char *message) {
  lun_env *env = probe->tree->env;
  lun_string *error = lun_intern_text(env, message);
  // An error that repeats in every frame is remembered once, or it would push out the one that caused it.
  if (!error || error == probe->errors[(probe->error_count - 1) % LUN_REMEMBERED_ERRORS]) {
    lun_string_release(env, error);
    return;
  }
  lun_string **oldest = &probe->errors[probe->error_count % LUN_REMEMBERED_ERRORS];
  lun_string_release(env, *oldest);
  *oldest = error;
  probe->error_count++;
}

static void log_and_remember(void *user, const lun_log_entry *entry) {
  lun_probe *probe = user;
  if (entry->level == LUN_LOG_ERROR) remember_error(probe, entry->message);
  lun_logger_write(&probe->logger, entry);
}

void lun_probe_start(lun_probe *probe, lun_tree *tree) {
  if (probe->tree) return;
  probe->tree = tree;
  probe->logger = tree->env->logger;
  tree->env->logger = (lun_logger){.write_entry = log_and_remember, .user = probe};
  tree->reports_creation = true;
}

void lun_probe_free(lun_probe *probe) {
  if (!probe->tree) return;
  lun_env *env = probe->tree->env;
  env->logger = probe->logger;
  for (uint32_t i = 0; i < probe->origins.count; i++) lun_string_release(env, probe->origins.items[i]);
  for (int i = 0; i < LUN_REMEMBERED_ERRORS; i++) lun_string_release(env, probe->errors[i]);
  LUN_ARRAY_FREE(&env->heap, probe->origins);
  LUN_ARRAY_FREE(&env->heap, probe->repainted);
}

void lun_probe_note_creation(lun_probe *probe, const lun_view *view) {
  lun_env *env = probe->tree->env;
  while (probe->origins.count <= view->index)
    if (!LUN_PUSH(&env->heap, probe->origins, NULL)) return;
  char place[256] = "";
  if (env->actor && !lun_is_internal(view)) env->actor->locate(env->actor, place, sizeof place);
  lun_string *old = probe->origins.items[view->index];
  probe->origins.items[view->index] = *place ? lun_intern_text(env, place) : NULL;
  lun_string_release(env, old);
}

const lun_string *lun_probe_origin(const lun_probe *probe, const lun_view *view) {
  while (view && (view->index >= probe->origins.count || !probe->origins.items[view->index]))
    view = view->parent;
  return view ? probe->origins.items[view->index] : NULL;
}

void lun_probe_note_repaints(lun_probe *probe, const lun_view *view) {
  if (view->package == probe->watcher || probe->repainted.count == LUN_MOST_REPAINTS) return;
  bool changed = view->dirty & (LUN_DIRTY_PAINT | LUN_DIRTY_GLYPHS | LUN_DIRTY_RESIZED | LUN_DIRTY_MOVED |
                                LUN_DIRTY_SCROLLED);
  if (changed && !lun_is_internal(view))
    (void)LUN_PUSH(&probe->tree->env->heap, probe->repainted, lun_handle_of(view));
  for (const lun_view *child = view->first_dirty; child; child = child->next_dirty)
    lun_probe_note_repaints(probe, child);
}
