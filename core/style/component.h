// The parts of compound properties, such as a shadow's blur or the left edge of a padding.
#pragma once

#include "reactive/table.h"
#include "style/property.h"

typedef struct lun_component {
  const char *name;  // of a member of a table; or NULL
  uint32_t position; // from 1, in a list of numbers, of shadows or of a gradient's stops; or 0
} lun_component;

bool lun_is_compound(lun_property property);
// Reads what follows the property's name: "blur", "2.blur" in a list of shadows, or "2" for a gradient's
// stop.
bool lun_component_parse(lun_property property, const char *text, lun_component *component, lun_error *error);

typedef struct lun_component_change {
  lun_value whole;    // the property's new value
  lun_value old_part; // that it had there
} lun_component_change;

// Puts a part in a copy of the property's value, which is as a script would read it. The caller releases both
// members of `change`, even after a failure.
bool lun_component_replace(lun_graph *graph, lun_property property, lun_component component, lun_value whole,
                           lun_value part, lun_component_change *change, lun_error *error);
