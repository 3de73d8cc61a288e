// An SVG file while it is being read: its elements, their ids, and what was found that is not supported.
//
// A file can use one element very many times, so each look at a value spends its length from the budget.
#pragma once

#include "svg/svg.h"
#include "xml/xml.h"

// The root is element 0, and nothing may refer to it.
enum { LUN_SVG_NOTHING = 0 };

typedef struct lun_svg_declaration {
  uint32_t property, priority;
  const char *value;
} lun_svg_declaration;

typedef LUN_ARRAY(lun_svg_declaration) lun_svg_declarations;

typedef struct lun_svg_node {
  const char *id, *classes;                      // "" for none
  uint32_t first_declaration, declaration_count; // those that won the cascade
  bool is_being_drawn;                           // so that a reference to it would never end
} lun_svg_node;

typedef struct lun_svg_id {
  const char *name;
  uint32_t element;
} lun_svg_id;

typedef struct lun_svg_document {
  lun_xml xml;
  lun_work_budget budget;
  lun_svg *svg;
  LUN_ARRAY(lun_svg_node) nodes; // one for each element
  LUN_ARRAY(lun_svg_id) ids;     // sorted
  lun_svg_declarations declarations;
  lun_point viewport; // the size that percentages are of
} lun_svg_document;

// Makes the nodes and the ids, once `xml` is read.
void lun_svg_index(lun_svg_document *document);
void lun_svg_document_free(lun_svg_document *document);

// Without the prefix "svg:".
const char *lun_svg_name(const lun_svg_document *document, uint32_t element);
static inline bool lun_svg_is(const lun_svg_document *document, uint32_t element, const char *name) {
  return strcmp(lun_svg_name(document, element), name) == 0;
}
// NULL if it has none of that name.
const char *lun_svg_attribute(lun_svg_document *document, uint32_t element, const char *name);
bool lun_svg_attribute_is(lun_svg_document *document, uint32_t element, const char *name, const char *value);
// What the element's `href` leads to, or LUN_SVG_NOTHING.
uint32_t lun_svg_linked(lun_svg_document *document, uint32_t element);
// Reads "url(#id)" and moves the cursor past it. False if the text is something else.
bool lun_svg_scan_url(lun_svg_document *document, const char **cursor, uint32_t *element);

// Adds to the list of what is not supported, unless it is there.
void lun_svg_note(lun_svg_document *document, const char *format, ...) LUN_PRINTF(2, 3);
