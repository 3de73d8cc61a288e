// What effects ask of a GPU, counted from the public frame with no device.
#include "frames.h"

#include <lunette/shaders/constants.h>

enum { SCREEN = WIDTH * HEIGHT };

#define HELPERS                                                                                              \
  UI AFTER                                                                                                   \
      "local function box(props) props.position, props.left, props.top = 'absolute', props.left or 0, 0 "    \
      "  props.width, props.height = props.width or 1920, props.height or 1080 return ui.view(props) end "   \
      "local function show(build) ui.overlay { name = 'hud', view = function()"                              \
      "  local all = box {} build(all) return all end } end "

static uint64_t texture_pixels[LUN_MAX_FRAME_TEXTURES]; // of the targets that a renderer would now hold

static void load(const char *id, lun_mod_role role, const char *script) {
  lun_mod_options options = {
      .time_limit = 60, .files = {read_script, (void *)script}, .role = role, .frame_budget = 60};
  lun_error error;
  bool is_loaded = lun_load_mod(host.ui, id, &options, &error) != NULL;
  if (!is_loaded) fprintf(stderr, "%s\n", error.message);
  CHECK(is_loaded);
}

static void start(lun_frame_source_config config) {
  memset(texture_pixels, 0, sizeof texture_pixels);
  config.largest_texture = 16384;
  open_frames(config);
}

static void start_game(const char *script) {
  start((lun_frame_source_config){0});
  load("game", LUN_ROLE_GAME, script);
}

// Also keeps count of the textures.
static const lun_frame *step_to(int step) {
  const lun_frame *frame = frame_at(step);
  for (uint32_t i = 0; i < frame->texture_change_count; i++) {
    const lun_texture_change *change = frame->texture_changes[i];
    texture_pixels[change->texture] = change->is_target ? (uint64_t)change->width * change->height : 0;
  }
  return frame;
}

static uint64_t pixels_held(void) {
  uint64_t sum = 0;
  for (int i = 0; i < LUN_MAX_FRAME_TEXTURES; i++) sum += texture_pixels[i];
  return sum;
}

static uint64_t pixels_of_passes(const lun_frame *frame) {
  uint64_t sum = 0;
  for (uint32_t i = 0; i < frame->texture_pass_count; i++)
    sum += (uint64_t)frame->texture_passes[i]->scissor.width * frame->texture_passes[i]->scissor.height;
  return sum;
}

static void give_scene(void) {
  lun_frame_texture scene = {.handle = 7, .width = WIDTH / 2, .height = HEIGHT / 2};
  CHECK(lun_frame_source_set_scene(source, &scene, NULL));
}

static bool uses_effects(const lun_frame *frame) {
  const lun_frame_pass *pass = frame->screen_passes[0];
  bool uses = frame->texture_pass_count > 0;
  for (uint32_t i = 0; i < pass->draw_count; i++) uses |= (pass->draws[i]->program & LUN_DRAWS_JOB) != 0;
  return uses;
}

// Neither before a menu with effects has been shown, nor after it, and though the game hands over its scene.
static void a_plain_screen_pays_nothing(void) {
  start_game(HELPERS
             "show(function(all)"
             "  all:add(box { background = { '#f00', '#00f' }, radius = 9, clip = true, ui.text 'Hi' })"
             "  all:add(ui.show { when = function() return ui.data.step == 1 end,"
             "    view = function() return box {"
             "    backdrop_blur = 9, radius = '50%', clip = true,"
             "    box { background = '#f00', blend = 'add' } } end }) end)");
  give_scene();
  CHECK(!uses_effects(step_to(0)) && pixels_held() == 0 && !lun_frame_source_needs_frame(source));
  CHECK(uses_effects(step_to(1)) && pixels_held() > 0);
  for (int i = 0; i < 200; i++) CHECK(!uses_effects(step_to(2)));
  CHECK(pixels_held() == 0 && !lun_frame_source_needs_frame(source));
  finish();
}

