#include "locale/markup.h"

enum { LAST_CHARACTER = 0x10ffff, MOST_ATTRIBUTES = LUN_LONGEST_TAG / 2 + 1 };

static const lun_stock_tag stock_tags[] = {
    {.name = "b", .weight = 700},
    {.name = "color", .argument = "color"},
    {.name = "i", .flag = "italic"},
    {.name = "br", .is_empty = true, .is_break = true},
    {.name = "span"},
    {.name = "img", .argument = "src", .is_empty = true, .is_image = true},
    {.name = "u", .flag = "underline"},
    {.name = "s", .flag = "strikethrough"},
    {.name = "size", .argument = "font_size"},
    {.name = "font", .argument = "font"},
    {.name = "strong", .weight = 700},
    {.name = "em", .flag = "italic"},
    {.name = "wave", .flag = "wave", .argument = "wave"},
    {.name = "shake", .flag = "shake", .argument = "shake"},
};

static const struct {
  const char *name, *text;
} entities[] = {{"lt", "<"},
                {"gt", ">"},
                {"amp", "&"},
                {"quot", "\""},
                {"apos", "'"},
                {"nbsp", LUN_NO_BREAK_SPACE},
                {"shy", LUN_SOFT_HYPHEN}};

static const lun_stock_tag *stock_tag_named(lun_slice name) {
  for (size_t i = 0; i < LUN_COUNT(stock_tags); i++)
    if (*stock_tags[i].name == *name.text && lun_slice_is(name, stock_tags[i].name)) return &stock_tags[i];
  return NULL;
}

// Counts from 1, as Lua does.
static int byte_of(const lun_markup_reader *reader, const lun_markup_token *token) {
  return (int)(token->text.text - reader->template.text) + 1;
}

// `rest` starts with a "<". The token is text if that starts no tag.
static bool read_tag(const lun_markup_reader *reader, lun_slice rest, lun_markup_token *token,
                     lun_error *error) {
  const char *start = rest.text;
  token->kind = LUN_MARKUP_TEXT;
  rest = lun_slice_after(rest, 1);
  lun_slice inside = lun_take_until(&rest, "<>");
  if (!lun_take_word(&rest, ">")) return true;
  bool is_too_long = inside.size > LUN_LONGEST_TAG;
  bool is_closing = lun_take_word(&inside, "/");
  token->text = lun_slice_between(start, rest.text);
  token->name = lun_take_while(&inside, lun_is_name_byte);
  if (token->name.size == 0) return true;
  if (is_too_long)
    return LUN_FAIL(error, "the tag at byte %d is longer than %d bytes", byte_of(reader, token),
                    LUN_LONGEST_TAG);
  token->stock = stock_tag_named(token->name);
  if (!token->stock && !reader->has_tag(reader->user, token->name))
    return !lun_is_ascii_letter(*token->name.text) ||
           LUN_FAIL(error, "unknown tag <%.*s> at byte %d; write &lt; for a plain <", LUN_SHOWN(token->name),
                    byte_of(reader, token));
  bool ends_with_slash = inside.size && inside.text[inside.size - 1] == '/';
  token->kind = is_closing ? LUN_MARKUP_CLOSE : LUN_MARKUP_OPEN;
  token->attributes = (lun_slice){inside.text, inside.size - ends_with_slash};
  token->is_empty = ends_with_slash || (token->stock && token->stock->is_empty);
  return true;
}

bool lun_markup_next(lun_markup_reader *reader, lun_markup_token *token, lun_error *error) {
  lun_slice whole = lun_slice_after(reader->template, reader->at);
  const char *end = lun_slice_end(whole);
  const char *bracket = lun_slice_find(whole, '<');
  for (; bracket; bracket = lun_slice_find(lun_slice_between(bracket + 1, end), '<')) {
    if (!read_tag(reader, lun_slice_between(bracket, end), token, error)) return false;
    if (token->kind != LUN_MARKUP_TEXT) break;
  }
  if (!bracket || bracket > whole.text) {
    token->text = lun_slice_between(whole.text, bracket ? bracket : end);
    token->kind = token->text.size ? LUN_MARKUP_TEXT : LUN_MARKUP_END;
  }
  reader->at += token->text.size;
  return true;
}

static bool is_not_space(char byte) { return !lun_is_space(byte); }

// ="a b" or ='a b', with any spaces around the "=".
static bool take_quoted_value(lun_slice *rest, lun_slice *value) {
  lun_slice after = *rest;
  lun_skip_spaces(&after);
  if (!lun_take_word(&after, "=")) return false;
  lun_skip_spaces(&after);
  if (after.size == 0 || !lun_is_quote(*after.text)) return false;
  const char *closing = lun_slice_find(lun_slice_after(after, 1), *after.text);
  if (!closing) return false;
  *value = lun_slice_between(after.text + 1, closing);
  *rest = lun_slice_between(closing + 1, lun_slice_end(after));
  return true;
}

static bool take_bare_value(lun_slice *rest, lun_slice *value) {
  lun_slice after = *rest;
  if (!lun_take_word(&after, "=")) return false;
  *value = lun_take_while(&after, is_not_space);
  if (value->size) *rest = after;
  return value->size > 0;
}

