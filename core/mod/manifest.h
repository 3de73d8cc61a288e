// A mod's mod.json: its id, its version, and the mods that it needs.
#pragma once

#include "base/package.h"
#include "reactive/value.h"

typedef struct lun_dependency {
  lun_string *id, *versions; // such as ">= 1.2, < 2"; empty for any
  bool is_optional;
} lun_dependency;

typedef struct lun_manifest {
  lun_string *id, *version; // NULL if it does not say
  LUN_ARRAY(lun_dependency) dependencies;
  unsigned permissions; // each lun_package_permission that it asks for
  bool is_stated;       // there is a mod.json
} lun_manifest;

// Without a mod.json it is empty. On failure it must still be freed.
bool lun_manifest_read(lun_graph *graph, lun_package *package, lun_manifest *manifest, lun_error *error);
// All of its mod.json, unchecked. The caller releases it, also on failure.
bool lun_manifest_document(lun_graph *graph, lun_package *package, lun_value *document, lun_error *error);
void lun_manifest_free(lun_env *env, lun_manifest *manifest);
bool lun_manifest_names(const lun_manifest *manifest, const lun_string *dependency);
bool lun_dependency_accepts(const lun_dependency *dependency, const lun_string *version);
