#include "svg/document.h"

#include "base/file_name.h"
#include "vector/path_data.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_NOTE = 80, LONGEST_PREFIX = 16 };

static int compare_ids(const void *first, const void *second) {
  const lun_svg_id *a = first;
  const lun_svg_id *b = second;
  int order = strcmp(a->name, b->name);
  return order ? order : (a->element > b->element) - (a->element < b->element);
}

void lun_svg_read_prefix(lun_svg_document *document) {
  const char *name = lun_xml_name(&document->xml, 0);
  size_t size = strcspn(name, ":");
  document->prefix_size = name[size] && size < LONGEST_PREFIX ? size + 1 : 0;
}

void lun_svg_index(lun_svg_document *document) {
  lun_work_budget *budget = &document->budget;
  for (uint32_t element = 0; element < document->xml.elements.count; element++) {
    const char *id = lun_svg_attribute(document, element, "id");
    const char *classes = lun_svg_attribute(document, element, "class");
    lun_svg_node node = {.id = id ? id : "", .classes = classes ? classes : ""};
    if (!LUN_WORK_PUSH(budget, document->nodes, node)) return;
    if (id && !LUN_WORK_PUSH(budget, document->ids, ((lun_svg_id){.name = id, .element = element}))) return;
  }
  if (document->ids.count) qsort(document->ids.items, document->ids.count, sizeof(lun_svg_id), compare_ids);
}

void lun_svg_document_free(lun_svg_document *document) {
  lun_heap *heap = document->budget.heap;
  lun_xml_free(heap, &document->xml);
  LUN_ARRAY_FREE(heap, document->nodes);
  LUN_ARRAY_FREE(heap, document->ids);
  LUN_ARRAY_FREE(heap, document->declarations);
  LUN_ARRAY_FREE(heap, document->named);
  LUN_ARRAY_FREE(heap, document->scopes);
}

const char *lun_svg_name(const lun_svg_document *document, uint32_t element) {
  const char *name = lun_xml_name(&document->xml, element);
  size_t size = document->prefix_size;
  if (size && strncmp(name, lun_xml_name(&document->xml, 0), size) == 0) return name + size;
  return strncmp(name, "svg:", strlen("svg:")) == 0 ? name + strlen("svg:") : name;
}

const char *lun_svg_attribute(lun_svg_document *document, uint32_t element, const char *name) {
  if (!lun_work_spend(&document->budget, document->xml.elements.items[element].attribute_count)) return NULL;
  const char *value = lun_xml_attribute_of(&document->xml, element, name);
  if (value) lun_work_spend(&document->budget, (int64_t)strlen(value));
  return value;
}

bool lun_svg_attribute_is(lun_svg_document *document, uint32_t element, const char *name, const char *value) {
  const char *given = lun_svg_attribute(document, element, name);
  return given && strcmp(given, value) == 0;
}

const char *lun_svg_declared(lun_svg_document *document, uint32_t element, const char *name, size_t size) {
  const lun_svg_node *node = &document->nodes.items[element];
  const lun_svg_declaration *winner = NULL;
  if (!lun_work_spend(&document->budget, (int64_t)node->named_count * (int64_t)(1 + size))) return NULL;
  for (uint32_t i = 0; i < node->named_count; i++) {
    const lun_svg_declaration *rival = &document->named.items[node->first_named + i];
    bool has_name = strncmp(rival->name, name, size) == 0 && !rival->name[size];
    if (has_name && (!winner || rival->priority >= winner->priority)) winner = rival;
  }
  return winner && lun_work_spend(&document->budget, (int64_t)strlen(winner->value)) ? winner->value : NULL;
}

uint32_t lun_svg_element_of_id(const lun_svg_document *document, const char *id, size_t size) {
  uint32_t low = 0;
  uint32_t high = document->ids.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (strncmp(document->ids.items[middle].name, id, size) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == document->ids.count) return LUN_SVG_NOTHING;
  lun_svg_id found = document->ids.items[low];
  return strncmp(found.name, id, size) == 0 && !found.name[size] ? found.element : LUN_SVG_NOTHING;
}

static uint32_t find(lun_svg_document *document, const char *address, size_t size) {
  if (size && *address == '#') return lun_svg_element_of_id(document, address + 1, size - 1);
  if (size) lun_svg_note(document, "a reference to another file");
  return LUN_SVG_NOTHING;
}

// The prefix of XLink's attribute is whatever the file chose.
static const char *prefixed_href(lun_svg_document *document, uint32_t element) {
  const lun_xml *xml = &document->xml;
  lun_xml_element owner = xml->elements.items[element];
  for (uint32_t i = 0; i < owner.attribute_count && !lun_work_has_failed(&document->budget); i++) {
    const char *name = xml->strings.items + xml->attributes.items[owner.first_attribute + i].name;
    lun_work_spend(&document->budget, (int64_t)strlen(name));
    if (lun_path_ends_with(name, ":href")) return lun_svg_attribute(document, element, name);
  }
  return NULL;
}

uint32_t lun_svg_linked(lun_svg_document *document, uint32_t element) {
  const char *address = lun_svg_attribute(document, element, "href");
  if (!address) address = prefixed_href(document, element);
  if (!address) return LUN_SVG_NOTHING;
  address = lun_after_svg_spaces(address);
  return find(document, address, strcspn(address, " "));
}

bool lun_svg_scan_url(lun_svg_document *document, const char **cursor, uint32_t *element) {
  if (!lun_text_starts_as(*cursor, "url(")) return false;
  const char *address = lun_after_svg_spaces(*cursor + strlen("url("));
  bool is_quoted = *address == '"' || *address == '\'';
  address += is_quoted;
  size_t size = strcspn(address, is_quoted ? "\"'" : " )");
  const char *end = strchr(address + size, ')');
  if (!end) return false;
  *element = find(document, address, size);
  *cursor = lun_after_svg_spaces(end + 1);
  return true;
}

void lun_svg_note(lun_svg_document *document, const char *format, ...) {
  char note[LONGEST_NOTE];
  char *notes = document->unsupported;
  if (!lun_work_spend(&document->budget, LONGEST_NOTE)) return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(note, sizeof note, format, arguments);
  va_end(arguments);
  // A quoted part may have been cut in the middle of a character, or hold a line break.
  for (char *c = note; *c; c++)
    if (*c < ' ' || *c > '~') *c = '?';
  size_t used = strlen(notes);
  if (strstr(notes, note) || used + strlen(", ") + strlen(note) >= LUN_SVG_NOTES_SIZE) return;
  snprintf(notes + used, LUN_SVG_NOTES_SIZE - used, "%s%s", used ? ", " : "", note);
}
