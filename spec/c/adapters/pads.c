#include "pads.h"

static const char SCRIPT[] =
    UI "for _, key in ipairs { 'pad_x', 'pad_r2', 'pad_l1+pad_y' } do"
       "  ui.action(key, { keys = key, on_press = function(event) print(key, event.player) end,"
       "    on_release = function() print('let go') end }) end "
       "ui.on('families', function() print(ui.pad_family(1), ui.pad_family(2)) end) "
       "ui.on('axes', function(player) local pad = ui.input.players[player]"
       "  print(('%.1f %.1f'):format(pad.left_x, pad.left_trigger)) end) "
       "ui.overlay { view = function() return ui.view {} end }";

static bool answers(test_host *host, const char *question, int player, const char *answer) {
  run_frame();
  lun_data argument = lun_data_integer(player);
  CHECK(lun_emit_event(host->ui, question, &argument, 1, NULL));
  run_frame();
  return host_heard(host, answer);
}

static bool hears_button(test_host *host, int pad, lun_key button, bool is_down, const char *expected) {
  pad_set_button(pad, button, is_down);
  run_frame();
  return host_heard(host, expected);
}

static void test_one_pad(test_host *host) {
  pad_plug_in(0, LUN_PAD_PLAYSTATION, true);
  CHECK(answers(host, "families", 1, "playstation\txbox\n") && pad_player(0) == 1);
  CHECK(hears_button(host, 0, LUN_KEY_PAD_X, true, "pad_x\t1\n") && !game_holds(0, LUN_KEY_PAD_X));
  CHECK(hears_button(host, 0, LUN_KEY_PAD_X, false, "let go\n"));
  CHECK(hears_button(host, 0, LUN_KEY_PAD_R3, true, "") && game_holds(0, LUN_KEY_PAD_R3));
  CHECK(hears_button(host, 0, LUN_KEY_PAD_R3, false, "") && !game_holds(0, LUN_KEY_PAD_R3));
  CHECK(hears_button(host, 0, LUN_KEY_PAD_L1, true, ""));
  CHECK(hears_button(host, 0, LUN_KEY_PAD_Y, true, "pad_l1+pad_y\t1\n"));
  CHECK(hears_button(host, 0, LUN_KEY_PAD_Y, false, "let go\n"));
  CHECK(hears_button(host, 0, LUN_KEY_PAD_L1, false, ""));

  pad_set_axis(0, LUN_LEFT_X, -1);
  pad_set_axis(0, LUN_RIGHT_TRIGGER, 1);
  CHECK(answers(host, "axes", 1, "pad_r2\t1\n-1.0 0.0\n"));
  pad_set_axis(0, LUN_LEFT_X, 0);
  pad_set_axis(0, LUN_RIGHT_TRIGGER, 0);
  pad_set_axis(0, LUN_LEFT_TRIGGER, 1);
  CHECK(answers(host, "axes", 1, "let go\n0.0 1.0\n"));
  pad_set_axis(0, LUN_LEFT_TRIGGER, 0);
}

// The prompts follow whichever was used last, and a button is held until both let go.
static void test_two_pads_as_one(test_host *host) {
  pad_plug_in(1, LUN_PAD_NINTENDO, false);
  CHECK(answers(host, "families", 1, "playstation\txbox\n") && pad_player(1) == 1);
  CHECK(answers(host, "axes", 1, "0.0 0.0\n")); // The triggers that it lacks are not held.
  CHECK(hears_button(host, 1, LUN_KEY_PAD_X, true, "pad_x\t1\n"));
  CHECK(answers(host, "families", 1, "nintendo\txbox\n"));
  CHECK(hears_button(host, 0, LUN_KEY_PAD_X, true, "") && !game_holds(0, LUN_KEY_PAD_X));
  CHECK(hears_button(host, 1, LUN_KEY_PAD_X, false, ""));
  CHECK(hears_button(host, 0, LUN_KEY_PAD_X, false, "let go\n"));
}

static void test_players(test_host *host) {
  // A button that is held does not come with its pad to the new player.
  CHECK(hears_button(host, 1, LUN_KEY_PAD_X, true, "pad_x\t1\n"));
  lun_set_pad_players(host->ui, 2);
  CHECK(answers(host, "families", 1, "let go\nnintendo\tnintendo\n"));
  CHECK(pad_player(0) == 1 && pad_player(1) == 2 && lun_is_player_present(host->ui, 2));
  CHECK(hears_button(host, 1, LUN_KEY_PAD_X, false, ""));
  CHECK(hears_button(host, 1, LUN_KEY_PAD_X, true, "pad_x\t2\n"));
  pad_set_axis(1, LUN_LEFT_X, 1);
  CHECK(answers(host, "axes", 2, "1.0 0.0\n") && answers(host, "axes", 1, "0.0 0.0\n"));

  pad_unplug(1);
  CHECK(answers(host, "axes", 2, "let go\n0.0 0.0\n"));
  CHECK(pad_player(1) == 0 && !lun_is_player_present(host->ui, 2));
  pad_plug_in(2, LUN_PAD_XBOX, true);
  run_frame();
  CHECK(pad_player(2) == 2 && lun_is_player_present(host->ui, 2));

  lun_set_pad_players(host->ui, 1);
  run_frame();
  CHECK(pad_player(2) == 1 && !lun_is_player_present(host->ui, 2));
  pad_unplug(0);
  pad_unplug(2);
  run_frame();
  CHECK(pad_player(0) == 0 && lun_is_player_present(host->ui, 1));
}

void test_pads(test_host *host) {
  lun_mod *mod = host_load(host, "pads", SCRIPT);
  test_one_pad(host);
  test_two_pads_as_one(host);
  test_players(host);
  CHECK(lun_unload_mod(mod, NULL));
}
