// What the public frame asks of a GPU, counted with no device.
#include "frames.h"

enum { SETS = 3, PAGE_SIDE = 1024, BUFFER_ROOM = 4 << 20 };

static void start(const char *script, uint32_t buffer_sets) {
  open_frames((lun_frame_source_config){.buffer_sets = buffer_sets});
  for (uint64_t i = 1; i <= 100; i++) {
    char name[16];
    snprintf(name, sizeof name, "icon%d", (int)i);
    lun_frame_texture icon = {.handle = i, .width = 32, .height = 32};
    CHECK(lun_frame_source_set_texture(source, name, &icon, NULL));
  }
  host_load(&host, "scene", script);
}

static void still_layers_are_not_drawn_again(void) {
  start(UI AFTER
        "ui.push { view = function() local all = ui.row { ui.text { text = ui.bind('step'), width = 40 } }"
        "  for i = 1, 19 do all:add(ui.view { layer = true, width = 40, height = 40, background = '#f00',"
        "    opacity = after(2, 1, 0.5) }) end"
        "  all:add(ui.view { layer = true, ui.view { width = 9, height = 9, background = after(3, '#f00', "
        "'#0f0'),"
        "    opacity = after(4, 1, 0.5), src = function() return ui.data.step >= 5 and 'host:icon1' or "
        "nil end } })"
        "  return all end }",
        1);
  // A label changes, then layers fade, and then a colour, an opacity and a texture inside the last.
  const uint32_t passes[] = {20, 0, 0, 1, 1, 1, 1};
  for (int step = 0; step < 7; step++) CHECK(frame_at(step)->texture_pass_count == passes[step]);
  finish();
}

static void layers_that_change_shape_keep_their_textures(void) {
  start(UI "ui.push { view = function() local all = ui.view { width = '100%', height = '100%' }"
           "  for i = 1, 4 do local function is_wide() return (ui.data.step + i) % 2 == 0 end"
           "    all:add(ui.view { position = 'absolute', layer = true, background = '#f00',"
           "      width = function() return is_wide() and 900 or 20 end,"
           "      height = function() return is_wide() and 20 or 900 end }) end"
           "  return all end }",
        1);
  for (int step = 0; step < 20; step++) {
    const lun_frame *frame = frame_at(step);
    CHECK(frame->texture_pass_count == 4);
    CHECK(step < 2 || frame->texture_change_count == 0);
  }
  finish();
}

static const char LABELS[] =
    UI "ui.push { view = function() local all = ui.row { width = '100%', wrap = true }"
       "  for i = 1, 1000 do all:add(ui.text { width = 90, font_size = 12, text = function()"
       "    local step = ui.data.step return 'Label ' .. ((step < 3 or i % 97 == step) and step % 10 or 0) "
       "end }) end"
       "  return all end }";

static void neighbouring_uploads_are_joined(void) {
  start(LABELS, 1);
  frame_at(0);
  const lun_buffer_update *quads = frame_at(1)->buffers[LUN_BUFFER_QUADS];
  CHECK(quads->range_count >= 1 && quads->range_count <= 10 && !quads->new_size);
  finish();
}

static void apply(char (*buffers)[BUFFER_ROOM], const lun_frame *frame) {
  for (int buffer = 0; buffer < LUN_BUFFER_COUNT; buffer++) {
    for (uint32_t i = 0; i < frame->buffers[buffer]->range_count; i++) {
      lun_buffer_range range = frame->buffers[buffer]->ranges[i];
      CHECK(range.offset + range.size <= BUFFER_ROOM);
      memcpy(buffers[buffer] + range.offset, range.bytes, range.size);
    }
  }
}

// No frame writes to the buffers of the two before it, and yet each set has every change.
static void sets_of_buffers_take_turns(void) {
  static char sets[SETS][LUN_BUFFER_COUNT][BUFFER_ROOM];
  enum { LAST_STEP = 10 };
  start(LABELS, SETS);
  for (int step = 0; step <= LAST_STEP; step++) {
    const lun_frame *frame = frame_at(step);
    CHECK(frame->buffer_set == (uint32_t)step % SETS && frame->number == (uint64_t)step + 1);
    apply(sets[frame->buffer_set], frame);
  }
  lun_frame_source_restart(source);
  const lun_frame *whole = frame_at(LAST_STEP);
  CHECK(whole->starts_over && whole->buffers[LUN_BUFFER_QUADS]->range_count == 1);
  lun_buffer_range quads = whole->buffers[LUN_BUFFER_QUADS]->ranges[0];
  CHECK(memcmp(sets[LAST_STEP % SETS][LUN_BUFFER_QUADS], quads.bytes, quads.size) == 0);
  finish();
}

enum { LAST_GLYPH_STEP = 12 };

// Each step adds glyphs. The `ballast` is labels whose glyphs take about half a page each.
static void start_adding_glyphs(int ballast, uint32_t buffer_sets) {
  char script[512];
  snprintf(script, sizeof script,
           UI "ui.push { view = function() local all = ui.view {"
              "  ui.text { text = 'Aa', font_size = function() return 10 + ui.data.step end } }"
              "  for i = 1, %d do all:add(ui.text { position = 'absolute', text = 'ABCDEFGHKMNOQRUW',"
              "    letter_spacing = -150, font_size = 200 + i }) end return all end }",
           ballast);
  start(script, buffer_sets);
}