static void one_box_needs_no_pass(void) {
  start_game(HELPERS
             "show(function(all) for _, props in ipairs { { saturation = 0 }, { brightness = 2 },"
             "  { contrast = 2, hue_rotate = 90 }, { blend = 'add' }, { blend = 'multiply' },"
             "  { blend = 'screen', saturation = 2 }, { border_width = { 1, 2, 3, 4 }, radius = '50%' },"
             "  { shadow = { { blur = 9 }, { blur = 9, inset = true } } },"
             "  { background = { '#f00', '#00f', type = 'conic' } } } do"
             "  props.background = props.background or '#f80' all:add(box(props)) end end)");
  CHECK(step_to(0)->texture_pass_count == 0 && pixels_held() == 0);
  finish();
}

static void unchanged_effects_are_not_computed_again(void) {
  start_game(HELPERS
             "show(function(all)"
             "  for i, props in ipairs { { blur = 5 }, { mask = { '#000', '#0000' } }, { saturation = 0 },"
             "    { rotate_y = after(3, 20, 40), perspective = 500 }, { blend = 'add' } } do"
             "    props.left, props.width, props.height = 200 * i, 100, 100"
             "    props.opacity, props.translate_y = after(2, 1, 0.5), after(2, 0, 30)"
             "    props[1] = box { width = 50, height = 50, background = after(i + 3, '#f00', '#0f0') }"
             "    all:add(box(props)) end"
             "  all:add(box { left = 1500, width = 90, height = 90, backdrop_blur = 5,"
             "    ui.text { text = ui.bind('step') } }) end)");
  // A blur of 5 takes four passes. The label on the glass changes in each step. Then the views fade and move,
  // one tilts, and the contents of each change in turn.
  const uint32_t passes[] = {12, 0, 0, 0, 4, 1, 1, 1, 1, 0};
  for (int step = 0; step < 10; step++) CHECK(step_to(step)->texture_pass_count == passes[step]);
  // Their textures outlast a long rest, though those of a blur's steps are dropped.
  uint64_t held = pixels_held();
  for (int i = 0; i < 200; i++) CHECK(step_to(9)->texture_pass_count == 0);
  CHECK(pixels_held() < held && step_to(10)->texture_pass_count == 0);
  finish();
}

static void glass_follows_the_scene(void) {
  start_game(HELPERS "show(function(all) all:add(box { backdrop_blur = 20 }) end)");
  give_scene();
  for (int i = 0; i < 3; i++) CHECK(step_to(0)->texture_passes[0]->draws[0]->textures[1].host_handle == 7);
  lun_frame_source_set_scene_still(source, true);
  CHECK(step_to(0)->texture_pass_count > 0);
  CHECK(step_to(0)->texture_pass_count == 0 && !lun_frame_source_needs_frame(source));
  give_scene();
  CHECK(lun_frame_source_needs_frame(source) && step_to(0)->texture_pass_count > 0);
  CHECK(step_to(0)->texture_pass_count == 0);
  CHECK(lun_frame_source_set_scene(source, NULL, NULL));
  CHECK(step_to(0)->texture_passes[0]->draw_count == 0);
  finish();
}

// Such glass is drawn on its view's surface, which must then follow the scene too.
static void glass_with_another_effect_follows_the_scene(void) {
  start_game(
      HELPERS
      "show(function(all) all:add(box { width = 90, height = 90, backdrop_blur = 2, rotate_y = 20,"
      "  opacity = after(1, 1, 0.5), box { width = 9, height = 9, background = after(2, '#f00', '#0f0') }"
      "}) end)");
  // What is behind it, that laid flat, the blur across and down, and the surface.
  enum { PASSES = 5 };
  give_scene();
  for (int i = 0; i < 2; i++) CHECK(step_to(0)->texture_pass_count == PASSES);
  lun_frame_source_set_scene_still(source, true);
  CHECK(step_to(0)->texture_pass_count == PASSES);
  CHECK(step_to(1)->texture_pass_count == 0);
  CHECK(step_to(2)->texture_pass_count == 1);
  give_scene();
  CHECK(step_to(2)->texture_pass_count == PASSES);
  CHECK(step_to(2)->texture_pass_count == 0);
  lun_frame_source_set_scene_still(source, false);
  CHECK(step_to(2)->texture_pass_count == PASSES);
  finish();
}

