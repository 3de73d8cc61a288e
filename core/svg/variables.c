#include "svg/variables.h"

#include "vector/path_data.h"

#define OPENING "var("

enum { DEEPEST_NESTING = 8 };

typedef struct expansion {
  lun_svg_document *document;
  uint32_t scope;
  char *buffer;
  size_t size; // of what has been written
} expansion;

uint32_t lun_svg_enter_scope(lun_svg_document *document, uint32_t outer, uint32_t element) {
  if (!document->nodes.items[element].named_count) return outer;
  lun_svg_scope added = {.element = element, .outer = outer};
  return LUN_WORK_PUSH(&document->budget, document->scopes, added) ? document->scopes.count : outer;
}

// NULL if no scope has it.
static const char *look_up(const expansion *job, const char *name, size_t size) {
  const char *value = NULL;
  for (uint32_t number = job->scope; number && !value;) {
    lun_svg_scope scope = job->document->scopes.items[number - 1];
    value = lun_svg_declared(job->document, scope.element, name, size);
    number = scope.outer;
  }
  return value;
}

// The bracket that closes one which is already open, or else `end`.
static const char *find_closing(const char *at, const char *end) {
  for (int depth = 0; at < end && (depth || *at != ')'); at++) depth += (*at == '(') - (*at == ')');
  return at;
}

static bool expand(expansion *job, const char *at, const char *end, int depth);

// Takes what is between the brackets of a var().
static bool expand_variable(expansion *job, const char *name, const char *end, int depth) {
  name = lun_after_svg_spaces(name);
  const char *value = look_up(job, name, strcspn(name, ", \t\r\n)"));
  if (value) return expand(job, value, value + strlen(value), depth + 1);
  const char *comma = memchr(name, ',', (size_t)(end - name));
  return comma && expand(job, lun_after_svg_spaces(comma + 1), end, depth + 1);
}

static bool expand(expansion *job, const char *at, const char *end, int depth) {
  if (depth == DEEPEST_NESTING || !lun_work_spend(&job->document->budget, 1 + end - at)) return false;
  for (; at < end; at++) {
    if (strncmp(at, OPENING, strlen(OPENING)) == 0) {
      const char *name = at + strlen(OPENING);
      at = find_closing(name, end);
      if (at == end || !expand_variable(job, name, at, depth)) return false;
    } else {
      if (job->size + 1 == LUN_SVG_EXPANSION_SIZE) return false;
      job->buffer[job->size] = *at;
      job->size++;
    }
  }
  return true;
}

const char *lun_svg_expand_variables(lun_svg_document *document, uint32_t scope, const char *text,
                                     char buffer[LUN_SVG_EXPANSION_SIZE]) {
  if (!strstr(text, OPENING)) return text;
  expansion job = {.document = document, .scope = scope, .buffer = buffer};
  if (!expand(&job, text, text + strlen(text), 0)) return NULL;
  buffer[job.size] = '\0';
  return buffer;
}
