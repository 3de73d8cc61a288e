// An XML file as a tree of elements, read by expat. Nothing outside the file is ever fetched.
#pragma once

#include "base/env.h"

enum { LUN_MAX_XML_SIZE = 8 << 20, LUN_MAX_XML_ELEMENTS = 1 << 17, LUN_MAX_XML_DEPTH = 100 };

// Elements are in the order of the file, and the root is number 0. Names and values are offsets in `strings`.
typedef struct lun_xml_element {
  uint32_t name;
  uint32_t text; // what stands before its first child, or ""
  uint32_t first_attribute, attribute_count;
  uint32_t parent; // 0 for the root itself
  uint32_t end;    // the first element that is not inside it, which is its next sibling if it has one
  uint32_t line;
} lun_xml_element;

typedef struct lun_xml_attribute {
  uint32_t name, value;
} lun_xml_attribute;

typedef struct lun_xml {
  LUN_ARRAY(lun_xml_element) elements;
  LUN_ARRAY(lun_xml_attribute) attributes;
  lun_bytes strings;
} lun_xml;

// The caller frees `xml`, also after a failure. Prefixes stay a part of their names.
bool lun_xml_parse(lun_heap *heap, const char *file, size_t size, lun_xml *xml, lun_error *error);
void lun_xml_free(lun_heap *heap, lun_xml *xml);

static inline const char *lun_xml_name(const lun_xml *xml, uint32_t element) {
  return xml->strings.items + xml->elements.items[element].name;
}

// NULL if it has none of that name.
const char *lun_xml_attribute_of(const lun_xml *xml, uint32_t element, const char *name);

#define LUN_EACH_XML_CHILD(child, xml, parent)                                                               \
  for (uint32_t child = (parent) + 1; (child) < (xml)->elements.items[parent].end;                           \
       (child) = (xml)->elements.items[child].end)
