-- The part of Lunette's C API that this game calls. No later version changes a size or an offset, so these
-- declarations stay right. Enums are ints here, and their values are in the files that use them.
local ffi = require("ffi")

ffi.cdef [[
typedef struct lun_ui lun_ui;
typedef struct lun_opengl lun_opengl;

typedef struct lun_error { char message[1024]; int code; uint64_t reserved[2]; } lun_error;

typedef struct lun_display {
  int width, height;
  float density, design_width, design_height, ui_scale, max_scale, safe_area[4];
  bool whole_scale;
  uint64_t reserved[4];
} lun_display;

typedef struct lun_clipboard {
  const char *(*get)(void *user);
  void (*set)(void *user, const char *text);
  void *user;
  uint64_t reserved[4];
} lun_clipboard;

typedef struct lun_data {
  int type;
  int64_t integer;
  double number;
  const char *text;
  const struct lun_data *items;
  size_t count;
  const char *key;
  uint64_t reserved[1];
} lun_data;

typedef struct lun_files {
  bool (*read)(void *user, const char *path, const void **data, size_t *size, lun_error *error);
  void *user, *list;
  uint64_t reserved[4];
} lun_files;

typedef struct lun_mod_options {
  const char *id;
  bool trusted;
  double time_limit;
  size_t memory_limit;
  const void *bundle;
  lun_files files;
  size_t core_limit, view_limit, texture_limit, storage_limit;
  void *prepare, *user;
  int role;
  unsigned permissions;
  void *grant;
  double frame_budget;
  uint64_t reserved[16];
} lun_mod_options;

typedef struct lun_input {
  int type;
  float x, y, wheel_x, wheel_y;
  int button, key;
  unsigned modifiers;
  const char *text;
  uint32_t cursor, start, end;
  float width, height, duration;
  int curve;
  double time;
  int64_t id;
  int phase, taps;
  float force, radius;
  int axis;
  float value;
  int player, position, symbol;
  const char *action;
  uint64_t reserved[4];
} lun_input;

typedef struct lun_opengl_config {
  void *(*get_proc_address)(const char *name);
  uint32_t color_space;
  bool top_down, own_texture, opaque, mipmapped;
  uint64_t reserved[16];
} lun_opengl_config;

lun_ui *lun_create(const void *config, lun_error *error);
void lun_destroy(lun_ui *ui);
void lun_set_display(lun_ui *ui, lun_display display);
void lun_set_clipboard(lun_ui *ui, lun_clipboard clipboard);
bool lun_set_storage_folder(lun_ui *ui, const char *folder, lun_error *error);
void *lun_load_mod(lun_ui *ui, const char *path, const lun_mod_options *options, lun_error *error);
bool lun_send_input(lun_ui *ui, const lun_input *input);
int lun_character_key(uint32_t code);
void lun_update(lun_ui *ui, double dt);

lun_data lun_data_nil(void);
lun_data lun_data_boolean(bool value);
lun_data lun_data_number(double value);
lun_data lun_data_text(const char *text);
bool lun_set_data(lun_ui *ui, const char *path, lun_data value, lun_error *error);
bool lun_push_menu(lun_ui *ui, const char *name, lun_data args, lun_error *error);
void *lun_listen_event(lun_ui *ui, const char *name, void (*listener)(void *, const lun_data *, size_t),
                       void *user, lun_error *error);

lun_opengl *lun_opengl_create(lun_ui *ui, const lun_opengl_config *config, lun_error *error);
bool lun_opengl_draw(lun_opengl *renderer, lun_error *error);
void lun_opengl_destroy(lun_opengl *renderer);

void *SDL_GL_GetProcAddress(const char *name);
]]

return { C = ffi.load("lunette"), SDL = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C }
