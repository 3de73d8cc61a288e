// The reader of built-in JSON finds in each file what jansson finds.
#include "check.h"

#include "base/embedded.h"
#include "instance/instance.h"
#include "json/json.h"

#include <string.h>

// The text tells 1 from 1.0, and keeps the order of keys. Releases the value.
static lun_string *print(lun_graph *graph, lun_value value) {
  lun_error error;
  lun_string *text;
  CHECK(lun_json_print(graph, value, &text, &error));
  lun_release(graph, value);
  return text;
}

static void compare_readers(lun_graph *graph, const lun_file *file) {
  lun_error error;
  lun_value expected, found;
  CHECK(lun_json_parse_strictly(graph, file->name, (const char *)file->data, file->size, &expected, &error));
  lun_json_drop_comments(graph, expected);
  CHECK(lun_json_parse_embedded(graph, file, &found, &error));
  lun_string *expected_text = print(graph, expected);
  lun_string *found_text = print(graph, found);
  CHECK(strcmp(found_text->text, expected_text->text) == 0);
  lun_string_release(graph->env, expected_text);
  lun_string_release(graph->env, found_text);
}

int main(void) {
  lun_error error;
  lun_instance *instance = lun_instance_create((lun_allocator){0}, (lun_logger){0}, &error);
  CHECK(instance);
  int count = 0;
  for (const lun_file *file = lun_embedded_files; file->name; file++) {
    if (!strstr(file->name, ".json")) continue;
    compare_readers(lun_instance_graph(instance), file);
    count++;
  }
  CHECK(count > 0);
  lun_instance_destroy(instance);
  return EXIT_SUCCESS;
}
