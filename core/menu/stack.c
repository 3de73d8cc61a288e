#include "menu/stack.h"

#include "access/access.h"
#include "base/suggest.h"
#include "input/focus.h"
#include "menu/manners.h"
#include "menu/routes.h"
#include "reactive/pace.h"

static const double FIXED_STEP = 1.0 / 60, MOST_FIXED_TIME = 0.25, LONGEST_WAIT = 3;

bool lun_menus_define(lun_menus *menus, lun_menu_definition *definition) {
  for (uint32_t i = 0; i < menus->definitions.count; i++) {
    lun_menu_definition **known = &menus->definitions.items[i];
    lun_menu_definition *old = *known;
    if (old->package != definition->package || old->name != definition->name) continue;
    definition->refs++;
    *known = definition;
    lun_definition_release(menus->tree->graph, old);
    return true;
  }
  if (!LUN_PUSH(&menus->tree->env->heap, menus->definitions, definition)) return false;
  definition->refs++;
  return true;
}

void lun_menus_undefine_all(lun_menus *menus, const lun_package *package) {
  for (uint32_t i = menus->definitions.count; i--;) {
    lun_menu_definition **at = &menus->definitions.items[i];
    lun_menu_definition *definition = *at;
    if (definition->package != package) continue;
    menus->definitions.count--;
    memmove(at, at + 1, (menus->definitions.count - i) * sizeof(lun_menu_definition *));
    lun_definition_release(menus->tree->graph, definition);
  }
}

lun_menu_definition *lun_menus_lookup(const lun_menus *menus, const lun_package *package, const char *name,
                                      lun_error *error) {
  lun_suggestion suggestion = lun_suggest(name);
  // If two share a bare name, the host gets the one of the lowest rank, since its own mod comes first.
  lun_menu_definition *found = NULL;
  for (uint32_t i = menus->definitions.count; i--;) {
    lun_menu_definition *definition = menus->definitions.items[i];
    if (definition->package->is_superseded) continue;
    bool own = !package || definition->package == package;
    if (lun_definition_is_called(definition, name, own) &&
        (!found || definition->package->rank < found->package->rank))
      found = definition;
    if (own && !found) lun_suggest_consider(&suggestion, definition->name->text);
  }
  if (!found) lun_suggest_fail(&suggestion, "menu", error);
  return found;
}

static lun_stack *current_stack(lun_menus *menus) {
  return menus->diversion ? menus->diversion : &menus->stack;
}

void lun_menus_divert(lun_menus *menus, lun_stack *other) {
  assert(!other || !menus->diversion);
  menus->diversion = other;
}

static void run_hook(lun_menus *menus, lun_menu *menu, lun_hook hook, const lun_value *argument) {
  if (menu->definition->hooks[hook].type == LUN_NIL) return;
  lun_release(menus->tree->graph, lun_menu_call(menus->tree, menu, hook, argument));
}

static void pause(lun_menus *menus, lun_menu *menu) {
  menu->is_paused = true;
  run_hook(menus, menu, LUN_HOOK_PAUSE, NULL);
}

static void resume(lun_menus *menus, lun_menu *menu) {
  lun_value result = menu->result;
  menu->result = LUN_NIL_VALUE;
  menu->is_paused = false;
  run_hook(menus, menu, LUN_HOOK_RESUME, &result);
  lun_release(menus->tree->graph, result);
}

static bool hides(const lun_menu *menu) { return menu->is_exclusive && menu->phase == LUN_OPEN; }

// A player's own exclusive menu hides only their own menus.
static bool is_hidden_by_own(const lun_menus *menus, const lun_view *layer) {
  unsigned hiding = 0; // a bit for each player
  for (uint32_t i = menus->stack.count; i--;) {
    const lun_menu *menu = menus->stack.items[i];
    int player = menu->placement.player;
    if (menu->layer == lun_handle_of(layer)) return player && hiding >> player & 1;
    if (hides(menu)) hiding |= 1U << player;
  }
  return false;
}

