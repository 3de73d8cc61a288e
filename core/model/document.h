// What the writer and the reader of models' JSON share with the rest of this folder.
#pragma once
#include "model/model.h"

// The key of an object with the version of each base that is above 1, by its name.
#define LUN_BASE_VERSIONS "$base_versions"

// These two are lun_model_to_document and lun_model_salvage, with the fields that are left out of saves.
json_t *lun_model_write_all(lun_graph *graph, lun_value model, lun_error *error);
bool lun_model_salvage_all(lun_graph *graph, lun_shape *shape, json_t *document, lun_value *model,
                           lun_losses *losses, lun_error *error);
