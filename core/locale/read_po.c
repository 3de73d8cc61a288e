// gettext's .po and .pot files. An entry's key is its msgid, with "_" and its msgctxt if it has one.
#include "locale/reader.h"

#include "locale/plural_rule.h"

#define USUAL_FORMULA "n != 1"

enum { USUAL_FORM_COUNT = 2 };

typedef struct parser {
  lun_locale_reader *reader;
  lun_env *env;
  lun_slice rest;
  uint32_t line;
  bool is_fuzzy;                // the comments that were last passed said so of the entry behind them
  lun_string *usual_rule;       // which is also that of the originals
  lun_string *rule;             // the header's; or NULL
  lun_bytes context, key, text; // of the entry that is being read
  lun_error *error;
} parser;

typedef struct entry {
  uint32_t line;
  size_t id_size; // the key starts with the msgid
  bool is_fuzzy;
} entry;

static lun_slice slice_of_bytes(const lun_bytes *bytes) {
  return (lun_slice){bytes->count ? bytes->items : "", bytes->count};
}

// What follows the first `word`. Its text is NULL if there is none.
static lun_slice find_after(lun_slice text, const char *word) {
  for (; text.size; text = lun_slice_after(text, 1))
    if (lun_take_word(&text, word)) return text;
  return (lun_slice){NULL, 0};
}

static void skip_spaces_and_comments(parser *job) {
  while (job->rest.size && (lun_is_space(*job->rest.text) || *job->rest.text == '#')) {
    if (*job->rest.text != '#') {
      job->line += *job->rest.text == '\n';
      job->rest = lun_slice_after(job->rest, 1);
      continue;
    }
    lun_slice comment = lun_take_until(&job->rest, "\n");
    // An obsolete entry is all comments, and the flags before it were its own.
    if (lun_take_word(&comment, "#~")) job->is_fuzzy = false;
    if (lun_take_word(&comment, "#,") && find_after(comment, "fuzzy").text) job->is_fuzzy = true;
  }
}

static bool expected(parser *job, const char *what) {
  lun_slice rest = job->rest;
  lun_slice found = lun_take_until(&rest, "\n");
  if (found.size == 0) return LUN_FAIL(job->error, "expected %s, and the file ends", what);
  return LUN_FAIL(job->error, "expected %s near '%.*s'", what, LUN_SHOWN(found));
}

static bool take_keyword(parser *job, const char *keyword) {
  lun_slice rest = job->rest;
  if (!lun_slice_is(lun_take_while(&rest, lun_is_name_byte), keyword)) return false;
  job->rest = rest;
  return true;
}

static bool append(parser *job, lun_bytes *bytes, lun_slice text) {
  return text.size == 0 || lun_append(&job->env->heap, bytes, text.text, text.size) ||
         lun_out_of_memory(job->error);
}

static int digit_value(char byte) {
  if (lun_is_digit(byte)) return byte - '0';
  return lun_is_ascii_letter(byte) ? (byte | ('a' - 'A')) - 'a' + 10 : INT8_MAX;
}

// The byte of "\303" or "\xc3", without the backslash; or 0.
static int take_numbered_byte(lun_slice *rest) {
  bool is_hexadecimal = lun_take_word(rest, "x");
  int base = is_hexadecimal ? 16 : 8;
  int byte = 0;
  for (int left = is_hexadecimal ? 2 : 3; left > 0 && rest->size && digit_value(*rest->text) < base; left--) {
    byte = byte * base + digit_value(*rest->text);
    *rest = lun_slice_after(*rest, 1);
  }
  return byte <= UINT8_MAX ? byte : 0;
}

static bool read_escape(parser *job, lun_bytes *string) {
  static const char letters[] = "ntrabfv\\\"'?", meanings[] = "\n\t\r\a\b\f\v\\\"'?";
  const char *letter = job->rest.size ? strchr(letters, *job->rest.text) : NULL;
  if (letter) job->rest = lun_slice_after(job->rest, 1);
  char byte = (char)(letter ? meanings[letter - letters] : take_numbered_byte(&job->rest));
  if (!byte)
    return LUN_FAIL(job->error, "a backslash starts no escape that gettext knows; write \\\\ for one");
  return append(job, string, (lun_slice){&byte, 1});
}

// Joins all the quoted strings that follow.
static bool read_string(parser *job, lun_bytes *string) {
  string->count = 0;
  skip_spaces_and_comments(job);
  if (job->rest.size == 0 || *job->rest.text != '"') return expected(job, "a string in straight quotes");
  while (lun_take_word(&job->rest, "\"")) {
    for (;;) {
      if (!append(job, string, lun_take_until(&job->rest, "\"\\\n"))) return false;
      if (lun_take_word(&job->rest, "\"")) break;
      if (!lun_take_word(&job->rest, "\\")) return LUN_FAIL(job->error, "the string has no closing quote");
      if (!read_escape(job, string)) return false;
    }
    skip_spaces_and_comments(job);
  }
  return true;
}

