// The renderer on a game's own device, with the validation layer on.
#include "host.h"
#include "stage.h"

enum { FRAMES = 12, CELL = 16, MINIMISED = 6 };

extern const lun_file test_files[]; // the shader, then two images

// The top row is cells of known colours. Below it there are more views and glyphs in each frame.
static const char SCRIPT[] =
    UI "local function cell(props) props.width, props.height = 16, 16 return ui.view(props) end "
       "ui.push { name = 'main', view = function() return ui.column { width = '100%', height = '100%',"
       "  ui.row { cell { background = function() return ('#%02x8080'):format(ui.data.frame * 16) end },"
       "    cell { src = 'swatch.png' }, cell { src = 'host:grey' }, cell { src = 'host:panel' },"
       "    cell { pipeline = 'swatch', parameters = { 1, 0.2 } },"
       "    cell { layer = true, cell { pipeline = 'swatch', parameters = { 1, 1 }, src = 'host:grey' } },"
       "    cell { pipeline = 'unknown' },"
       "    ui.scroll { width = 16, height = 16, scrollbar_width = 0, cell { background = '#f00' }, cell { "
       "background = '#0f0' } } },"
       "  ui.show { when = ui.bind('frame'), keyed = true, view = function() local all = ui.view { clip = "
       "true, grow = 1 }"
       "    for i = 1, ui.data.frame * 150 do all:add(ui.view { position = 'absolute', width = 2, height = "
       "2, background = '#fff' }) end"
       "    all:add(ui.text { position = 'absolute', text = 'ABCDEFGHIJKL', letter_spacing = -200, font_size "
       "= 240 + ui.data.frame * 20 })"
       "    return all end } } end }";

static const char PANEL[] =
    UI "ui.push { state = { on = false }, view = function(self) return ui.view { width = '100%',"
       " height = '100%', on_click = function() self.state.on = true end,"
       " background = function() return self.state.on and '#ff0' or '#0ff' end } end }";

typedef struct trial {
  test_host hud, panel;
  lun_mod *mod;
  int frame;
  stage frames;
  lun_vulkan *renderer, *panel_renderer;
  image grey;
  descriptors sets;
  buffer uniforms;
} trial;

static bool read_file(void *user, const char *path, const void **data, size_t *size, lun_error *error) {
  const lun_file *picture = &test_files[1 + ((trial *)user)->frame / 2 % 2];
  if (strcmp(path, "swatch.png") == 0) {
    *data = picture->data;
    *size = picture->size;
  }
  return read_script((void *)SCRIPT, path, data, size, error);
}

static void bind(void *user, VkCommandBuffer commands, VkPipelineLayout layout) {
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, LUN_PIPELINE_SET, 1,
                          ((trial *)user)->sets.sets, 0, NULL);
}

