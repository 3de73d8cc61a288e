// The stock themes are read without jansson and their styles are parsed unchecked, so they are checked here.
#include "check.h"

#include "base/embedded.h"
#include "instance/instance.h"
#include "style/named_style.h"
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

// Releases both.
static void check_same_json(lun_graph *graph, lun_value expected, lun_value found) {
  lun_string *expected_text = print(graph, expected);
  lun_string *found_text = print(graph, found);
  CHECK(strcmp(found_text->text, expected_text->text) == 0);
  lun_string_release(graph->env, expected_text);
  lun_string_release(graph->env, found_text);
}

static void compare_readers(lun_graph *graph, const lun_file *file) {
  lun_error error;
  lun_value expected, found;
  CHECK(lun_json_parse_strictly(graph, file->name, (const char *)file->data, file->size, &expected, &error));
  lun_json_drop_comments(graph, expected);
  CHECK(lun_json_parse_embedded(graph, (const char *)file->data, LUN_MAX_TABLE_DEPTH, &found, &error));
  check_same_json(graph, expected, found);
}

// Each built-in style is what its table gives with every check.
static void compare_styles(lun_styles *styles, const lun_file *file) {
  lun_graph *graph = styles->graph;
  lun_error error;
  lun_value theme, name, table;
  CHECK(lun_json_parse(graph, file->name, (const char *)file->data, file->size, &theme, &error));
  lun_value named = lun_table_field(graph, theme.table, "styles");
  for (uint64_t at = 0; named.type == LUN_TABLE && lun_table_next(graph, named.table, &at, &name, &table);) {
    lun_declaration expected, found = {.property = LUN_P_style};
    CHECK(lun_declare(styles, NULL, LUN_P_style, table, &expected, &error));
    CHECK(lun_layer_style(styles, &styles->theme.items[0], name.string, &found.datum.style));
    CHECK(found.datum.style);
    check_same_json(graph, lun_declaration_export(styles, expected), lun_declaration_export(styles, found));
    lun_declaration_release(styles, expected);
  }
  lun_release(graph, theme);
}

int main(void) {
  lun_error error;
  lun_instance *instance = lun_instance_create((lun_allocator){0}, (lun_logger){0}, &error);
  CHECK(instance);
  int count = 0;
  for (const lun_file *file = lun_embedded_files; file->name; file++) {
    if (!strstr(file->name, ".json")) continue;
    compare_readers(lun_instance_graph(instance), file);
    compare_styles(&lun_instance_tree(instance)->styles, file);
    count++;
  }
  CHECK(count > 0);
  lun_instance_destroy(instance);
  return EXIT_SUCCESS;
}
