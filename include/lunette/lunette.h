/* Lunette: a game UI, scripted in Lua and drawn with Vulkan, OpenGL or your own renderer.
 *
 * An instance belongs to one thread at a time. Instances share nothing but a font pool, if they are given
 * one. A call that is given NULL in place of a handle fails or does nothing, and returns zero. */
#ifndef LUNETTE_H
#define LUNETTE_H

#include "actions.h"
#include "calls.h"
#include "costs.h"
#include "data.h"
#include "fonts.h"
#include "images.h"
#include "input.h"
#include "lookup.h"
#include "mod_list.h"
#include "mods.h"
#include "play.h"
#include "types.h"
#include "views.h"

LUN_BEGIN_API

#define LUN_VERSION "0.1.0"
#define LUN_VERSION_NUMBER 100 /* major * 10000 + minor * 100 + patch */

/* The version of the library that is running, which may be newer than these headers. */
LUN_API const char *lun_get_version(void);
/* The same version, in the form of LUN_VERSION_NUMBER. */
LUN_API uint32_t lun_get_version_number(void);

/* An instance: one UI, with its mods, menus and data. */
typedef struct lun_ui lun_ui;
/* An image that an instance is drawn into, for screenshots and tests. */
typedef struct lun_offscreen lun_offscreen;

/* How an instance is made. Zero means the default. */
typedef struct lun_config {
  lun_display display;
  lun_allocator allocator;   /* the C library's */
  lun_logger logger;         /* standard error */
  lun_clipboard clipboard;   /* one that only this instance sees */
  bool watch_files;          /* reload a mod when a file that it has used changes */
  bool validate_vulkan;      /* log every message of the validation layer as an error */
  lun_exception_guard guard; /* none, so callbacks must not throw */
  uint64_t reserved[16];
} lun_config;

/* Fills in an error, for a callback of yours that fails. It cuts a long message short. */
LUN_API void lun_set_error(lun_error *error, lun_error_code code, const char *message);

/* Makes an instance. `config` may be NULL. */
LUN_API lun_ui *lun_create(const lun_config *config, lun_error *error);
/* Closes the instance's menus, unloads its mods and frees it. Its window, renderers and offscreen targets
 * must be gone first. */
LUN_API void lun_destroy(lun_ui *ui);
/* Lays the UI out for this display. Call it when the window's size, density or safe area has changed. */
LUN_API void lun_set_display(lun_ui *ui, lun_display display);
/* The display that the UI is laid out for. */
LUN_API lun_display lun_get_display(const lun_ui *ui);

/* Switches every mod to a language, by a BCP 47 tag such as "pt-BR". It is "en" at first. What is on screen
 * follows at the next update. */
LUN_API bool lun_set_language(lun_ui *ui, const char *tag, lun_error *error);
/* The tag that the game or a script last set. */
LUN_API const char *lun_get_language(const lun_ui *ui);
/* Gives numbers and sorting for the languages that a portable package leaves out, from the bytes of its
 * share/icu/icudt*.dat. It is for the whole process, so call it before the first lun_create. The bytes must
 * be aligned as malloc aligns them, and must last until the process ends. */
LUN_API bool lun_add_icu_data(const void *data, size_t size, lun_error *error);
/* Connects the host's input method or soft keyboard. */
LUN_API void lun_set_text_input(lun_ui *ui, lun_text_input text_input);
/* Replaces the hook that is told which shape the mouse's cursor should have. */
LUN_API void lun_set_cursor_hook(lun_ui *ui, lun_cursor_hook hook);
/* Replaces `lun_config.clipboard`. Zero gives the instance one that only it sees. */
LUN_API void lun_set_clipboard(lun_ui *ui, lun_clipboard clipboard);
/* The clipboard hooks in use, so that they can be put back later. */
LUN_API lun_clipboard lun_get_clipboard(const lun_ui *ui);

/* Sends an input event, and returns whether the UI took it. If it did not, the event is the game's. */
LUN_API bool lun_send_input(lun_ui *ui, const lun_input *input);
/* Runs one frame, `dt` seconds after the last: hooks, effects, layout and paint. */
LUN_API void lun_update(lun_ui *ui, double dt);
/* Waits for large images and for glyphs that are slow to draw, which are otherwise shown as they come. */
LUN_API void lun_finish_loading(lun_ui *ui);
/* Whether something is moving that will come to an end by itself. */
LUN_API bool lun_is_animating(const lun_ui *ui);

