// Models: observable tables that hold only what their shape allows, and that JSON round-trips.
#pragma once
#include "model/shape.h"
#include "reactive/write.h"
#include "json/json.h"

enum { LUN_SAVE_FORMAT = 1 };

// NULL unless the value is a model.
lun_shape *lun_shape_of(lun_value value);

// The caller releases each result. `name` is that of the file, for errors.

// Fields that `given`, which may be NULL, lacks take their defaults.
bool lun_model_create(lun_graph *graph, lun_shape *shape, lun_table *given, lun_value *model,
                      lun_error *error);
bool lun_model_to_json(lun_graph *graph, lun_value model, lun_string **text, lun_error *error);
// The same before it becomes text; NULL is a failure. `footprint`, which may be NULL, gets the least memory
// that reading it back takes. That is more than the model takes if the model holds a part many times.
json_t *lun_model_to_document(lun_graph *graph, lun_value model, size_t *footprint, lun_error *error);

// Fails at the first bad value.
bool lun_model_from_json(lun_graph *graph, lun_shape *shape, const char *name, const lun_string *text,
                         lun_value *model, lun_error *error);

// The bad values that were passed over.
typedef struct lun_losses {
  uint32_t count;
  lun_error summary; // the path and the fault of the first few
} lun_losses;

// Reads all that is good: a bad field takes its default, and a bad item is left out of its list. It fails
// only if the whole is bad.
bool lun_model_salvage(lun_graph *graph, lun_shape *shape, const char *name, const lun_string *text,
                       lun_value *model, lun_losses *losses, lun_error *error);
// Fills a model in place from one of its type that has just been read, and gives it that one's shape.
bool lun_model_adopt(lun_graph *graph, lun_table *model, lun_value loaded, lun_writer writer,
                     lun_error *error);
// Fills a model as if `from` were saved and then restored with this shape, but with its unsaved fields too.
// The losses are reported.
bool lun_model_carry(lun_graph *graph, lun_value from, lun_table *model, lun_shape *shape, lun_error *error);

// Whether the JSON's format, type and versions are exactly those that this shape writes.
bool lun_model_is_current(const lun_shape *shape, json_t *object);
// Whether the field can hold the value.
bool lun_model_accepts(lun_graph *graph, lun_shape *shape, const char *field, json_t *json);
