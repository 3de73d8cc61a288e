// The public calls that need no instance. They are exported, so that other languages have them too.
#include "base/env.h"

#include <lunette/lunette.h>

#include <math.h>
#include <string.h>

const char *lun_get_version(void) { return LUN_VERSION; }

uint32_t lun_get_version_number(void) { return LUN_VERSION_NUMBER; }

void lun_set_error(lun_error *error, lun_error_code code, const char *message) {
  lun_error copy; // since `message` may be the error's own
  lun_error_set_as(&copy, code, "%s", message ? message : "");
  if (error) *error = copy;
}

lun_key lun_character_key(uint32_t code) { return LUN_CHARACTER_KEY(code); }

unsigned lun_pad_held_bit(lun_key button) {
  return button >= LUN_KEY_PAD_A && button <= LUN_KEY_PAD_START ? LUN_PAD_HELD(button) : 0;
}

lun_data lun_data_of(lun_data_type type, int64_t integer, double number, const char *text) {
  return (lun_data){.type = type, .integer = integer, .number = number, .text = text};
}

lun_data lun_data_nil(void) { return (lun_data){.type = LUN_DATA_NIL}; }

lun_data lun_data_boolean(bool value) { return lun_data_of(LUN_DATA_BOOLEAN, value, value, NULL); }

lun_data lun_data_integer(int64_t value) { return lun_data_of(LUN_DATA_INTEGER, value, (double)value, NULL); }

static int64_t truncated(double number) {
  if (isnan(number)) return 0;
  if (number >= (double)INT64_MAX) return INT64_MAX;
  return number <= (double)INT64_MIN ? INT64_MIN : (int64_t)number;
}

lun_data lun_data_number(double value) { return lun_data_of(LUN_DATA_NUMBER, truncated(value), value, NULL); }

lun_data lun_data_text(const char *text) { return (lun_data){.type = LUN_DATA_TEXT, .text = text}; }

lun_data lun_data_json(const char *text) { return (lun_data){.type = LUN_DATA_JSON, .text = text}; }

lun_data lun_data_list(const lun_data *items, size_t count) {
  return (lun_data){.type = LUN_DATA_LIST, .items = items, .count = count};
}

lun_data lun_data_record(const lun_data *fields, size_t count) {
  return (lun_data){.type = LUN_DATA_RECORD, .items = fields, .count = count};
}

lun_data lun_data_keyed(const char *key, lun_data value) {
  value.key = key;
  return value;
}