static void open_graphics(trial *self, gpu *device, stage_options options) {
  lun_error error;
  stage_open(&self->frames, device, options);
  lun_vulkan_config config = stage_config(&self->frames);
  // Making pipelines is most of this test's time, so only one kind of stage makes them all.
  config.defer_pipelines = options.frames != 2;
  CHECK(self->renderer = lun_vulkan_create(self->hud.ui, &config, &error));
  config.own_texture = true;
  config.mipmapped = true;
  config.defer_pipelines = true;
  CHECK(self->panel_renderer = lun_vulkan_create(self->panel.ui, &config, &error));
  self->grey = image_upload(device, (VkExtent2D){1, 1}, options.format, &(uint32_t){0xff808080});
  CHECK(lun_vulkan_set_texture(self->renderer, "grey", &(lun_texture){self->grey.view, options.format, 1, 1},
                               &error));
  CHECK(lun_vulkan_set_texture(self->renderer, "panel", NULL, &error));
  self->sets = descriptors_create(device, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
  self->uniforms = buffer_create(device, 4 * sizeof(float), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
  *(float *)self->uniforms.bytes = 0.6F;
  descriptor_write(device, self->sets.sets[0], self->uniforms.handle, VK_NULL_HANDLE, VK_NULL_HANDLE);
  lun_pipeline pipeline = {(const void *)test_files->data, test_files->size, self->sets.layout, bind, self};
  CHECK(lun_vulkan_add_pipeline(self->renderer, "swatch", &pipeline, &error));
  CHECK(!lun_vulkan_add_pipeline(self->renderer, "junk", &(lun_pipeline){0}, &error) &&
        strstr(error.message, "SPIR-V"));
}

static void close_graphics(const trial *self) {
  lun_vulkan_destroy(self->renderer);
  lun_vulkan_destroy(self->panel_renderer);
  image_destroy(self->frames.device, self->grey);
  buffer_destroy(self->frames.device, self->uniforms);
  descriptors_destroy(self->frames.device, self->sets);
  stage_close(&self->frames);
}

// Checks the middle of one of the cells in the top row.
static void check_cell(const uint8_t *pixels, int frame, size_t cell, unsigned color) {
  for (size_t channel = 0; channel < 3; channel++) {
    int wanted = (int)(color >> (16 - 8 * channel) & 255);
    int got = pixels[4 * (CELL / 2 * (STAGE_SIDE + (size_t)1) + cell * CELL) + channel];
    if (abs(got - wanted) > 1)
      fprintf(stderr, "frame %d, cell %zu, channel %zu: %d\n", frame, cell, channel, got);
    CHECK(abs(got - wanted) <= 1);
  }
}

static void check_oldest_frame(trial *self) {
  int frame = self->frame - (self->frames.recorded - self->frames.finished);
  const uint8_t *pixels = stage_finish(&self->frames);
  const unsigned expected[] = {(unsigned)frame << 20 | 0x8080,
                               frame / 2 % 2 ? 0x0000ff : 0xff0000,
                               0x808080,
                               frame < 3 ? 0x00ffff : 0xffff00,
                               0xff3399,
                               0x80804d,
                               0,
                               frame < 3 ? 0xff0000 : 0x00ff00};
  for (size_t cell = 0; cell < sizeof expected / sizeof *expected; cell++)
    check_cell(pixels, frame, cell, frame == MINIMISED ? 0 : expected[cell]);
}

static void update(trial *self) {
  int frame = self->frame;
  int side = frame == MINIMISED ? 0 : STAGE_SIDE;
  lun_set_display(self->hud.ui, (lun_display){side, side ? side - frame : 0});
  lun_set_display(self->panel.ui, (lun_display){CELL + frame / 4, CELL});
  CHECK(lun_set_data(self->hud.ui, "frame", lun_data_integer(frame), NULL));
  if (frame && frame % 2 == 0) CHECK(lun_reload_mod(self->mod, NULL));
  if (frame == 3) {
    CHECK(host_point(&self->panel, LUN_POINTER_DOWN, 4, 4) && host_point(&self->panel, LUN_POINTER_UP, 4, 4));
    CHECK(lun_send_input(self->hud.ui, &(lun_input){LUN_WHEEL, 7.5F * CELL, CELL / 2.0F, .wheel_y = 9}));
  }
  lun_update(self->panel.ui, 1);
  lun_update(self->hud.ui, 1);
}

static void play_frame(trial *self) {
  lun_error error;
  VkImageView view;
  if (self->frames.recorded - self->frames.finished == (int)self->frames.options.frames)
    check_oldest_frame(self);
  update(self);
  VkCommandBuffer commands = stage_begin(&self->frames);
  if (self->frame == 4) {
    CHECK(lun_vulkan_prepare(self->renderer, commands, &error));
    lun_vulkan_abandon_frame(self->renderer);
    GPU_CHECK(vkResetCommandBuffer(commands, 0));
    commands = stage_begin(&self->frames);
  }
  CHECK(lun_vulkan_draw_texture(self->panel_renderer, commands, &view, &error));
  lun_texture shown = {view, self->frames.options.format, CELL + (uint32_t)self->frame / 4, CELL,
                       LUN_ALPHA_PREMULTIPLIED};
  CHECK(lun_vulkan_set_texture(self->renderer, "panel", &shown, &error) &&
        lun_vulkan_prepare(self->renderer, commands, &error));
  stage_draw(&self->frames, self->renderer);
  self->frame++;
}

static void play(gpu *device, stage_options options) {
  trial self = {0};
  host_open(&self.hud, STAGE_SIDE, STAGE_SIDE);
  host_open(&self.panel, CELL, CELL);
  open_graphics(&self, device, options);
  host_load(&self.panel, "panel", PANEL);
  CHECK(lun_set_data(self.hud.ui, "frame", lun_data_integer(0), NULL));
  CHECK(self.mod = lun_load_mod(self.hud.ui, "hud",
                                &(lun_mod_options){.time_limit = 60, .files = {read_file, &self}}, NULL));
  while (self.frame < FRAMES - 3) play_frame(&self);
  CHECK(lun_get_stats(self.hud.ui).texture_bytes > 4 << 20); // more than its first page
  // The device is lost, with frames in flight that never run.
  close_graphics(&self);
  open_graphics(&self, device, options);
  while (self.frame < FRAMES) play_frame(&self);
  while (self.frames.finished < self.frames.recorded) check_oldest_frame(&self);
  close_graphics(&self);
  host_close(&self.hud);
  host_close(&self.panel);
}

// Only one quad changes. The screen has no layer and keeps its order, so nothing else calls for new draws.
static const char ONE_CELL[] =
    UI "ui.push { view = function() return ui.row { width = '100%', height = '100%',"
       "  ui.view { width = 16, height = 16, parameters = { 1, 0.2 },"
       "    src = ui.bind('src'), pipeline = ui.bind('pipeline') } } end }";

static void change_one_quad(gpu *device) {
  static const struct {
    const char *pipeline, *src;
    unsigned color;
  } steps[] = {{"swatch", "host:grey", 0x801a4d}, {"unknown", "host:grey", 0x808080},
               {"swatch", "host:grey", 0x801a4d}, {"swatch", "host:unset", 0},
               {"unknown", "host:unset", 0},      {"unknown", "host:grey", 0x808080}};
  trial self = {0};
  host_open(&self.hud, STAGE_SIDE, STAGE_SIDE);
  host_open(&self.panel, CELL, CELL);
  open_graphics(&self, device,
                (stage_options){.frames = 1, .format = VK_FORMAT_R8G8B8A8_UNORM, .samples = 1});
  CHECK(lun_declare_texture(self.hud.ui, "unset", 1, 1, NULL));
  host_load(&self.hud, "hud", ONE_CELL);
  for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
    CHECK(lun_set_data(self.hud.ui, "pipeline", lun_data_text(steps[i].pipeline), NULL));
    CHECK(lun_set_data(self.hud.ui, "src", lun_data_text(steps[i].src), NULL));
    lun_update(self.hud.ui, 1);
    CHECK(lun_vulkan_prepare(self.renderer, stage_begin(&self.frames), NULL));
    stage_draw(&self.frames, self.renderer);
    check_cell(stage_finish(&self.frames), (int)i, 0, steps[i].color);
  }
  close_graphics(&self);
  host_close(&self.hud);
  host_close(&self.panel);
}

// The upper half is glass, and the lower is left to the game. A green box is behind the first cell.
static const char GLASS[] =
    UI "ui.push { view = function() return ui.view { width = '100%', height = '100%',"
       "  ui.view { position = 'absolute', width = 16, height = 64, background = '#0f0' },"
       "  ui.view { height = 64, backdrop_blur = 2 } } end }";

static void blur_the_scene(gpu *device, VkFormat format) {
  enum { RED = 0x0000c0, BLUE = 0xc00000 }; // with no alpha, as a game's target often has none
  static uint32_t texels[CELL];
  for (int x = 0; x < CELL; x++) texels[x] = x < CELL / 2 ? RED : BLUE;
  test_host host;
  stage frames;
  host_open(&host, STAGE_SIDE, STAGE_SIDE);
  host_load(&host, "glass", GLASS);
  stage_open(&frames, device, (stage_options){.frames = 1, .format = format, .samples = 1});
  lun_vulkan_config config = stage_config(&frames);
  config.defer_pipelines = true;
  lun_vulkan *renderer = lun_vulkan_create(host.ui, &config, NULL);
  image scene = image_upload(device, (VkExtent2D){CELL, 1}, format, texels);
  lun_texture given = {.view = scene.view, .format = format, .width = CELL, .height = 1};
  for (int frame = 0; frame < 3; frame++) {
    bool has_scene = frame == 1;
    CHECK(lun_vulkan_set_scene(renderer, has_scene ? &given : NULL, NULL));
    CHECK(lun_vulkan_prepare(renderer, stage_begin(&frames), NULL));
    stage_draw(&frames, renderer);
    const uint8_t *pixels = stage_finish(&frames);
    check_cell(pixels, frame, 0, 0x00ff00);
    check_cell(pixels, frame, 2, has_scene ? 0xc00000 : 0);
    check_cell(pixels, frame, 6, has_scene ? 0x0000c0 : 0);
    check_cell(pixels + (size_t)4 * STAGE_SIDE * (STAGE_SIDE / 2), frame, 2, 0);
  }
  lun_error error;
  CHECK(!lun_vulkan_set_scene(renderer, &(lun_texture){0}, &error) && strstr(error.message, "a view"));
  lun_vulkan_destroy(renderer);
  image_destroy(device, scene);
  stage_close(&frames);
  host_close(&host);
}

static int allocations; // alive

// Each allocation starts some way into its memory, as with an allocator that divides large blocks.
static VkResult allocate(void *user, const VkMemoryRequirements *needs, VkMemoryPropertyFlags required,
                         VkMemoryPropertyFlags preferred, bool is_image, lun_vulkan_memory *memory) {
  const gpu *device = user;
  VkPhysicalDeviceMemoryProperties types;
  vkGetPhysicalDeviceMemoryProperties(device->physical, &types);
  VkMemoryPropertyFlags wanted = required | preferred;
  memory->offset = 4 * needs->alignment;
  VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                               .allocationSize = memory->offset + needs->size};
  while (!(needs->memoryTypeBits >> info.memoryTypeIndex & 1) ||
         (types.memoryTypes[info.memoryTypeIndex].propertyFlags & wanted) != wanted)
    info.memoryTypeIndex++;
  GPU_CHECK(vkAllocateMemory(device->device, &info, NULL, &memory->memory));
  CHECK(!is_image || !required);
  if (required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)
    GPU_CHECK(vkMapMemory(device->device, memory->memory, memory->offset, VK_WHOLE_SIZE, 0, &memory->mapped));
  allocations++;
  return VK_SUCCESS;
}