// A sample of a blur's pass reads at most 15 places, whatever the radius, so its pixels are its cost.
static void a_wider_blur_costs_no_more(const char *script) {
  start_game(script);
  give_scene();
  uint64_t narrowest = pixels_of_passes(step_to(1));
  CHECK(narrowest > 2 * (uint64_t)SCREEN);
  for (int sigma = 4; sigma <= 1000; sigma += sigma / 2) {
    uint64_t pixels = pixels_of_passes(step_to(sigma));
    CHECK(pixels > SCREEN && pixels < narrowest && (sigma < 16 || pixels < 1.6 * SCREEN));
  }
  finish();
}

// The polite stranger and the game each have one small blur, which is the last to be drawn.
static void start_with_rude_mod(const char *script, lun_frame_source_config config) {
  static const char POLITE[] = HELPERS "show(function(all) all:add(box { width = 9, height = 9, blur = 1,"
                                       "  background = after(1, '#f00', '#00f') }) end)";
  start(config);
  load("rude", LUN_ROLE_STRANGER, script);
  load("polite", LUN_ROLE_STRANGER, POLITE);
  load("game", LUN_ROLE_GAME, POLITE);
}

static uint32_t count_small_passes(const lun_frame *frame) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < frame->texture_pass_count; i++) {
    lun_pixel_rect area = frame->texture_passes[i]->scissor;
    count += area.width < 20 && area.height < 20 && area.width >= 9;
  }
  return count;
}

// `script` does something costly in each step.
static void a_stranger_is_bounded(const char *script, const char *message) {
  start_with_rude_mod(script, (lun_frame_source_config){0});
  give_scene();
  for (int step = 0; step < 8; step++) {
    const lun_frame *frame = step_to(step);
    CHECK(pixels_of_passes(frame) < 26 * (uint64_t)SCREEN && pixels_held() < 12.1 * SCREEN);
    CHECK(step > 1 || count_small_passes(frame) == 6);
  }
  bool blames_rude = strstr(host.errors, "'rude'") && !strstr(host.errors, "'polite'");
  if (!blames_rude || !strstr(host.errors, message))
    fprintf(stderr, "expected '%s' in:\n%s", message, host.errors);
  CHECK(blames_rude && host_was_warned(&host, message));
  finish();
}

static void strangers_are_bounded(void) {
  // Each pane draws all that is behind it again.
  a_stranger_is_bounded(
      HELPERS "show(function(all) for _ = 1, 100 do"
              "  all:add(box { width = 800, height = 600, backdrop_blur = 1, background = '#fff1' })"
              "  end end)",
      "at most 24 screens");
  a_stranger_is_bounded(HELPERS "show(function(all) for _ = 1, 30 do"
                                "  all:add(box { background = '#f00', mask = { '#000', '#0000' } }) end end)",
                        "as large as 12 screens");
  // Strips that are thin, and so are charged little, but long.
  a_stranger_is_bounded(HELPERS "show(function(all) for i = 1, 400 do"
                                "  local function side(turn) return function()"
                                "    return (ui.data.step + turn) % 2 == 0 and 16000 or 1 end end"
                                "  all:add(box { width = side(0), height = side(1), background = '#f00',"
                                "    mask = { '#000', '#0000' } }) end end)",
                        "at most 24 screens");
}

