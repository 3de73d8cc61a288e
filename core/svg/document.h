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
  const char *fallback; // the value that this one overrode in its own block, or NULL
  const char *name;     // only of a custom property, or of a length that could be an attribute, such as "r"
} lun_svg_declaration;

typedef LUN_ARRAY(lun_svg_declaration) lun_svg_declarations;

typedef struct lun_svg_node {
  const char *id, *classes;                      // "" for none
  uint32_t first_declaration, declaration_count; // those that won the cascade
  uint32_t first_named, named_count;             // all that have a `name`, whether they win or not
  bool is_being_drawn;                           // so that a reference to it would never end
} lun_svg_node;

typedef struct lun_svg_id {
  const char *name;
  uint32_t element;
} lun_svg_id;

// An element whose custom properties are inherited. Scopes are numbered from 1, and 0 is none.
typedef struct lun_svg_scope {
  uint32_t element, outer;
} lun_svg_scope;

struct lun_svg_document {
  lun_xml xml;
  lun_work_budget budget;
  size_t prefix_size;            // of the root's name, with its colon
  LUN_ARRAY(lun_svg_node) nodes; // one for each element
  LUN_ARRAY(lun_svg_id) ids;     // sorted
  lun_svg_declarations declarations, named;
  char unsupported[LUN_SVG_NOTES_SIZE];
  // While a picture is being drawn.
  lun_svg *svg;
  lun_point viewport; // the size that percentages are of
  LUN_ARRAY(lun_svg_scope) scopes;
};

// These two are called once `xml` is read. The second makes the nodes and the ids.
void lun_svg_read_prefix(lun_svg_document *document);
void lun_svg_index(lun_svg_document *document);
void lun_svg_document_free(lun_svg_document *document);

// Without the prefix that the root has, or "svg:".
const char *lun_svg_name(const lun_svg_document *document, uint32_t element);
static inline bool lun_svg_is(const lun_svg_document *document, uint32_t element, const char *name) {
  return strcmp(lun_svg_name(document, element), name) == 0;
}
// NULL if it has none of that name.
const char *lun_svg_attribute(lun_svg_document *document, uint32_t element, const char *name);
bool lun_svg_attribute_is(lun_svg_document *document, uint32_t element, const char *name, const char *value);
// The value that its styles give to that `name`, or NULL.
const char *lun_svg_declared(lun_svg_document *document, uint32_t element, const char *name, size_t size);
// Of several elements with one id, it gives the first. LUN_SVG_NOTHING if there is none.
uint32_t lun_svg_element_of_id(const lun_svg_document *document, const char *id, size_t size);
// What the element's `href` leads to, or LUN_SVG_NOTHING.
uint32_t lun_svg_linked(lun_svg_document *document, uint32_t element);
// Reads "url(#id)" and moves the cursor past it. False if the text is something else.
bool lun_svg_scan_url(lun_svg_document *document, const char **cursor, uint32_t *element);

// Adds to the list of what is not supported, unless it is there.
void lun_svg_note(lun_svg_document *document, const char *format, ...) LUN_PRINTF(2, 3);