bool lun_markup_take_attribute(const lun_markup_token *tag, lun_slice *rest,
                               lun_markup_attribute *attribute) {
  bool is_argument = rest->text == tag->attributes.text && rest->size && *rest->text == '=';
  lun_skip_spaces(rest);
  if (!is_argument)
    attribute->name = lun_take_while(rest, lun_is_name_byte);
  else
    attribute->name = tag->stock && tag->stock->argument ? lun_slice_of(tag->stock->argument) : tag->name;
  if (attribute->name.size == 0) return false;
  if (take_quoted_value(rest, &attribute->value) || take_bare_value(rest, &attribute->value)) return true;
  attribute->value = lun_slice_of("true");
  return !is_argument;
}

static bool check_attributes(const lun_markup_token *tag, lun_error *error) {
  lun_slice names[MOST_ATTRIBUTES];
  int count = 0;
  lun_slice rest = tag->attributes;
  for (lun_markup_attribute each; lun_markup_take_attribute(tag, &rest, &each); count++) {
    for (int i = 0; i < count; i++)
      if (lun_slices_equal(names[i], each.name))
        return LUN_FAIL(error, "<%.*s> is given '%.*s' twice", LUN_SHOWN(tag->name), LUN_SHOWN(each.name));
    assert(count < MOST_ATTRIBUTES); // each but the first takes at least two bytes
    names[count] = each.name;
  }
  return rest.size == 0 || LUN_FAIL(error, "cannot read the attributes of <%.*s%.*s>", LUN_SHOWN(tag->name),
                                    LUN_SHOWN(tag->attributes));
}

static bool is_space_or_slash(char byte) { return lun_is_space(byte) || byte == '/'; }

typedef struct open_tags {
  lun_slice names[LUN_DEEPEST_MARKUP];
  int count;
} open_tags;

static bool check_opening(const lun_markup_token *tag, open_tags *open, lun_error *error) {
  if (tag->attributes.size && !check_attributes(tag, error)) return false;
  if (tag->is_empty) return true;
  if (open->count == LUN_DEEPEST_MARKUP)
    return LUN_FAIL(error, "tags are nested more than %d deep", LUN_DEEPEST_MARKUP);
  open->names[open->count++] = tag->name;
  return true;
}

// That of an empty tag, as in <img ...></img>, is passed over.
static bool check_closing(const lun_markup_token *tag, int byte, open_tags *open, lun_error *error) {
  lun_slice rest = tag->attributes;
  lun_take_while(&rest, is_space_or_slash);
  if (rest.size)
    return LUN_FAIL(error, "</%.*s> at byte %d cannot have attributes", LUN_SHOWN(tag->name), byte);
  if (open->count && lun_slices_equal(open->names[open->count - 1], tag->name)) {
    open->count--;
    return true;
  }
  if (tag->is_empty) return true;
  if (open->count == 0)
    return LUN_FAIL(error, "</%.*s> at byte %d closes nothing", LUN_SHOWN(tag->name), byte);
  return LUN_FAIL(error, "</%.*s> at byte %d closes <%.*s>", LUN_SHOWN(tag->name), byte,
                  LUN_SHOWN(open->names[open->count - 1]));
}

bool lun_markup_check(lun_markup_reader reader, lun_error *error) {
  open_tags open;
  open.count = 0;
  lun_markup_token token;
  do {
    if (!lun_markup_next(&reader, &token, error)) return false;
    if (token.kind == LUN_MARKUP_OPEN && !check_opening(&token, &open, error)) return false;
    if (token.kind == LUN_MARKUP_CLOSE && !check_closing(&token, byte_of(&reader, &token), &open, error))
      return false;
  } while (token.kind != LUN_MARKUP_END);
  return open.count == 0 || LUN_FAIL(error, "<%.*s> is never closed", LUN_SHOWN(open.names[open.count - 1]));
}

// The character of "160" or "xA0", or 0 if that is none.
static uint32_t character_numbered(lun_slice digits) {
  uint32_t base = lun_take_word(&digits, "x") || lun_take_word(&digits, "X") ? 16 : 10;
  uint32_t character = 0;
  for (size_t i = 0; i < digits.size; i++) {
    char byte = digits.text[i];
    uint32_t digit = (uint32_t)(lun_is_digit(byte) ? byte - '0' : (byte | ('a' - 'A')) - 'a' + 10);
    character = character * base + digit;
    if (digit >= base || character > LAST_CHARACTER) return 0;
  }
  return character;
}

lun_slice lun_markup_take_unescaped(lun_slice *rest, char buffer[U8_MAX_LENGTH]) {
  if (!lun_take_word(rest, "&")) return lun_take_until(rest, "&");
  lun_slice after = *rest;
  bool is_numbered = lun_take_word(&after, "#");
  lun_slice name = lun_take_while(&after, lun_is_alphanumeric);
  lun_slice meaning = {buffer, 0};
  if (!lun_take_word(&after, ";")) return lun_slice_of("&");
  uint32_t character = is_numbered ? character_numbered(name) : 0;
  if (character) U8_APPEND_UNSAFE(buffer, meaning.size, character);
  for (size_t i = 0; !is_numbered && i < LUN_COUNT(entities); i++)
    if (lun_slice_is(name, entities[i].name)) meaning = lun_slice_of(entities[i].text);
  if (meaning.size == 0) return lun_slice_of("&");
  *rest = after;
  return meaning;
}
