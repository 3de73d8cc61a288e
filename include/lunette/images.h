/* Images that the game supplies on demand: formats such as DDS and KTX2, and the engine's own assets. */
#ifndef LUNETTE_IMAGES_H
#define LUNETTE_IMAGES_H

#include "types.h"

LUN_BEGIN_API

struct lun_ui;
struct lun_frame_source;
struct lun_frame_texture;

/* An image that Lunette asks the game for. It is valid during the call that is given it. */
typedef struct lun_image_request {
  uint64_t id;      /* to answer it with. No other request of the instance has the same */
  const char *mod;  /* the id of the mod that the image is charged to: the file's, or the one that names it */
  const char *name; /* the file's path in that mod, or what follows "host:". That never leads upwards */
  const void *file; /* the file's bytes, which may be a stranger's; NULL for a "host:" name */
  size_t file_size;
  size_t
      room; /* the bytes that the mod's `texture_limit` leaves if unused images go; SIZE_MAX if it has none */
  uint64_t reserved[4];
} lun_image_request;

/* The callbacks by which the game supplies images. */
typedef struct lun_image_hook {
  /* Is asked for each "host:" name that no texture has, and each file with one of the extensions. Answer with
   * lun_supply_image or lun_fail_image, now or later. Besides those it may call only lun_set_error,
   * lun_opengl_frame_source and lun_vulkan_frame_source. False refuses the image. */
  bool (*request)(void *user, const lun_image_request *request, lun_error *error);
  /* Once for each request that was not refused, answered or not. No later frame has its texture, but those in
   * flight may. It may be NULL, and may call nothing of Lunette's. */
  void (*release)(void *user, uint64_t id);
  void *user;
  const char *extensions; /* with spaces between them, such as "dds ktx2"; none */
  uint64_t reserved[4];
} lun_image_hook;

/* Sets the hook that supplies images. NULL removes it. It fails while an image that the last hook supplied is
 * in use. */
LUN_API bool lun_set_image_hook(struct lun_ui *ui, const lun_image_hook *hook, lun_error *error);

/* In the handle of a texture for Lunette's OpenGL renderer, beside its name: it has all its mip levels. */
#define LUN_OPENGL_MIPMAPPED 0x100000000ULL

/* Pixels, or a texture, or only the size of an image that is still on its way. */
typedef struct lun_supplied_image {
  uint32_t width, height; /* not used with a texture, which has its own */
  const void *pixels;     /* rows of sRGB red, green, blue and alpha bytes, from the top. They are copied */
  size_t row_bytes;       /* from one row to the next; 4 times the width */
  uint32_t alpha;         /* of the pixels: a lun_alpha_mode; straight */
  /* Its handle is a VkImageView or an OpenGL name, for Lunette's renderers. Its contents are taken not to
   * change. */
  const struct lun_frame_texture *texture;
  struct lun_frame_source *source; /* of the renderer that knows the texture */
  size_t texture_bytes;            /* that it takes on the device; 4 a pixel */
  uint64_t reserved[4];
} lun_supplied_image;

/* Answers a request, on the instance's thread, in place of any earlier answer. It fails with
 * LUN_ERROR_NOT_FOUND once the request has been released or has failed. After any other failure the image is
 * as it was, or is reported as broken if it had nothing to show. */
LUN_API bool lun_supply_image(struct lun_ui *ui, uint64_t id, const lun_supplied_image *image,
                              lun_error *error);
/* Answers that the image cannot be had. The reason is logged, and its views show the placeholder. */
LUN_API void lun_fail_image(struct lun_ui *ui, uint64_t id, const char *reason);

/* Frees the cached images that no view has, and the names of textures that were taken away. Returns the bytes
 * of those images. Inside a callback it does nothing. */
LUN_API size_t lun_purge_images(struct lun_ui *ui);
/* Undoes lun_declare_texture. A name that a renderer has a texture for lasts until that is taken away. */
LUN_API void lun_undeclare_texture(struct lun_ui *ui, const char *name);

LUN_END_API

#endif