// "Plural-Forms: nplurals=2; plural=n != 1;" is among its lines.
static bool read_header(parser *job, const entry *header) {
  lun_slice formula = find_after(slice_of_bytes(&job->text), "Plural-Forms:");
  if (!formula.text) return true;
  lun_slice field = lun_take_until(&formula, "\n");
  do {
    field = find_after(field, "plural");
    if (!field.text) return true;
    lun_skip_spaces(&field);
  } while (!lun_take_word(&field, "="));
  formula = lun_trimmed(lun_take_until(&field, ";"));
  if (lun_slice_is(formula, "EXPRESSION")) return true; // as in a template
  lun_string_release(job->env, job->rule);
  job->rule = lun_plural_rule_compile(job->env, formula, job->error);
  if (job->rule) return true;
  job->line = header->line;
  return LUN_FAIL_IN(job->error, "Plural-Forms: ");
}

static bool add(parser *job, const entry *each, lun_string *rule, uint32_t form, lun_slice text) {
  lun_catalog_item item = {.rule = rule, .form = form, .line = each->line};
  return lun_locale_reader_add(job->reader, item, slice_of_bytes(&job->key), text, job->error);
}

static bool wants_translation(const parser *job, const entry *each) {
  return !job->reader->wants_originals && !each->is_fuzzy;
}

// "[1]"
static bool read_form_number(parser *job, uint32_t *form) {
  lun_skip_spaces(&job->rest);
  if (!lun_take_word(&job->rest, "[")) return expected(job, "msgstr[0] after msgid_plural");
  lun_slice digits = lun_trimmed(lun_take_until(&job->rest, "]\n"));
  if (digits.size != 1 || digit_value(*digits.text) >= LUN_PLURAL_COUNT || !lun_take_word(&job->rest, "]"))
    return LUN_FAIL(job->error, "a plural form's number must be from 0 to %d", LUN_PLURAL_COUNT - 1);
  *form = (uint32_t)digit_value(*digits.text);
  if (job->rule || *form < USUAL_FORM_COUNT) return true;
  return LUN_FAIL(job->error, "msgstr[%u] needs a Plural-Forms line in the file's header", *form);
}

static bool read_plural_forms(parser *job, const entry *each) {
  if (!read_string(job, &job->text)) return false;
  if (job->reader->wants_originals &&
      !(add(job, each, job->usual_rule, 0, (lun_slice){job->key.items, each->id_size}) &&
        add(job, each, job->usual_rule, 1, slice_of_bytes(&job->text))))
    return false;
  if (!take_keyword(job, "msgstr")) return expected(job, "msgstr[0]");
  do {
    uint32_t form = 0;
    if (!read_form_number(job, &form) || !read_string(job, &job->text)) return false;
    lun_string *rule = job->rule ? job->rule : job->usual_rule;
    if (wants_translation(job, each) && !add(job, each, rule, form, slice_of_bytes(&job->text))) return false;
  } while (take_keyword(job, "msgstr"));
  return true;
}

static bool read_only_form(parser *job, const entry *each) {
  if (!take_keyword(job, "msgstr")) return expected(job, "msgstr");
  if (lun_take_word(&job->rest, "[")) return LUN_FAIL(job->error, "msgstr[0] needs a msgid_plural before it");
  if (!read_string(job, &job->text)) return false;
  if (job->key.count == 0) return read_header(job, each);
  if (job->reader->wants_originals)
    return add(job, each, NULL, 0, (lun_slice){job->key.items, each->id_size});
  return !wants_translation(job, each) || add(job, each, NULL, 0, slice_of_bytes(&job->text));
}

static bool read_entry(parser *job) {
  entry each = {.line = job->line, .is_fuzzy = job->is_fuzzy};
  job->is_fuzzy = false;
  job->context.count = 0;
  if (take_keyword(job, "msgctxt") && !read_string(job, &job->context)) return false;
  if (!take_keyword(job, "msgid")) return expected(job, "msgid");
  if (!read_string(job, &job->key)) return false;
  each.id_size = job->key.count;
  if (job->context.count &&
      !(append(job, &job->key, lun_slice_of("_")) && append(job, &job->key, slice_of_bytes(&job->context))))
    return false;
  return take_keyword(job, "msgid_plural") ? read_plural_forms(job, &each) : read_only_form(job, &each);
}

bool lun_read_po(lun_locale_reader *reader, lun_slice text, uint32_t *line, lun_error *error) {
  parser job = {.reader = reader, .env = reader->graph->env, .rest = text, .line = 1, .error = error};
  job.usual_rule = lun_plural_rule_compile(job.env, lun_slice_of(USUAL_FORMULA), error);
  bool ok = job.usual_rule != NULL;
  skip_spaces_and_comments(&job);
  if (job.rest.size == 0) lun_locale_reader_remark(reader, 1, "the file has no entries");
  while (ok && job.rest.size) ok = read_entry(&job);
  *line = job.line;
  lun_string_release(job.env, job.usual_rule);
  lun_string_release(job.env, job.rule);
  LUN_ARRAY_FREE(&job.env->heap, job.context);
  LUN_ARRAY_FREE(&job.env->heap, job.key);
  LUN_ARRAY_FREE(&job.env->heap, job.text);
  return ok;
}