// The views are the game's, but it is the stranger that gives them their effects.
static void a_stranger_pays_for_the_games_views(const char *script) {
  start_game(HELPERS "ui.template('pane', { type = 'view', background = '#fff1' })"
                     "show(function(all) for _ = 1, 200 do all:add(ui.create('pane')) end end)"
                     "ui.overlay { above = true, view = function() return box { width = 9, height = 9,"
                     "  background = '#f00', blur = after(1, 0, 1) } end }");
  load("rude", LUN_ROLE_STRANGER, script);
  give_scene();
  for (int step = 0; step < 2; step++) {
    const lun_frame *frame = step_to(step);
    CHECK(pixels_of_passes(frame) < 30 * (uint64_t)SCREEN && pixels_held() < 12.1 * SCREEN);
    CHECK(count_small_passes(frame) == 3 * (uint32_t)step);
  }
  CHECK(!strstr(host.errors, "'game'") && host_was_warned(&host, "'rude'"));
  finish();
}

static void strangers_pay_for_the_games_views(void) {
#define PANE "{ position = 'absolute', width = 1920, height = 1080, backdrop_blur = 9 }"
  a_stranger_pays_for_the_games_views(
      HELPERS "show(function(all) for _ = 1, 200 do all:add(ui.create('game:pane', " PANE ")) end end)");
  a_stranger_pays_for_the_games_views(UI "ui.extend('game:hud', function(root) for _ = 1, 200 do"
                                         "  root:add(ui.create('game:pane', " PANE ")) end end)");
  a_stranger_pays_for_the_games_views(UI "ui.extend('game:hud', function(root)"
                                         "  for _, pane in ipairs(root:children()) do pane.style = " PANE
                                         " end end)");
}

static void blends_of_a_stranger_are_bounded(void) {
  start_with_rude_mod(HELPERS
                      "show(function(all) for i = 1, 6000 do all:add(box { width = 2, height = 2,"
                      "  background = '#f00', blend = i % 2 == 0 and 'multiply' or 'normal' }) end end)",
                      (lun_frame_source_config){0});
  uint32_t draws = step_to(0)->screen_passes[0]->draw_count;
  CHECK(draws > 1000 && draws < 3100 && host_was_warned(&host, "'rude'"));
  CHECK(lun_get_stats(host.ui).draws > 1000);
  finish();
}

static void a_burst_is_spread_over_frames(void) {
  start((lun_frame_source_config){.keeps_pixels = true, .opaque = true});
  load("keen", LUN_ROLE_STRANGER,
       HELPERS
       "show(function(all) for _ = 1, 25 do all:add(box { background = '#f001', blur = 20 }) end end)");
  const lun_frame *frame = step_to(0);
  CHECK(frame->screen_passes[0]->draw_count < 25 && host_was_warned(&host, "drawn late"));
  for (int i = 0; lun_frame_source_needs_frame(source); i++) {
    CHECK(i < 3);
    frame = step_to(0);
  }
  CHECK(frame->screen_passes[0]->draw_count == 25);
  finish();
}

static void the_game_is_not_bounded(void) {
  start_game(HELPERS "show(function(all) for _ = 1, 30 do"
                     "  all:add(box { background = '#f00', mask = { '#000', '#0000' } }) end end)");
  CHECK(step_to(0)->texture_pass_count == 30);
  finish();
}

int main(void) {
  a_plain_screen_pays_nothing();
  one_box_needs_no_pass();
  unchanged_effects_are_not_computed_again();
  glass_follows_the_scene();
  glass_with_another_effect_follows_the_scene();
  a_wider_blur_costs_no_more(HELPERS
                             "show(function(all) all:add(box { backdrop_blur = ui.bind('step') }) end)");
  a_wider_blur_costs_no_more(
      HELPERS "show(function(all) all:add(box { blur = ui.bind('step'), background = '#f00' }) end)");
  strangers_are_bounded();
  strangers_pay_for_the_games_views();
  blends_of_a_stranger_are_bounded();
  a_burst_is_spread_over_frames();
  the_game_is_not_bounded();
  return EXIT_SUCCESS;
}
