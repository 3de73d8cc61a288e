#include "template/registry.h"

#include "base/file_name.h"
#include "base/suggest.h"
#include "style/foreign_names.h"
#include "json/json.h"
#include "json/place.h"

typedef struct entry {
  lun_link link;
  lun_string *name;
  lun_template *template;
} entry;

bool lun_is_view_file(const lun_string *name) { return lun_path_ends_with(name->text, ".json"); }

static uint32_t hash_of(const lun_package *package, const lun_string *name) {
  return (uint32_t)lun_mix((uintptr_t)package, name->link.hash);
}

static entry *entry_of(const lun_factory *factory, const lun_package *package, const lun_string *name) {
  uint32_t hash = hash_of(package, name);
  LUN_EACH_MATCH (link, &factory->templates, hash) {
    entry *each = LUN_CONTAINER(link, entry, link);
    if (each->name == name && each->template->package == package) return each;
  }
  return NULL;
}

static void remove_entry(lun_factory *factory, entry *gone) {
  lun_hash_set_remove(&factory->templates, &gone->link);
  lun_string_release(factory->tree->env, gone->name);
  lun_template_release(gone->template);
  lun_free(&factory->tree->env->heap, gone, sizeof *gone);
}

// Takes over the reference to the template, which may be NULL.
static bool enter(lun_factory *factory, lun_string *name, lun_template *template, lun_error *error) {
  if (!template) return false;
  lun_heap *heap = &factory->tree->env->heap;
  entry *old = entry_of(factory, template->package, name);
  entry *added = lun_allocate(heap, sizeof *added);
  if (!added ||
      !lun_hash_set_add(heap, &factory->templates, &added->link, hash_of(template->package, name))) {
    lun_free(heap, added, sizeof *added);
    lun_template_release(template);
    return lun_out_of_memory(error);
  }
  added->name = lun_string_retain(name);
  added->template = template;
  if (old) remove_entry(factory, old);
  return true;
}

bool lun_registry_define(lun_factory *factory, lun_package *package, lun_string *name, lun_value definition,
                         lun_string *place, lun_error *error) {
  if (lun_is_core_type(name->text, &(lun_kind){0}))
    return LUN_FAIL(error, "'%s' is a type of Lunette's own", name->text);
  if (!name->size || strchr(name->text, ':') || lun_is_view_file(name))
    return LUN_FAIL(error, "the name of a template cannot be empty, hold a colon or end in .json");
  lun_authorship author = {package, place, name};
  return enter(factory, name, lun_template_compile(factory, definition, LUN_NIL_VALUE, author, error),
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
  lun_json_drop_comments(graph, document);
  if (document.type == LUN_TABLE) lun_table_make_literal(document.table);
  lun_authorship author = {package, lun_intern_text(graph->env, name.message), path, text};
  bool ok =
      (author.place || lun_out_of_memory(error)) &&
      (document.type == LUN_TABLE || lun_expected("an object with a \"type\"", document, error)) &&
      enter(factory, path, lun_template_compile(factory, document, LUN_NIL_VALUE, author, error), error);
  lun_string_release(graph->env, author.place);
  lun_release(graph, document);
  return ok || lun_json_fail_in(graph, name.message, text->text, text->size, error);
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
  const entry *known = entry_of(factory, package, path);
  bool ok = (known && known->template->file == text) || compile_file(factory, package, path, text, error);
  lun_string_release(env, text);
  return ok;
}

typedef struct search {
  const lun_package *package;
  lun_suggestion *suggestion;
} search;

static void consider(void *user, lun_link *link) {
  const search *job = user;
  const entry *each = LUN_CONTAINER(link, entry, link);
  if (each->template->package == job->package) lun_suggest_consider(job->suggestion, each->name->text);
}

static void fail_to_find(lun_factory *factory, const lun_package *package, const char *name,
                         lun_error *error) {
  static const char *const others[] = {"list", "virtual_list", "show"};
  lun_suggestion suggestion = lun_suggest(name);
  for (size_t i = 0; i < LUN_COUNT(others); i++) lun_suggest_consider(&suggestion, others[i]);
  const lun_stock_maker *maker = lun_registry_stock_maker(factory, package);
  for (size_t i = 0; maker && maker->types[i]; i++) lun_suggest_consider(&suggestion, maker->types[i]);
  lun_hash_set_each(&factory->templates, consider, &(search){package, &suggestion});
  lun_suggest_types(&suggestion);
  if (!suggestion.best || strcmp(suggestion.best, name) != 0)
    lun_suggest_fail(&suggestion, "type", error);
  else
    lun_error_set(error, "'%s' is a type and not a template; write { type = \"%s\" }", name, name);
}

lun_template *lun_registry_find(lun_factory *factory, lun_package *package, lun_string *name,
                                lun_error *error) {
  const entry *found = entry_of(factory, package, name);
  if (found) return found->template;
  if (lun_is_view_file(name))
    return lun_registry_reread(factory, package, name, error) ? entry_of(factory, package, name)->template
                                                              : NULL;
  const char *rest = name->text;
  package = lun_package_named_in(package, &rest);
  const lun_string *own_name = lun_string_find(factory->tree->env, rest, strlen(rest));
  found = own_name ? entry_of(factory, package, own_name) : NULL;
  if (!found && error) fail_to_find(factory, package, rest, error);
  return found ? found->template : NULL;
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

// With no package, every one.
static void remove_if_of(void *package, lun_link *link) {
  entry *each = LUN_CONTAINER(link, entry, link);
  if (!package || each->template->package == package) remove_entry(each->template->factory, each);
}

void lun_registry_forget(lun_factory *factory, const lun_package *package) {
  for (uint32_t i = factory->stock_makers.count; i--;) {
    if (factory->stock_makers.items[i].package != package) continue;
    lun_release(factory->tree->graph, factory->stock_makers.items[i].function);
    factory->stock_makers.items[i] = factory->stock_makers.items[--factory->stock_makers.count];
  }
  lun_hash_set_each(&factory->templates, remove_if_of, (void *)package);
}

void lun_registry_free(lun_factory *factory) {
  lun_hash_set_each(&factory->templates, remove_if_of, NULL);
  lun_signal_release(factory->tree->graph, factory->next_frame);
  lun_hash_set_free(&factory->tree->env->heap, &factory->templates);
  LUN_ARRAY_FREE(&factory->tree->env->heap, factory->stock_makers);
}