void lun_menus_hide_covered(lun_menus *menus) {
  lun_tree *tree = menus->tree;
  const lun_view *cover = NULL;
  bool has_own_cover = false;
  if (menus->diversion) return;
  for (uint32_t i = 0; i < menus->stack.count; i++) {
    const lun_menu *menu = menus->stack.items[i];
    if (hides(menu) && menu->placement.player)
      has_own_cover = true;
    else if (hides(menu))
      cover = lun_resolve(tree, menu->layer);
  }
  LUN_EACH_CHILD (layer, tree->canvas) {
    if (layer == cover) cover = NULL;
    bool visible = !cover || layer->props->z > 0;
    if (has_own_cover && is_hidden_by_own(menus, layer)) visible = false;
    if (visible != layer->props->visible)
      lun_view_set(tree, layer, LUN_P_visible, lun_boolean(visible), NULL);
  }
}

static void tell_host(lun_menus *menus, lun_menu *menu, bool is_open) {
  if (menu->is_announced == is_open) return;
  menu->is_announced = is_open;
  if (menu->is_modeless || !menus->host_hook.changed) return;
  lun_menu_change change = {.mod = menu->definition->package->id->text,
                            .name = menu->definition->name->text,
                            .player = menu->placement.player,
                            .is_open = is_open};
  menus->host_hook.changed(menus->host_hook.user, &change);
}

void lun_menus_settle(lun_menus *menus) {
  const lun_stack *stack = current_stack(menus);
  lun_menus_direct_input(menus);
  if (stack->never_pauses) return;
  // A hook may push or close, but those calls settle the stack themselves.
  for (uint32_t i = 0; i < stack->count && !menus->diversion; i++)
    if (stack->items[i]->phase == LUN_OPEN) tell_host(menus, stack->items[i], true);
  for (uint32_t i = 0; i < stack->count; i++) {
    lun_menu *menu = stack->items[i];
    if (menu->phase != LUN_OPEN) continue;
    bool is_covered = lun_menus_is_covered(menus, stack, menu);
    if (menu->is_paused == is_covered) continue;
    if (is_covered)
      pause(menus, menu);
    else
      resume(menus, menu);
  }
}

// A player who leaves keeps their menus, for when their pad is back, but not their popups.
void lun_menus_follow_players(lun_menus *menus) {
  const lun_player *player = lun_acting_player(menus->input);
  // From the top, since the hooks of a menu may push or close others.
  for (uint32_t i = player->is_present ? 0 : menus->stack.count; i--;) {
    lun_menu *menu = i < menus->stack.count ? menus->stack.items[i] : NULL;
    if (menu && menu->placement.is_popup && menu->placement.player == player->number)
      lun_menus_discard(menus, menu);
  }
  lun_menus_settle(menus);
}

// The menu below it on the same player's stack inherits its result.
static void take_out(lun_menus *menus, lun_menu *menu) {
  lun_stack *stack = menu->stack;
  lun_menu *below = NULL;
  uint32_t at = 0;
  for (; stack->items[at] != menu; at++) {
    lun_menu *other = stack->items[at];
    bool shares_stack = !other->placement.player || other->placement.player == menu->placement.player;
    if (shares_stack || !menu->placement.player) below = other;
  }
  if (below && below->phase == LUN_OPEN && below->is_paused && menu->result.type != LUN_NIL)
    lun_assign(menus->tree->graph, &below->result, menu->result);
  stack->count--;
  memmove(&stack->items[at], &stack->items[at + 1], (stack->count - at) * sizeof(lun_menu *));
  menu->stack = NULL;
}

// Leaves the menu to be freed at the end of the frame.
static void retire(lun_menus *menus, lun_menu *menu) {
  assert(menu->phase != LUN_CLOSED);
  if (menu->stack) take_out(menus, menu);
  menu->phase = LUN_CLOSED;
  menu->next_finished = menus->finished;
  menus->finished = menu;
}