/* What lun_get_stats gives. */
typedef struct lun_stats {
  uint32_t views, bindings, menus; /* alive. Effects count as bindings */
  uint32_t reloads;                /* so far */
  uint32_t layouts;                /* views measured or arranged in the last frame */
  uint32_t paragraphs;             /* of text, broken into lines in the last frame */
  uint32_t draws;                  /* the fewest calls that can draw the whole screen */
  size_t bytes;                    /* of quads, transforms and order that the last frame changed */
  uint64_t allocations;            /* by the core, in the last frame */
  size_t heap_bytes, lua_bytes, texture_bytes;
  size_t device_bytes; /* of device memory, that its renderers hold */
  size_t image_bytes;  /* of the images that are cached: decoded ones, and textures from the image hook */
  size_t unused_image_bytes; /* the part of that which no view has, and lun_purge_images would free */
  uint64_t reserved[16];
} lun_stats;

/* What is alive, what the last frame cost, and the memory in use. */
LUN_API lun_stats lun_get_stats(lun_ui *ui);

/* The shapes that are at least partly in sight. An outline or a shadow is one more glyph, and a sliced image
 * several images. This looks at every one of them. */
typedef struct lun_drawn {
  uint32_t boxes, glyphs, images;
  uint64_t pixels; /* about how many they cover. One that lies under two shapes counts twice */
  uint64_t reserved[3];
} lun_drawn;

/* Counts the shapes in sight, for tests and benchmarks, or to refuse a frame that would take too long to
 * draw. */
LUN_API lun_drawn lun_count_drawn(lun_ui *ui);

/* How to make an image that the UI is drawn into, on a device of Lunette's own. */
typedef struct lun_offscreen_options {
  bool srgb;        /* the image's format is sRGB, so blending is in linear light */
  bool transparent; /* it is cleared to nothing, instead of to opaque black */
  bool timed;       /* each frame is timed with timestamp queries */
  uint64_t reserved[4];
} lun_offscreen_options;

/* What one lun_offscreen_draw did. */
typedef struct lun_draw_report {
  uint32_t draws;        /* 0 if nothing had changed, in which case nothing was submitted */
  size_t uploaded;       /* bytes */
  double device_seconds; /* for the uploads and the drawing, if it is timed */
  uint64_t reserved[4];
} lun_draw_report;

/* Makes an image of the display's size, on Vulkan. `options` may be NULL. */
LUN_API lun_offscreen *lun_offscreen_create(lun_ui *ui, const lun_offscreen_options *options,
                                            lun_error *error);
/* Frees the image and its device. Call it before the instance is destroyed. */
LUN_API void lun_offscreen_destroy(lun_offscreen *offscreen);
/* The name that the driver gives its device. */
LUN_API const char *lun_offscreen_device_name(const lun_offscreen *offscreen);
/* Redraws what changed, or everything, and waits for the device. `report` may be NULL. */
LUN_API bool lun_offscreen_draw(lun_offscreen *offscreen, bool everything, lun_draw_report *report,
                                lun_error *error);
/* Draws, and returns premultiplied RGBA bytes that last until the next call. The top row is first, with no
 * gap between rows. The size is that of lun_get_display, whose sides are clamped to 16,384. */
LUN_API const uint8_t *lun_offscreen_pixels(lun_offscreen *offscreen, lun_error *error);
/* Draws, and writes the image to a file. */
LUN_API bool lun_offscreen_save_png(lun_offscreen *offscreen, const char *path, lun_error *error);

LUN_END_API

/* An exception cannot pass through Lunette or Lua, which are C. So in C++, lun_create supplies a guard that
 * the game's own compiler has made, and a callback that throws has merely failed. */
#if defined(__cplusplus) && (defined(__cpp_exceptions) || defined(_CPPUNWIND))
extern "C++" {
#if __STDC_HOSTED__
#include <exception>
#endif

inline bool lun_catch_exceptions(void (*run)(void *call), void *call, lun_error *error) {
  try {
    run(call);
    return true;
#if __STDC_HOSTED__
  } catch (const std::exception &exception) {
    lun_set_error(error, LUN_ERROR_NONE, exception.what());
#endif
  } catch (...) {
    lun_set_error(error, LUN_ERROR_NONE, "an unknown exception");
  }
  return false;
}

inline lun_ui *lun_create_guarded(const lun_config *config, lun_error *error) {
  lun_config guarded = config ? *config : lun_config();
  if (!guarded.guard) guarded.guard = lun_catch_exceptions;
  return lun_create(&guarded, error);
}
}
#define lun_create lun_create_guarded
#endif

#endif
