// host MOD PICTURE [ICU DATA]: loads the mod, and draws it as `lunette shot` does.
#include <lunette/lunette.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOST_DATA = 32 << 20, SETTLING_FRAMES = 120 };

static bool add_icu_data(const char *path, lun_error *error) {
  static _Alignas(16) char data[MOST_DATA];
  FILE *file = fopen(path, "rb");
  size_t size = file ? fread(data, 1, sizeof data, file) : 0;
  if (file) fclose(file);
  return lun_add_icu_data(data, size, error);
}

static bool draw(lun_ui *ui, const char *path, lun_error *error) {
  for (int i = 0; i < SETTLING_FRAMES; i++) lun_update(ui, 1.0 / 60);
  lun_offscreen *offscreen = lun_offscreen_create(ui, NULL, error);
  bool ok = offscreen && lun_offscreen_save_png(offscreen, path, error);
  lun_offscreen_destroy(offscreen);
  return ok;
}

int main(int count, char **arguments) {
  lun_error error = {.message = "usage: host MOD PICTURE [ICU DATA]"};
  bool ok = count == 3 || (count == 4 && add_icu_data(arguments[3], &error));
  lun_ui *ui = ok ? lun_create(&(lun_config){.display = {.width = 1280, .height = 720}}, &error) : NULL;
  ok = ui && lun_load_mod(ui, arguments[1], NULL, &error) && draw(ui, arguments[2], &error);
  if (!ok) fprintf(stderr, "%s\n", error.message);
  lun_destroy(ui);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
