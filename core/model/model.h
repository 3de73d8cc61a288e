// Models: observable tables that hold only what their shape allows, and that JSON round-trips.
#pragma once
#include "model/shape.h"
#include "reactive/write.h"

enum { LUN_SAVE_FORMAT = 1 };

// NULL unless the value is a model.
lun_shape *lun_shape_of(lun_value value);

// The caller releases each result. `name` is that of the file, for errors.

// Fields that `given`, which may be NULL, lacks take their defaults.
bool lun_model_create(lun_graph *graph, lun_shape *shape, lun_table *given, lun_value *model,
                      lun_error *error);
bool lun_model_to_json(lun_graph *graph, lun_value model, lun_string **text, lun_error *error);
bool lun_model_from_json(lun_graph *graph, lun_shape *shape, const char *name, const lun_string *text,
                         lun_value *model, lun_error *error);
// Fills the model in place, and gives it this shape. All or nothing.
bool lun_model_restore(lun_graph *graph, lun_table *model, lun_shape *shape, const char *name,
                       const lun_string *text, lun_writer writer, lun_error *error);