static void release(void *user, const lun_vulkan_memory *memory) {
  vkFreeMemory(((gpu *)user)->device, memory->memory, NULL);
  allocations--;
}

// Seen from afar, thin stripes are grey. Without mip levels, these would be black.
static const char STRIPES[] =
    UI "ui.push { view = function() local all = ui.row { width = 128, height = 128, background = '#000' }"
       "  for i = 1, 16 do all:add(ui.view { width = 2, height = 128, margin = { 0, 6, 0, 0 }, background = "
       "'#fff' }) end"
       "  return all end }";
static const char TWO_TEXTURES[] =
    UI "ui.push { view = function() return ui.row { width = '100%', height = '100%',"
       "  ui.view { width = 16, height = 16, layer = true, background = ui.bind('color') },"
       "  ui.view { width = 16, height = 16, src = 'host:grey' }, ui.view { width = 16, height = 16, src = "
       "'host:panel' } } end }";

// As a game with a split screen, an allocator and a render thread that is a frame behind.
static void draw_in_a_viewport(gpu *device) {
  trial self = {0};
  host_open(&self.hud, 3 * CELL, CELL);
  host_open(&self.panel, STAGE_SIDE, STAGE_SIDE);
  VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
  open_graphics(&self, device, (stage_options){.frames = 1, .format = format, .samples = 1});
  lun_vulkan_config config = stage_config(&self.frames);
  config.allocator = (lun_vulkan_allocator){.allocate = allocate, .release = release, .user = device};
  config.defer_pipelines = true;
  lun_vulkan *renderer = lun_vulkan_create(self.hud.ui, &config, NULL);
  CHECK(renderer);
  lun_frame_source *source = lun_vulkan_frame_source(renderer);
  CHECK(lun_frame_source_set_viewport(source, 2 * CELL, 0, NULL));
  host_load(&self.panel, "panel", STRIPES);
  VkCommandBuffer commands = stage_begin(&self.frames);
  lun_texture panel = {.format = format, .width = STAGE_SIDE, .height = STAGE_SIDE};
  CHECK(lun_vulkan_draw_texture(self.panel_renderer, commands, &panel.view, NULL));
  CHECK(lun_vulkan_set_texture(renderer, "panel", &panel, NULL));
  CHECK(lun_vulkan_set_texture(renderer, "grey", &(lun_texture){self.grey.view, format, 1, 1}, NULL));
  CHECK(lun_set_data(self.hud.ui, "color", lun_data_text("#f00"), NULL));
  host_load(&self.hud, "hud", TWO_TEXTURES);
  const lun_frame *frame = lun_frame_source_next(source, NULL);
  CHECK(lun_set_data(self.hud.ui, "color", lun_data_text("#00f"), NULL));
  lun_update(self.hud.ui, 1);
  CHECK(frame && lun_vulkan_prepare_frame(renderer, frame, commands, NULL));
  stage_draw(&self.frames, renderer);
  lun_frame_release(frame);
  const uint8_t *pixels = stage_finish(&self.frames);
  const unsigned expected[] = {0, 0, 0xff0000, 0x808080, 0x404040, 0};
  for (size_t cell = 0; cell < sizeof expected / sizeof *expected; cell++)
    check_cell(pixels, 0, cell, expected[cell]);
  CHECK(allocations > 0);
  lun_vulkan_destroy(renderer);
  CHECK(allocations == 0);
  close_graphics(&self);
  host_close(&self.hud);
  host_close(&self.panel);
}

