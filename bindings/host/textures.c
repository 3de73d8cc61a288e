// The game's textures, as one renderer has them: those that it names, and those that its image hook supplies.
#include "host/frame_source.h"

#include "asset/host_textures.h"
#include "asset/supplied_image.h"

static bool check_size(uint32_t width, uint32_t height, lun_error *error) {
  if (width && height && width <= LUN_MAX_DISPLAY_SIDE && height <= LUN_MAX_DISPLAY_SIDE) return true;
  return LUN_FAIL(error, "expected 1 to %d pixels a side, got %ux%u", LUN_MAX_DISPLAY_SIDE, width, height);
}

bool lun_declare_texture(lun_ui *ui, const char *name, uint32_t width, uint32_t height, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(name, error)) return false;
  lun_library *library = lun_instance_library(ui->instance);
  if (check_size(width, height, error) &&
      lun_host_texture_declare(library, name, (int)width, (int)height, error))
    return true;
  return LUN_FAIL_IN(error, "cannot declare the texture '%.200s': ", name);
}

static bool check_texture(const lun_frame_texture *texture, lun_error *error) {
  if (!texture->handle) return LUN_FAIL(error, "it needs a handle");
  if (texture->alpha > LUN_ALPHA_OPAQUE)
    return LUN_FAIL(error, "alpha: expected a lun_alpha_mode, got %u", texture->alpha);
  return check_size(texture->width, texture->height, error);
}

static uint32_t picture_flags_of(const lun_frame_texture *texture) {
  uint32_t flags = 0;
  if (texture->is_linear) flags |= LUN_PICTURE_LINEAR;
  if (texture->bottom_up) flags |= LUN_PICTURE_BOTTOM_UP;
  if (texture->alpha == LUN_ALPHA_STRAIGHT) flags |= LUN_PICTURE_STRAIGHT;
  if (texture->alpha == LUN_ALPHA_OPAQUE) flags |= LUN_PICTURE_OPAQUE;
  return flags;
}

static lun_library *library_of(const lun_frame_source *source) {
  return lun_instance_library(source->ui->instance);
}

// Gives it a binding for each slot, and for one more, so that nothing fails once an image has taken its slot.
static bool make_room(lun_frame_source *source, lun_error *error) {
  lun_frame_writer *writer = &source->writer;
  while (writer->textures.count <= library_of(source)->host_slots.count)
    if (!LUN_PUSH(writer->heap, writer->textures, (lun_texture_binding){0})) return lun_out_of_memory(error);
  return true;
}

static void set_binding(lun_frame_source *source, uint32_t slot, const lun_frame_texture *texture) {
  assert(slot > 0 && slot <= source->writer.textures.count);
  source->writer.textures.items[slot - 1] =
      (lun_texture_binding){.handle = texture->handle, .flags = picture_flags_of(texture)};
  source->needs_whole_frame = true;
}

static bool set_texture(lun_frame_source *source, const char *name, const lun_frame_texture *given,
                        lun_error *error) {
  lun_frame_texture texture = given ? *given : (lun_frame_texture){0};
  if ((given && !check_texture(&texture, error)) || !make_room(source, error)) return false;
  lun_library *library = library_of(source);
  lun_image *image = lun_host_texture_declare(library, name, (int)texture.width, (int)texture.height, error);
  if (!image) return false;
  if (source->writer.textures.items[image->host_slot - 1].handle) {
    image->binding_count--;
    source->named_texture_count--;
  }
  set_binding(source, image->host_slot, &texture);
  if (given) {
    image->binding_count++;
    source->named_texture_count++;
  } else {
    lun_host_texture_undeclare(library, image);
  }
  return true;
}

bool lun_frame_source_set_texture(lun_frame_source *source, const char *name,
                                  const lun_frame_texture *texture, lun_error *error) {
  if (!LUN_GIVEN(source, error) || !LUN_GIVEN(name, error)) return false;
  if (set_texture(source, name, texture, error)) return true;
  return LUN_FAIL_IN(error, "cannot set the texture '%.200s': ", name);
}

bool lun_frame_source_set_scene(lun_frame_source *source, const lun_frame_texture *given, lun_error *error) {
  if (!LUN_GIVEN(source, error)) return false;
  if (given && !check_texture(given, error)) return LUN_FAIL_IN(error, "cannot set the scene: ");
  lun_frame_texture texture = given ? *given : (lun_frame_texture){0};
  texture.alpha = LUN_ALPHA_OPAQUE;
  source->writer.scene = (lun_texture_binding){.handle = texture.handle, .flags = picture_flags_of(&texture)};
  lun_scene *scene = &source->planner.passes.scene;
  scene->width = texture.width;
  scene->height = texture.height;
  scene->version++;
  return true;
}

void lun_frame_source_set_scene_still(lun_frame_source *source, bool is_still) {
  if (!source) return;
  lun_scene *scene = &source->planner.passes.scene;
  scene->version += is_still != scene->is_still;
  scene->is_still = is_still;
}

void lun_undeclare_texture(lun_ui *ui, const char *name) {
  if (!ui || !name) return;
  lun_library *library = lun_instance_library(ui->instance);
  lun_image *image = lun_host_texture_find(library, name);
  if (image) lun_host_texture_undeclare(library, image);
}

static void unbind(lun_texture_binder *binder, uint32_t slot) {
  set_binding(LUN_CONTAINER(binder, lun_frame_source, binder), slot, &(lun_frame_texture){0});
}

bool lun_frame_source_supply(lun_frame_source *source, lun_image *image, const lun_frame_texture *texture,
                             size_t bytes, lun_error *error) {
  if (!check_texture(texture, error) || !make_room(source, error)) return false;
  source->binder.unbind = unbind;
  lun_supplied_texture supplied = {.width = (int)texture->width,
                                   .height = (int)texture->height,
                                   .bytes =
                                       bytes ? bytes : sizeof(lun_color) * texture->width * texture->height,
                                   .binder = &source->binder};
  if (!lun_image_supply_texture(library_of(source), image, supplied, error)) return false;
  set_binding(source, image->host_slot, texture);
  return true;
}

// Its names stay declared, so that views keep their sizes until another renderer has the textures.
void lun_frame_source_drop_textures(lun_frame_source *source) {
  lun_library *library = library_of(source);
  lun_library_remove_renderer(library, &source->binder);
  for (uint32_t i = 0; i < source->writer.textures.count; i++)
    if (source->writer.textures.items[i].handle) library->host_slots.items[i]->binding_count--;
}