static void finish(lun_menus *menus, lun_menu *menu) {
  retire(menus, menu);
  lun_menus_settle(menus);
  lun_menu_tear_down(menus->tree, menu);
  if (lun_bus_is_heard(menus->bus, lun_integer(menu->id)))
    lun_bus_emit(menus->bus, lun_integer(menu->id), &menu->result, 1, NULL);
}

lun_menu *lun_menus_create(lun_menus *menus, lun_package *author, lun_menu_definition *definition,
                           lun_value args, lun_error *error) {
  const lun_stack *stack = current_stack(menus);
  uint32_t count = 0;
  for (uint32_t i = 0; i < stack->count; i++) count += stack->items[i]->author->id == author->id;
  if (count >= LUN_MAX_MENUS) {
    lun_error_set(error, "%d menus are open, which is the limit for the mod '%s'", LUN_MAX_MENUS,
                  author->id->text);
    return NULL;
  }
  lun_menu *menu = lun_menu_create(menus->tree, ++menus->menu_count, definition, args, error);
  if (!menu) return NULL;
  menu->author = lun_package_retain(author);
  menu->is_restricted = lun_is_restricted(author) || lun_is_restricted(definition->package);
  return menu;
}

static void announce(lun_menus *menus, const lun_menu *menu) {
  const lun_build_hook *hook = &menus->build_hook;
  lun_named_layer layer = {.package = menu->definition->package,
                           .name = menu->definition->name,
                           .layer = menu->layer,
                           .root = menu->root,
                           .self = menu->self,
                           .state = menu->state};
  if (hook->built && !hook->built(hook->user, &layer))
    lun_log(menus->tree->env, LUN_LOG_ERROR, "out of memory: the menu is not extended");
}

// Pauses the menus that the new one covers, before it is created.
static void pause_covered(lun_menus *menus, lun_stack *stack, lun_menu *menu) {
  lun_menu *covered[LUN_MAX_PLAYERS + 1];
  int count = 0;
  int owner = menu->placement.player;
  for (int player = 0; player <= LUN_MAX_PLAYERS; player++) {
    lun_menu *top = !owner || player == owner ? lun_stack_top(stack, player) : NULL;
    // Whether other players keep a shared menu awake shows when the stack settles.
    bool may_stay_awake =
        top && owner && !top->placement.player && menus->input->last_player->number + owner > 2;
    if (top && !may_stay_awake) covered[count++] = top;
  }
  for (int i = 0; i < count; i++)
    if (covered[i]->phase == LUN_OPEN && !covered[i]->is_paused) pause(menus, covered[i]);
}

static bool add_and_build(lun_menus *menus, lun_stack *stack, lun_menu *menu, lun_handle before,
                          lun_error *error) {
  lun_tree *tree = menus->tree;
  if (!LUN_PUSH(&tree->env->heap, *stack, menu)) return lun_out_of_memory(error);
  menu->stack = stack;
  return lun_menu_build(tree, menu, lun_resolve(tree, before), error);
}

// Any of the hooks that this runs may close the menu, so each step looks at its phase again.
bool lun_menus_open(lun_menus *menus, lun_menu *menu, lun_handle before, lun_error *error) {
  assert(menu->phase == LUN_OPENING && !menu->stack);
  lun_stack *stack = current_stack(menus);
  menu->last_step = menus->step_count;
  if (!stack->never_pauses) pause_covered(menus, stack, menu);
  // What a player's own menu does as it opens, such as asking for the focus, is done for that player.
  int outer = menus->tree->acting_player;
  if (menu->placement.player) menus->tree->acting_player = menu->placement.player;
  bool ok = add_and_build(menus, stack, menu, before, error);
  if (ok && menu->phase == LUN_OPENING) announce(menus, menu);
  if (!ok && menu->phase != LUN_CLOSED) retire(menus, menu);
  if (menu->phase == LUN_OPENING) {
    menu->phase = LUN_OPEN;
    lun_menus_direct_input(menus);
    run_hook(menus, menu, LUN_HOOK_LOAD, NULL);
  }
  menus->tree->acting_player = outer;
  lun_menus_settle(menus);
  return ok;
}