// Every frame has a glyph of a new size, which fills the first cell. The second is a layer.
static const char GROWING_GLYPH[] =
    UI "ui.push { view = function() return ui.row { width = '100%', height = '100%', align = 'start',"
       "  ui.view { width = 16, height = 16, clip = true, ui.text { position = 'absolute', left = -4, top = "
       "-8, text = '\\u{2588}',"
       "    color = '#0f0', font_size = function() return 40 + ui.data.frame end } },"
       "  ui.view { width = 16, height = 16, layer = true, radius = 2, background = '#f00' } } end }";

// With the pipelines made beforehand, no frame makes one, and no upload waits for the frames in flight.
static void never_hold_up_a_frame(gpu *device, uint32_t in_flight) {
  test_host host;
  stage frames;
  host_open(&host, STAGE_SIDE, STAGE_SIDE);
  stage_open(&frames, device,
             (stage_options){.frames = in_flight, .format = VK_FORMAT_R8G8B8A8_UNORM, .samples = 1});
  lun_vulkan_config config = stage_config(&frames);
  config.defer_pipelines = true;
  stage_counted = (stage_counts){0};
  lun_vulkan *renderer = lun_vulkan_create(host.ui, &config, NULL);
  CHECK(renderer && stage_counted.pipelines == 0);
  CHECK(lun_vulkan_make_pipelines(renderer, NULL) && stage_counted.pipelines > 0);
  stage_counted.pipelines = 0;
  CHECK(lun_set_data(host.ui, "frame", lun_data_integer(0), NULL));
  host_load(&host, "hud", GROWING_GLYPH);
  const int count = 2 * MOST_FRAMES + 1;
  while (frames.finished < count) {
    if (frames.recorded < count && frames.recorded - frames.finished < (int)in_flight) {
      CHECK(lun_set_data(host.ui, "frame", lun_data_integer(frames.recorded), NULL));
      lun_update(host.ui, 1);
      CHECK(lun_vulkan_prepare(renderer, stage_begin(&frames), NULL));
      stage_draw(&frames, renderer);
      continue;
    }
    const uint8_t *pixels = stage_finish(&frames);
    check_cell(pixels, frames.finished, 0, 0x00ff00);
    check_cell(pixels, frames.finished, 1, 0xff0000);
  }
  CHECK(stage_counted.pipelines == 0 && stage_counted.waiting_uploads == 0);
  lun_vulkan_destroy(renderer);
  stage_close(&frames);
  host_close(&host);
}

