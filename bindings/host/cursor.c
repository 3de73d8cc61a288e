// Tells the host which shape the pointer should have.
#include "host/ui.h"

#include "base/host_call.h"

void lun_set_cursor_hook(lun_ui *ui, lun_cursor_hook hook) {
  if (!ui) return;
  ui->cursor_hook = hook;
  ui->cursor = LUN_CURSOR_GAME;
}

// A drag keeps the shape that it started with.
static lun_cursor_shape wanted_shape(const lun_player *player) {
  const lun_press *press = &player->pointer.presses[LUN_BUTTON_LEFT];
  if (press->is_down && !press->is_ours) return LUN_CURSOR_GAME;
  const lun_view *view = lun_resolve(
      player->tree, press->is_down && press->chain.count ? press->chain.items[0] : lun_hovered(player));
  if (!view) return player->modal ? LUN_CURSOR_ARROW : LUN_CURSOR_GAME;
  for (; view; view = view->parent) {
    if (view->props->cursor) return (lun_cursor_shape)view->props->cursor;
    bool is_text = view->kind == LUN_KIND_EDIT || (view->kind == LUN_KIND_TEXT && view->props->selectable);
    if (is_text && !(view->state & LUN_DISABLED)) return LUN_CURSOR_TEXT;
  }
  return LUN_CURSOR_ARROW;
}

// The first whose pointer is in the window, or else player 1.
static const lun_player *pointing_player(const lun_shared_input *shared) {
  LUN_EACH_PLAYER (player, shared)
    if (player->pointer.is_inside) return player;
  return shared->players;
}

static void run_hook(void *user) {
  const lun_ui *ui = user;
  ui->cursor_hook.set(ui->cursor_hook.user, ui->cursor);
}

void lun_cursor_report(lun_ui *ui) {
  lun_cursor_shape shape = wanted_shape(pointing_player(lun_instance_shared_input(ui->instance)));
  if (shape == ui->cursor) return;
  ui->cursor = shape;
  lun_call_host(ui->mods->env, "cursor hook", run_hook, ui);
}