// A popup is the acting player's, unless it opens from a menu in which all share one cursor.
static void place_popup(lun_menus *menus, lun_menu *menu) {
  const lun_player *player = lun_acting_player(menus->input);
  const lun_menu *below = lun_stack_top(current_stack(menus), player->number);
  if (!below) below = lun_stack_top(&menus->stack, player->number);
  bool is_everyones = below && !below->placement.player && !below->definition->has_cursor_each;
  menu->placement.player = is_everyones ? 0 : player->number;
  menu->is_modeless = !below || below->is_modeless;
  bool uses_keys = player->device == LUN_KEYBOARD || player->device == LUN_GAMEPAD;
  menu->takes_keys = below ? below->takes_keys : uses_keys;
}

// Passes on a NULL, and frees a menu for which it fails.
static lun_menu *with_self(lun_tree *tree, lun_menu *menu, lun_error *error) {
  if (!menu || lun_menu_make_self(tree, menu, false, error)) return menu;
  lun_menu_free(tree, menu);
  return NULL;
}

lun_menu *lun_menus_push(lun_menus *menus, lun_package *author, lun_menu_definition *definition,
                         lun_value args, lun_placement placement, lun_error *error) {
  lun_menu *menu = lun_menus_create(menus, author ? author : definition->package, definition, args, error);
  if (menu) menu->placement = placement;
  if (menu && placement.is_popup) place_popup(menus, menu);
  if (menu && !author) {
    menu->is_invited = true;
  } else if (menu && !lun_menus_admit(menus, menu, error)) {
    lun_menu_free(menus->tree, menu);
    return NULL;
  }
  menu = with_self(menus->tree, menu, error);
  if (!menu || !lun_menus_open(menus, menu, 0, error)) return NULL;
  return menu;
}

lun_menu *lun_menus_push_closed(lun_menus *menus, lun_menu_definition *definition, lun_value args,
                                lun_error *error) {
  lun_menu *menu = lun_menu_create(menus->tree, ++menus->menu_count, definition, args, error);
  menu = with_self(menus->tree, menu, error);
  if (menu) retire(menus, menu);
  return menu;
}

static void start_closing(lun_menus *menus, lun_menu *menu, lun_value result) {
  assert(menu->phase < LUN_CLOSING);
  menu->phase = LUN_CLOSING;
  menu->wait = INFINITY;
  lun_assign(menus->tree->graph, &menu->result, result);
  lun_menus_direct_input(menus);
  tell_host(menus, menu, false);
  lun_value wait = lun_menu_call(menus->tree, menu, LUN_HOOK_CLOSE, &menu->result);
  menu->wait = lun_is_number(wait) && isfinite(lun_to_number(wait)) ? lun_to_number(wait) : 0;
  lun_release(menus->tree->graph, wait);
  lun_view *root = lun_resolve(menus->tree, menu->root);
  if (root)
    menu->wait = fmax(menu->wait, menus->tree->observer.play_exit(menus->tree->observer.user, root, false));
  // Waits share one allowance, so that no chain of them locks the input. The player's own input renews it.
  if (lun_acting_player(menus->input)->gesture != LUN_NO_GESTURE) menus->waited = 0;
  menu->wait = fmin(menu->wait, LONGEST_WAIT - menus->waited);
  lun_menus_note_closing(menus, menu);
}

void lun_menus_close(lun_menus *menus, lun_menu *menu, lun_value result) {
  if (menu->phase < LUN_CLOSING) lun_menus_close_together(menus, &menu, 1, result);
}

void lun_menus_close_together(lun_menus *menus, lun_menu *const *closing, uint32_t count, lun_value result) {
  for (uint32_t i = count; i--;)
    if (closing[i]->phase < LUN_CLOSING) start_closing(menus, closing[i], result);
  for (uint32_t i = count; i--;)
    if (closing[i]->phase == LUN_CLOSING && closing[i]->wait <= 0) finish(menus, closing[i]);
}