// Returns the copy of the atlas that the frame draws with, which must be the one that it uploads to.
static uint32_t atlas_of(const lun_frame *frame, bool is_idle) {
  uint32_t atlas = frame->screen_passes[0]->draws[0]->textures[0].texture;
  CHECK(frame->texture_upload_count > 0);
  const lun_texture_upload *last = frame->texture_uploads[frame->texture_upload_count - 1];
  CHECK(last->texture == atlas && last->is_idle == is_idle);
  return atlas;
}

static void apply_to_atlases(uint32_t (*pages)[PAGE_SIDE][PAGE_SIDE], const lun_frame *frame) {
  for (uint32_t i = 0; i < frame->texture_upload_count; i++) {
    const lun_texture_upload *upload = frame->texture_uploads[i];
    if (upload->texture > SETS) continue;
    for (size_t row = 0; row < upload->area.height; row++)
      memcpy(&pages[upload->texture - 1][upload->area.y + row][upload->area.x],
             upload->pixels + row * upload->row_length, sizeof(uint32_t) * upload->area.width);
  }
}

// These are what a lone atlas is sent. The rest of a page holds anything.
static void find_filled_texels(bool (*is_filled)[PAGE_SIDE]) {
  start_adding_glyphs(0, 1);
  frame_at(0);
  for (int step = 1; step <= LAST_GLYPH_STEP; step++) {
    const lun_frame *frame = frame_at(step);
    CHECK(frame->texture_upload_count == 1 && frame->texture_change_count == 0);
    lun_pixel_rect area = frame->texture_uploads[0]->area;
    for (uint32_t row = 0; row < area.height; row++)
      memset(&is_filled[area.y + row][area.x], true, area.width);
  }
  finish();
}

// No frame writes to an atlas that the two before it draw with, and yet each copy has every glyph.
static void copies_of_the_atlas_take_turns(void) {
  static uint32_t pages[SETS][PAGE_SIDE][PAGE_SIDE];
  static uint32_t whole[1][PAGE_SIDE][PAGE_SIDE];
  static bool is_filled[PAGE_SIDE][PAGE_SIDE];
  find_filled_texels(is_filled);
  start_adding_glyphs(0, SETS);
  uint32_t used[LAST_GLYPH_STEP + 1];
  for (int step = 0; step <= LAST_GLYPH_STEP; step++) {
    const lun_frame *frame = frame_at(step);
    used[step] = atlas_of(frame, true);
    CHECK(used[step] <= SETS && (step < SETS || frame->texture_change_count == 0));
    for (int earlier = step - 1; earlier >= 0 && earlier > step - SETS; earlier--)
      CHECK(used[earlier] != used[step]);
    apply_to_atlases(pages, frame);
  }
  CHECK(frame_at(LAST_GLYPH_STEP)->texture_upload_count == 0);
  lun_frame_source_restart(source);
  apply_to_atlases(whole, frame_at(LAST_GLYPH_STEP));
  for (int y = 0; y < PAGE_SIDE; y++)
    for (int x = 0; x < PAGE_SIDE; x++)
      CHECK(!is_filled[y][x] || pages[used[LAST_GLYPH_STEP] - 1][y][x] == whole[0][y][x]);
  finish();
}

static void a_large_atlas_is_not_copied(void) {
  start_adding_glyphs(22, SETS);
  const lun_frame *first = frame_at(0);
  CHECK(first->texture_changes[1]->pages > 12);
  uint32_t atlas = atlas_of(first, true);
  CHECK(atlas_of(frame_at(1), false) == atlas);
  finish();
}

static void icons_share_draws(void) {
  start(UI "ui.push { view = function() local all = ui.row { width = '100%', wrap = true }"
           "  for i = 1, 100 do all:add(ui.image { src = 'host:icon' .. i }) end return all end }",
        1);
  const lun_frame_pass *pass = frame_at(0)->screen_passes[0];
  CHECK(pass->draw_count == 13 && lun_get_stats(host.ui).draws == 13);
  for (uint32_t icon = 0; icon < 100; icon++)
    CHECK(pass->draws[icon / 8]->textures[1 + icon % 8].host_handle == icon + 1);
  finish();
}

static void bad_settings_are_refused(void) {
  lun_error error;
  start("", 1);
  lun_frame_source_config config = {.color_space = 9};
  CHECK(!lun_frame_source_create(host.ui, &config, &error) && strstr(error.message, "color_space"));
  CHECK(!lun_frame_source_set_paper_white(source, 0, &error) && strstr(error.message, "nits"));
  CHECK(!lun_frame_source_set_viewport(source, UINT32_MAX, 0, &error) && strstr(error.message, "viewport"));
  CHECK(!lun_get_shader(LUN_SHADER_SPIRV, LUN_STAGE_PIPELINE, 0, NULL, 0));
  lun_set_display(host.ui, (lun_display){0});
  CHECK(frame_at(0)->screen_pass_count == 0);
  finish();
}

int main(void) {
  still_layers_are_not_drawn_again();
  layers_that_change_shape_keep_their_textures();
  neighbouring_uploads_are_joined();
  sets_of_buffers_take_turns();
  copies_of_the_atlas_take_turns();
  a_large_atlas_is_not_copied();
  icons_share_draws();
  bad_settings_are_refused();
  return EXIT_SUCCESS;
}