static const char WHITE_AND_RED[] =
    UI "ui.push { view = function() return ui.row { width = '100%', height = '100%',"
       "  ui.view { width = 1, height = 1, background = '#fff' },"
       "  ui.view { width = 1, height = 1, background = '#f00', layer = true } } end }";

// Copies the first bytes of the target, whose white is that bright.
static void draw_in_hdr(gpu *device, VkFormat format, lun_color_space space, float nits, void *bytes,
                        size_t size) {
  test_host host;
  stage frames;
  host_open(&host, STAGE_SIDE, STAGE_SIDE);
  host_load(&host, "hud", WHITE_AND_RED);
  stage_open(&frames, device, (stage_options){.frames = 1, .format = format, .samples = 1});
  lun_vulkan_config config = stage_config(&frames);
  config.color_space = space;
  config.defer_pipelines = true;
  lun_vulkan *renderer = lun_vulkan_create(host.ui, &config, NULL);
  CHECK(renderer && lun_frame_source_set_paper_white(lun_vulkan_frame_source(renderer), nits, NULL));
  CHECK(lun_vulkan_prepare(renderer, stage_begin(&frames), NULL));
  stage_draw(&frames, renderer);
  memcpy(bytes, stage_finish(&frames), size);
  lun_vulkan_destroy(renderer);
  stage_close(&frames);
  host_close(&host);
}