void lun_menus_discard(lun_menus *menus, lun_menu *menu) {
  if (menu->phase < LUN_CLOSING) start_closing(menus, menu, LUN_NIL_VALUE);
  if (menu->phase == LUN_CLOSING) finish(menus, menu);
}

lun_menu *lun_stack_find(const lun_stack *stack, int64_t id) {
  for (uint32_t i = 0; i < stack->count; i++)
    if (stack->items[i]->id == id) return stack->items[i];
  return NULL;
}

lun_menu *lun_menus_find(const lun_menus *menus, int64_t id) {
  lun_menu *menu = lun_stack_find(&menus->stack, id);
  if (menu) return menu;
  menu = menus->finished;
  while (menu && menu->id != id) menu = menu->next_finished;
  return menu;
}

lun_menu *lun_menus_at_layer(const lun_menus *menus, lun_handle layer) {
  for (uint32_t i = 0; i < menus->stack.count; i++)
    if (menus->stack.items[i]->layer == layer) return menus->stack.items[i];
  return NULL;
}

static void step_menu(lun_menus *menus, lun_menu *menu, double dt, int fixed_steps) {
  lun_value fixed = lun_number(FIXED_STEP);
  // Both hooks are one mod's, so either gives its pace. Catching up would make a slow mod slower still.
  const lun_value *hooks = menu->definition->hooks;
  lun_hook timed = hooks[LUN_HOOK_UPDATE].type == LUN_NIL ? LUN_HOOK_FIXED_UPDATE : LUN_HOOK_UPDATE;
  lun_pace pace = lun_pace_of(menus->tree->graph, hooks[timed]);
  if (pace.is_over_budget && fixed_steps > 1) fixed_steps = 1;
  if (pace.is_resting) fixed_steps = 0;
  lun_value elapsed = lun_number(dt + pace.missed_seconds);
  for (int i = 0; i < fixed_steps && menu->phase != LUN_CLOSED; i++)
    run_hook(menus, menu, LUN_HOOK_FIXED_UPDATE, &fixed);
  bool was_closing = menu->phase == LUN_CLOSING;
  if (menu->phase != LUN_CLOSED && !pace.is_resting) run_hook(menus, menu, LUN_HOOK_UPDATE, &elapsed);
  if (!was_closing || menu->phase != LUN_CLOSING) return;
  menu->wait -= dt;
  if (menu->wait < 1e-9) finish(menus, menu);
}

void lun_menus_step(lun_menus *menus, double dt) {
  int fixed_steps = 0;
  menus->fixed_time += dt < MOST_FIXED_TIME ? dt : MOST_FIXED_TIME;
  for (; menus->fixed_time > FIXED_STEP - 1e-9; fixed_steps++) menus->fixed_time -= FIXED_STEP;
  menus->step_count++;
  menus->time += dt;
  if (menus->is_waiting)
    menus->waited = fmin(menus->waited + dt, LONGEST_WAIT);
  else if (menus->waited > 0)
    menus->waited = fmax(menus->waited - dt, 0);
  // Hooks may push and close, so after each menu the search starts again.
  for (uint32_t i = 0; i < menus->stack.count;) {
    lun_menu *menu = menus->stack.items[i++];
    if (menu->last_step == menus->step_count) continue;
    menu->last_step = menus->step_count;
    step_menu(menus, menu, dt, fixed_steps);
    i = 0;
  }
}

void lun_menus_sweep(lun_menus *menus) {
  while (menus->finished) {
    lun_menu *menu = menus->finished;
    menus->finished = menu->next_finished;
    lun_menu_free(menus->tree, menu);
  }
}

void lun_menus_free(lun_menus *menus) {
  lun_heap *heap = &menus->tree->env->heap;
  lun_menus_sweep(menus);
  assert(menus->stack.count == 0 && menus->definitions.count == 0);
  lun_signal_release(menus->tree->graph, menus->trigger);
  LUN_ARRAY_FREE(heap, menus->stack);
  LUN_ARRAY_FREE(heap, menus->definitions);
  LUN_ARRAY_FREE(heap, menus->restricted_overlays);
}
