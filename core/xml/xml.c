#include "xml/xml.h"

// Without this, older headers hide the limits on entities.
#define XML_DTD 1
#include <expat.h>

enum { MOST_ATTRIBUTES = 256, MOST_STRING_BYTES = 2 * LUN_MAX_XML_SIZE, UNCHECKED_EXPANSION = 1 << 20 };

typedef struct reader {
  XML_Parser parser;
  lun_heap *heap;
  lun_xml *xml;
  uint32_t open; // the innermost element that has not ended
  int depth;
  bool has_failed;
  lun_error *error;
} reader;

// Appends the text and a zero byte.
static bool store(reader *job, const char *text, size_t size, uint32_t *offset) {
  lun_bytes *strings = &job->xml->strings;
  if (strings->count + size >= MOST_STRING_BYTES)
    return LUN_FAIL(job->error, "its text expands to more than %d MB", MOST_STRING_BYTES >> 20);
  *offset = strings->count;
  return (lun_append(job->heap, strings, text, size) && lun_append(job->heap, strings, "", 1)) ||
         lun_out_of_memory(job->error);
}

static bool add_element(reader *job, const char *name, const char **attributes) {
  lun_xml *xml = job->xml;
  if (job->depth == LUN_MAX_XML_DEPTH)
    return LUN_FAIL(job->error, "its elements are nested more than %d deep", LUN_MAX_XML_DEPTH);
  if (xml->elements.count == LUN_MAX_XML_ELEMENTS)
    return LUN_FAIL(job->error, "it has more than %d elements", LUN_MAX_XML_ELEMENTS);
  lun_xml_element element = {.first_attribute = xml->attributes.count,
                             .parent = job->open,
                             .line = (uint32_t)XML_GetCurrentLineNumber(job->parser)};
  for (; *attributes; attributes += 2) {
    if (element.attribute_count == MOST_ATTRIBUTES)
      return LUN_FAIL(job->error, "line %u: an element has more than %d attributes", element.line,
                      MOST_ATTRIBUTES);
    lun_xml_attribute added;
    if (!store(job, attributes[0], strlen(attributes[0]), &added.name)) return false;
    if (!store(job, attributes[1], strlen(attributes[1]), &added.value)) return false;
    if (!LUN_PUSH(job->heap, xml->attributes, added)) return lun_out_of_memory(job->error);
    element.attribute_count++;
  }
  // Its text comes last, so that more can be appended.
  if (!store(job, name, strlen(name), &element.name) || !store(job, "", 0, &element.text)) return false;
  job->open = xml->elements.count;
  job->depth++;
  return LUN_PUSH(job->heap, xml->elements, element) || lun_out_of_memory(job->error);
}

static void stop(reader *job) {
  job->has_failed = true;
  XML_StopParser(job->parser, XML_FALSE);
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
  reader *job = user;
  if (!job->has_failed && !add_element(job, name, attributes)) stop(job);
}

static void XMLCALL on_end(void *user, const char *name) {
  (void)name;
  reader *job = user;
  if (job->has_failed) return;
  lun_xml_element *element = &job->xml->elements.items[job->open];
  element->end = job->xml->elements.count;
  job->open = element->parent;
  job->depth--;
}

static void XMLCALL on_text(void *user, const char *text, int size) {
  reader *job = user;
  if (job->has_failed || job->open + 1 != job->xml->elements.count) return;
  job->xml->strings.count--; // the zero after the text so far
  uint32_t offset;
  if (!store(job, text, (size_t)size, &offset)) stop(job);
}

// Tools on Windows declare code pages such as windows-1252. They agree with Latin-1 on all that is markup.
static int XMLCALL read_as_latin1(void *user, const char *name, XML_Encoding *encoding) {
  (void)user;
  (void)name;
  for (int byte = 0; byte < 256; byte++) encoding->map[byte] = byte;
  return XML_STATUS_OK;
}

bool lun_xml_parse(lun_heap *heap, const char *file, size_t size, lun_xml *xml, lun_error *error) {
  *xml = (lun_xml){0};
  if (size > LUN_MAX_XML_SIZE)
    return LUN_FAIL(error, "an XML file may be at most %d MB", LUN_MAX_XML_SIZE >> 20);
  // A template or a paste leaves a blank line before the declaration, which expat would refuse.
  size_t blank = 0;
  while (blank + 1 < size && file[blank + 1] && file[blank] && strchr(" \t\r\n", file[blank])) blank++;
  if (size - blank < strlen("<?xml") || memcmp(file + blank, "<?xml", strlen("<?xml")) != 0) blank = 0;
  reader job = {.parser = XML_ParserCreate(NULL), .heap = heap, .xml = xml, .error = error};
  if (!job.parser) return lun_out_of_memory(error);
  XML_SetUserData(job.parser, &job);
  XML_SetElementHandler(job.parser, on_start, on_end);
  XML_SetCharacterDataHandler(job.parser, on_text);
  XML_SetUnknownEncodingHandler(job.parser, read_as_latin1, NULL);
  XML_SetBillionLaughsAttackProtectionActivationThreshold(job.parser, UNCHECKED_EXPANSION);
  XML_SetBillionLaughsAttackProtectionMaximumAmplification(job.parser, 4);
  bool ok = XML_Parse(job.parser, file + blank, (int)(size - blank), XML_TRUE) == XML_STATUS_OK;
  enum XML_Error code = XML_GetErrorCode(job.parser);
  if (code == XML_ERROR_NO_MEMORY)
    lun_out_of_memory(error);
  else if (!ok && !job.has_failed)
    lun_error_set(error, "line %u is not valid XML: %s", (unsigned)XML_GetCurrentLineNumber(job.parser),
                  XML_ErrorString(code));
  XML_ParserFree(job.parser);
  return ok && !job.has_failed;
}

void lun_xml_free(lun_heap *heap, lun_xml *xml) {
  LUN_ARRAY_FREE(heap, xml->elements);
  LUN_ARRAY_FREE(heap, xml->attributes);
  LUN_ARRAY_FREE(heap, xml->strings);
}

const char *lun_xml_attribute_of(const lun_xml *xml, uint32_t element, const char *name) {
  const lun_xml_element *owner = &xml->elements.items[element];
  for (uint32_t i = 0; i < owner->attribute_count; i++) {
    lun_xml_attribute attribute = xml->attributes.items[owner->first_attribute + i];
    if (strcmp(xml->strings.items + attribute.name, name) == 0) return xml->strings.items + attribute.value;
  }
  return NULL;
}
