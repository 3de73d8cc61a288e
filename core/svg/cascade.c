// Style sheets, and which declarations win. Text is cut into strings where it lies in the document.
#include "svg/style.h"

#include "base/file_name.h"
#include "vector/path_data.h"

#define SPACES " \t\r\n"
#define ROOT ":root"

// A declaration's priority is one of these, plus its selector's specificity. Among equals the last wins.
enum { OF_ATTRIBUTE = 0, OF_SHEET = 1, OF_STYLE = 1 << 28, IMPORTANT = 1 << 29 };
enum { PER_TYPE = 1, PER_CLASS = 1 << 8, PER_ID = 1 << 16, LONGEST_SELECTOR = 255 };

typedef struct rule {
  const char *selector; // it is not ended by a zero
  uint32_t size, specificity;
  uint32_t first, count; // declarations
} rule;

typedef struct cascade {
  lun_svg_document *document;
  lun_work_budget *budget;
  LUN_ARRAY(rule) rules;
  lun_svg_declarations declarations;
} cascade;

static char *trim(char *text) {
  text += strspn(text, SPACES);
  size_t size = strlen(text);
  while (size && lun_is_svg_space(text[size - 1])) size--;
  text[size] = '\0';
  return text;
}

static void blank_comments(char *text) {
  for (char *at = text; *at; at++) {
    if (at[0] != '/' || at[1] != '*') continue;
    char *end = at + 2;
    while (*end && (end[0] != '*' || end[1] != '/')) end++;
    memset(at, ' ', (size_t)(end - at) + (*end ? 2 : 0));
  }
}

// The first of those characters that is in no brackets or quotes, or else the end.
static char *find_outermost(char *text, const char *wanted) {
  int depth = 0;
  char quote = 0;
  for (; *text; text++) {
    if (quote) {
      if (*text == quote) quote = 0;
    } else if (!depth && strchr(wanted, *text)) {
      break;
    } else if (*text == '"' || *text == '\'') {
      quote = *text;
    } else if (*text == '(' || *text == '{') {
      depth++;
    } else if (depth && (*text == ')' || *text == '}')) {
      depth--;
    }
  }
  return text;
}

// Ends the string at `at`, and returns what follows.
static char *cut(char *at) {
  if (!*at) return at;
  *at = '\0';
  return at + 1;
}

static uint32_t property_named(const char *name, uint32_t count) {
  for (uint32_t property = 0; property < count; property++) {
    const char *known = lun_svg_property_names[property];
    if ((name[0] | ('a' - 'A')) == known[0] && lun_text_starts_as(name, known) && !name[strlen(known)])
      return property;
  }
  return LUN_SVG_PROPERTY_COUNT;
}

static bool is_looked_up_by_name(const char *name) {
  static const char *const lengths[] = {"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"};
  for (size_t i = 0; i < LUN_COUNT(lengths); i++)
    if (strcmp(name, lengths[i]) == 0) return true;
  return name[0] == '-' && name[1] == '-';
}

// Other properties than those and the table's are for text or for editors, and change no shape.
static void read_declarations(cascade *job, char *text) {
  while (*text) {
    char *name = text;
    text = cut(find_outermost(text, ";"));
    char *value = cut(name + strcspn(name, ":"));
    char *mark = find_outermost(value, "!");
    name = trim(name);
    lun_svg_declaration added = {.property = property_named(name, LUN_SVG_PROPERTY_COUNT),
                                 .name = is_looked_up_by_name(name) ? name : NULL,
                                 .priority = *mark ? IMPORTANT : 0};
    cut(mark);
    added.value = trim(value);
    if ((added.property == LUN_SVG_PROPERTY_COUNT && !added.name) || !*added.value) continue;
    if (!LUN_WORK_PUSH(job->budget, job->declarations, added)) return;
  }
}

static bool is_combinator(char c) { return c == '>' || lun_is_svg_space(c); }

// It is the only pseudo-class that is supported.
static bool starts_at_root(const char *selector) {
  if (strncmp(selector, ROOT, strlen(ROOT)) != 0) return false;
  return !selector[strlen(ROOT)] || is_combinator(selector[strlen(ROOT)]);
}

static uint32_t specificity_of(const char *selector) {
  uint32_t specificity = 0;
  for (const char *at = selector; *at; at++) {
    if (*at == '#')
      specificity += PER_ID;
    else if (*at == '.' || *at == ':')
      specificity += PER_CLASS;
    else if (*at != '*' && !is_combinator(*at) && (at == selector || is_combinator(at[-1])))
      specificity += PER_TYPE;
  }
  return specificity;
}

static void add_rules(cascade *job, char *selectors, uint32_t first) {
  uint32_t count = job->declarations.count - first;
  while (count && *selectors) {
    char *selector = selectors;
    selectors = cut(find_outermost(selectors, ","));
    selector = trim(selector);
    size_t size = strlen(selector);
    const char *rest = starts_at_root(selector) ? selector + strlen(ROOT) : selector;
    if (!size || size > LONGEST_SELECTOR || strpbrk(rest, ":[+~|\\")) {
      lun_svg_note(job->document, "the selector '%.30s'", selector);
      continue;
    }
    rule added = {.selector = selector,
                  .size = (uint32_t)size,
                  .specificity = specificity_of(selector),
                  .first = first,
                  .count = count};
    if (!LUN_WORK_PUSH(job->budget, job->rules, added)) return;
  }
}

