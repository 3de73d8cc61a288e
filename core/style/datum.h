// Values to parsed property data, and back. Styles have a module of their own.
#pragma once

#include "reactive/table.h"
#include "style/property.h"

extern const char *const lun_cap_names[], *const lun_join_names[], *const lun_gradient_names[];

// On success the caller owns what `datum` points to.
bool lun_datum_parse(lun_graph *graph, lun_property property, lun_value value, lun_datum *datum,
                     lun_error *error);
// The points of a line, straight from a script's table. If it gives false, lun_datum_parse can say what is
// wrong.
bool lun_parse_plain_points(lun_graph *graph, lun_object *list, lun_datum *datum);
// A value that parses to the same datum. The caller releases it.
lun_value lun_datum_export(lun_graph *graph, lun_property property, lun_datum datum);

static inline bool lun_parse_number(lun_value value, float *number, lun_error *error) {
  if (!lun_is_number(value)) return lun_expected("a number", value, error);
  if (!(fabs(lun_to_number(value)) <= LUN_LARGEST_NUMBER))
    return lun_expected("a number between -1e9 and 1e9", value, error);
  *number = (float)lun_to_number(value) + 0.0F; // no negative zero, which would compare unequal
  return true;
}