static bool is_near_in_ten_bits(uint32_t pixel, int red, int green, int blue) {
  const int wanted[] = {red, green, blue};
  for (int channel = 0; channel < 3; channel++)
    if (abs((int)(pixel >> 10 * channel & 1023) - wanted[channel]) > 1) return false;
  return true;
}

static void write_hdr(gpu *device) {
  // 240 nits is 3 in scRGB. A half float's last bit may be off.
  enum { THREE = 0x4200 };
  uint16_t halves[2][4];
  draw_in_hdr(device, VK_FORMAT_R16G16B16A16_SFLOAT, LUN_COLOR_SCRGB, 240, halves, sizeof halves);
  CHECK(abs(halves[0][1] - THREE) <= 1 && abs(halves[1][0] - THREE) <= 1 && halves[1][1] == 0);
  // SMPTE ST 2084 puts 100 nits at 520 of 1023. sRGB's red is then 62.7, 6.9 and 1.6 nits of BT.2020's
  // primaries.
  uint32_t packed[2];
  draw_in_hdr(device, VK_FORMAT_A2B10G10R10_UNORM_PACK32, LUN_COLOR_HDR10, 100, packed, sizeof packed);
  CHECK(is_near_in_ten_bits(packed[0], 520, 520, 520) && is_near_in_ten_bits(packed[1], 473, 278, 181));
}

int main(void) {
  gpu device = {0};
  gpu_open_instance(&device, VK_API_VERSION_1_3, NULL, 0);
  CHECK(device.messenger || !VALIDATES_VULKAN);
  change_one_quad(&device);
  draw_in_a_viewport(&device);
  never_hold_up_a_frame(&device, 2);
  never_hold_up_a_frame(&device, MOST_FRAMES);
  write_hdr(&device);
  blur_the_scene(&device, VK_FORMAT_R8G8B8A8_UNORM);
  blur_the_scene(&device, VK_FORMAT_R8G8B8A8_SRGB);
  play(&device, (stage_options){1, VK_FORMAT_R8G8B8A8_UNORM, 1, false});
  play(&device, (stage_options){2, VK_FORMAT_R8G8B8A8_SRGB, 4, false});
  play(&device, (stage_options){3, VK_FORMAT_R8G8B8A8_UNORM, 4, true});
  play(&device, (stage_options){5, VK_FORMAT_R8G8B8A8_SRGB, 1, true});
  gpu_close_instance(&device);
  return device.messages ? EXIT_FAILURE : EXIT_SUCCESS;
}