static void read_sheet(cascade *job, char *text) {
  blank_comments(text);
  for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES)) {
    char *head = text;
    char *head_end = find_outermost(text, *head == '@' ? "{;" : "{");
    bool has_block = *head_end == '{';
    char *block = cut(head_end);
    text = has_block ? cut(find_outermost(block, "}")) : block;
    if (*head == '@') {
      cut(head + strcspn(head, SPACES "("));
      if (strcmp(head, "@charset") != 0 && strcmp(head, "@font-face") != 0)
        lun_svg_note(job->document, "%.30s", head);
    } else if (has_block) {
      uint32_t first = job->declarations.count;
      read_declarations(job, block);
      add_rules(job, head, first);
    }
  }
}

static bool has_word(cascade *job, const char *words, const char *word, size_t size) {
  for (const char *at = words; *at;) {
    const char *start = at;
    while (*at && !lun_is_svg_space(*at)) at++;
    if (!lun_work_spend(job->budget, at - start)) return false;
    if ((size_t)(at - start) == size && memcmp(start, word, size) == 0) return true;
    if (*at) at++;
    lun_work_spend(job->budget, 1);
  }
  return false;
}

// Such as "path.a#b".
static bool matches_compound(cascade *job, uint32_t element, const char *start, const char *end) {
  const lun_svg_node *node = &job->document->nodes.items[element];
  if (*start == ':') return element == 0;
  while (start < end) {
    const char *next = start + 1;
    while (next < end && *next != '.' && *next != '#') next++;
    bool has_sign = *start == '.' || *start == '#';
    const char *words = *start == '.' ? node->classes : node->id;
    if (!has_sign) words = lun_svg_name(job->document, element);
    if (*start != '*' && !has_word(job, words, start + has_sign, (size_t)(next - start - has_sign)))
      return false;
    start = next;
  }
  return true;
}

// Reads the selector from its end.
static bool matches(cascade *job, uint32_t element, const char *selector, const char *end) {
  const char *start = end;
  while (start > selector && !is_combinator(start[-1])) start--;
  if (!lun_work_spend(job->budget, 1 + end - start) || !matches_compound(job, element, start, end))
    return false;
  if (start == selector) return true;
  bool is_direct = false;
  for (; start > selector && is_combinator(start[-1]); start--) is_direct |= start[-1] == '>';
  while (element != 0) {
    element = job->document->xml.elements.items[element].parent;
    if (matches(job, element, selector, start)) return true;
    if (is_direct || !lun_work_spend(job->budget, LONGEST_SELECTOR / 8)) break;
  }
  return false;
}

static void contend(cascade *job, lun_svg_declaration *winners, uint32_t first, uint32_t count,
                    uint32_t priority) {
  if (!lun_work_spend(job->budget, count)) return;
  bool has_won[LUN_SVG_PROPERTY_COUNT] = {0}; // a declaration of this block
  for (uint32_t i = first; i < first + count; i++) {
    lun_svg_declaration rival = job->declarations.items[i];
    rival.priority += priority;
    if (rival.name) {
      (void)LUN_WORK_PUSH(job->budget, job->document->named, rival);
      continue;
    }
    lun_svg_declaration *winner = &winners[rival.property];
    if (rival.priority < winner->priority) continue;
    if (has_won[rival.property]) rival.fallback = winner->value;
    has_won[rival.property] = true;
    *winner = rival;
  }
}

static void cascade_element(cascade *job, uint32_t element) {
  lun_svg_document *document = job->document;
  lun_xml *xml = &document->xml;
  lun_svg_declaration winners[LUN_SVG_PROPERTY_COUNT] = {0};
  lun_svg_node *node = &document->nodes.items[element];
  node->first_named = document->named.count;
  uint32_t own = job->declarations.count;
  for (uint32_t i = 0; i < xml->elements.items[element].attribute_count; i++) {
    lun_xml_attribute attribute = xml->attributes.items[xml->elements.items[element].first_attribute + i];
    const char *name = xml->strings.items + attribute.name;
    char *value = xml->strings.items + attribute.value;
    uint32_t property = property_named(name, LUN_SVG_PATH_DATA);
    if (property != LUN_SVG_PROPERTY_COUNT && *trim(value)) {
      winners[property] =
          (lun_svg_declaration){.property = property, .priority = OF_ATTRIBUTE, .value = trim(value)};
    } else if (strcmp(name, "style") == 0) {
      blank_comments(value);
      read_declarations(job, value);
    }
  }
  for (uint32_t i = 0; i < job->rules.count && !lun_work_has_failed(job->budget); i++) {
    const rule *each = &job->rules.items[i];
    if (matches(job, element, each->selector, each->selector + each->size))
      contend(job, winners, each->first, each->count, OF_SHEET + each->specificity);
  }
  contend(job, winners, own, job->declarations.count - own, OF_STYLE);
  job->declarations.count = own;
  node->named_count = document->named.count - node->first_named;
  node->first_declaration = document->declarations.count;
  for (int property = 0; property < LUN_SVG_PROPERTY_COUNT; property++)
    if (winners[property].value && LUN_WORK_PUSH(job->budget, document->declarations, winners[property]))
      node->declaration_count++;
}

void lun_svg_cascade(lun_svg_document *document) {
  cascade job = {.document = document, .budget = &document->budget};
  lun_xml *xml = &document->xml;
  for (uint32_t element = 0; element < xml->elements.count; element++)
    if (lun_svg_is(document, element, "style"))
      read_sheet(&job, xml->strings.items + xml->elements.items[element].text);
  for (uint32_t element = 0; element < xml->elements.count && !lun_work_has_failed(job.budget); element++)
    cascade_element(&job, element);
  LUN_ARRAY_FREE(job.budget->heap, job.rules);
  LUN_ARRAY_FREE(job.budget->heap, job.declarations);
}
