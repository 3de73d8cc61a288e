#include "template/registry.h"

#include "base/suggest.h"
#include "reactive/json.h"

bool lun_is_view_file(const lun_string *name) {
  return name->size > 5 && (strcmp(name->text + name->size - 5, ".json") == 0 ||
                            strcmp(name->text + name->size - 5, ".JSON") == 0);
}

static lun_named_template *entry_of(const lun_factory *factory, const lun_package *package,
                                    const lun_string *name) {
  for (uint32_t i = 0; i < factory->templates.count; i++) {
    lun_named_template *entry = &factory->templates.items[i];
    if (entry->name == name && entry->template->package == package) return entry;
  }
  return NULL;
}

static void release_entry(lun_factory *factory, lun_named_template entry) {
  lun_string_release(factory->tree->env, entry.name);
  lun_string_release(factory->tree->env, entry.file);
  lun_template_release(entry.template);
}

// Takes over the reference to the template, which may be NULL.
static bool enter(lun_factory *factory, lun_string *name, lun_string *file, lun_template *template,
                  lun_error *error) {
  if (!template) return false;
  lun_named_template *known = entry_of(factory, template->package, name),
                     entry = {lun_string_retain(name), lun_string_retain(file), template};
  if (known) {
    release_entry(factory, *known);
    *known = entry;
  } else if (!LUN_PUSH(&factory->tree->env->heap, factory->templates, entry)) {
    release_entry(factory, entry);
    return lun_out_of_memory(error);
  }
  return true;
}

bool lun_registry_define(lun_factory *factory, lun_package *package, lun_string *name, lun_value definition,
                         lun_string *place, lun_error *error) {
  if (lun_is_core_type(name->text, &(lun_kind){0}))
    return LUN_FAIL(error, "'%s' is a type of Lunette's own", name->text);
  if (!name->size || strchr(name->text, ':') || lun_is_view_file(name))
    return LUN_FAIL(error, "the name of a template cannot be empty, hold a colon or end in .json");
  lun_authorship author = {package, place, name};
  return enter(factory, name, NULL, lun_template_compile(factory, definition, LUN_NIL_VALUE, author, error),
               error) ||
         LUN_FAIL_IN(error, "the template '%s': ", name->text);
}

static bool compile_file(lun_factory *factory, lun_package *package, lun_string *path, lun_string *text,
                         lun_error *error) {
  lun_graph *graph = factory->tree->graph;
  lun_error name;
  lun_error_set(&name, "%s/%s", package->id->text, path->text);
  lun_value document;
  if (!lun_json_parse_strictly(graph, name.message, text->text, text->size, &document, error)) return false;
  if (document.type == LUN_TABLE) lun_table_make_literal(document.table);
  lun_authorship author = {package, lun_intern_text(graph->env, name.message), path};
  bool ok = (document.type == LUN_TABLE || lun_expected("an object with a \"type\"", document, error)) &&
            enter(factory, path, text, lun_template_compile(factory, document, LUN_NIL_VALUE, author, error),
                  error);
  lun_string_release(graph->env, author.place);
  lun_release(graph, document);
  return ok || LUN_FAIL_IN(error, "%s: ", name.message);
}

bool lun_registry_reread(lun_factory *factory, lun_package *package, lun_string *path, lun_error *error) {
  lun_env *env = factory->tree->env;
  lun_bytes bytes;
  if (strlen(path->text) != path->size) return LUN_FAIL(error, "the path holds a zero byte");
  if (!lun_package_read(package, path->text, &bytes, error))
    return LUN_FAIL_IN(error, "cannot read the view file '%.200s': ", path->text);
  lun_string *text = lun_intern(env, bytes.items, bytes.count);
  bool too_long = bytes.count > LUN_MAX_STRING_SIZE;
  LUN_ARRAY_FREE(&env->heap, bytes);
  if (too_long)
    return LUN_FAIL(error, "the view file '%.200s' is larger than %d MB", path->text,
                    LUN_MAX_STRING_SIZE >> 20);
  if (!text) return lun_out_of_memory(error);
  const lun_named_template *known = entry_of(factory, package, path);
  bool ok = (known && known->file == text) || compile_file(factory, package, path, text, error);
  lun_string_release(env, text);
  return ok;
}

static void fail_to_find(const lun_factory *factory, const lun_package *package, const char *name,
                         lun_error *error) {
  static const char *const others[] = {"list", "virtual_list", "show"};
  lun_suggestion suggestion = lun_suggest(name);
  for (int kind = 0; kind < LUN_KIND_GUEST; kind++) lun_suggest_consider(&suggestion, lun_kind_names[kind]);
  for (size_t i = 0; i < LUN_COUNT(others); i++) lun_suggest_consider(&suggestion, others[i]);
  const lun_stock_maker *maker = lun_registry_stock_maker(factory, package);
  for (size_t i = 0; maker && maker->types[i]; i++) lun_suggest_consider(&suggestion, maker->types[i]);
  for (uint32_t i = 0; i < factory->templates.count; i++)
    if (factory->templates.items[i].template->package == package)
      lun_suggest_consider(&suggestion, factory->templates.items[i].name->text);
  if (!suggestion.best || strcmp(suggestion.best, name) != 0)
    lun_suggest_fail(&suggestion, "type", error);
  else
    lun_error_set(error, "'%s' is a type and not a template; write { type = \"%s\" }", name, name);
}

lun_template *lun_registry_find(lun_factory *factory, lun_package *package, lun_string *name,
                                lun_error *error) {
  const lun_named_template *entry = entry_of(factory, package, name);
  if (entry) return entry->template;
  if (lun_is_view_file(name))
    return lun_registry_reread(factory, package, name, error) ? entry_of(factory, package, name)->template
                                                              : NULL;
  const char *rest = name->text;
  package = lun_package_named_in(package, &rest);
  entry = entry_of(factory, package, lun_string_find(factory->tree->env, rest, strlen(rest)));
  if (!entry) fail_to_find(factory, package, rest, error);
  return entry ? entry->template : NULL;
}

const lun_stock_maker *lun_registry_stock_maker(const lun_factory *factory, const lun_package *package) {
  for (uint32_t i = 0; i < factory->stock_makers.count; i++)
    if (factory->stock_makers.items[i].package == package) return &factory->stock_makers.items[i];
  return NULL;
}

bool lun_registry_has_stock(const lun_factory *factory, const lun_package *package, const lun_string *type) {
  const lun_stock_maker *maker = lun_registry_stock_maker(factory, package);
  return maker && lun_choose(type->text, maker->types, "type", NULL) >= 0;
}

void lun_registry_forget(lun_factory *factory, const lun_package *package) {
  for (uint32_t i = factory->stock_makers.count; i--;) {
    if (factory->stock_makers.items[i].package != package) continue;
    lun_release(factory->tree->graph, factory->stock_makers.items[i].function);
    factory->stock_makers.items[i] = factory->stock_makers.items[--factory->stock_makers.count];
  }
  for (uint32_t i = factory->templates.count; i--;) {
    lun_named_template entry = factory->templates.items[i];
    if (entry.template->package != package) continue;
    factory->templates.items[i] = factory->templates.items[--factory->templates.count];
    release_entry(factory, entry);
  }
}

void lun_registry_free(lun_factory *factory) {
  while (factory->templates.count)
    release_entry(factory, factory->templates.items[--factory->templates.count]);
  LUN_ARRAY_FREE(&factory->tree->env->heap, factory->templates);
  LUN_ARRAY_FREE(&factory->tree->env->heap, factory->stock_makers);
}
