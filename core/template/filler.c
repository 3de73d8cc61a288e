#include "template/filler.h"

#include "access/access.h"
#include "reactive/cell.h"
#include "template/locate.h"

typedef struct target {
  lun_handle view;
  lun_value shown; // of a component: the template's own part, once that has been replaced
} target;

// Its reaction's source is the template.
typedef struct filler {
  lun_reaction reaction;
  lun_subject subject;
  const lun_bind *bind; // if it serves only one
  lun_scope split_off;  // the fillers of those of its binds that have given a table
  lun_error *strict_error;
  bool has_run, has_failed, has_replaced_part;
  target targets[];
} filler;

static const lun_value NO_SUCH_VALUE = {LUN_VIEW, {0}};

static void fail(filler *self, const lun_template *template, const lun_bind *bind, lun_error *error) {
  lun_error_prefix(error, "%s%s%s: ", bind->view_name ? bind->view_name->text : "",
                   bind->view_name ? "." : "", bind->key->text);
  if (template->nodes.count)
    lun_template_locate(template, bind->origin ? bind->origin : template->nodes.items[bind->node].origin,
                        error);
  if (!self->strict_error)
    lun_factory_report(template->factory, template->package, template->place, error);
  else if (!self->has_failed)
    *self->strict_error = *error;
  self->has_failed = true;
}

// Parsing an observable table tracks all that is in it, and so would be repeated whenever any other bind
// changed.
static bool fill_separately(filler *self, lun_template *template, const lun_bind *bind, lun_view *view,
                            lun_error *error) {
  lun_tree *tree = template->factory->tree;
  lun_context outer = lun_enter(tree->graph, NULL);
  bool ok = lun_filler_start_one(template, bind, &self->subject, view, &self->split_off, NULL);
  lun_leave(tree->graph, outer);
  return ok || lun_out_of_memory(error);
}

static bool fill_one(filler *self, lun_template *template, const lun_bind *bind, target *to,
                     lun_error *error) {
  lun_tree *tree = template->factory->tree;
  lun_value value;
  if (!lun_bind_read(tree->graph, bind, &self->subject, template->params, &value, error)) return false;
  // A table may hold something new. Nil at first leaves the template's own value.
  bool has_changed = lun_is_container(value) || !lun_equal(to->shown, value) ||
                     (!self->has_run && lun_properties[bind->property].type == LUN_TYPE_BOOLEAN);
  lun_view *view = has_changed && self->reaction.source.type != LUN_NIL ? lun_resolve(tree, to->view) : NULL;
  bool ok = true;
  if (view && value.type == LUN_TABLE && !value.table->is_literal && lun_is_style(bind->property) &&
      !self->bind) {
    ok = fill_separately(self, template, bind, view, error);
    to->view = 0;
  } else if (view) {
    bool binds = lun_is_callable(value) || lun_is_callable(to->shown);
    // A table counts as changed each time, so there is no need to hold it for comparing.
    lun_assign(tree->graph, &to->shown, lun_is_container(value) && !binds ? NO_SUCH_VALUE : value);
    if (binds)
      ok = lun_view_set(tree, view, bind->property, value, error);
    else
      ok = lun_view_apply(tree, view, bind->property, value, error);
  }
  lun_release(tree->graph, value);
  return ok;
}

static void fill(lun_graph *graph, lun_reaction *reaction) {
  filler *self = LUN_CONTAINER(reaction, filler, reaction);
  lun_value held = lun_retain(reaction->source);
  lun_template *template = held.pointer;
  const lun_bind *binds = self->bind ? self->bind : template->binds.items;
  uint32_t count = self->bind ? 1 : template->binds.count;
  lun_error error;
  for (uint32_t i = 0; i < count && reaction->source.type != LUN_NIL; i++)
    if (self->targets[i].view && !fill_one(self, template, &binds[i], &self->targets[i], &error))
      fail(self, template, &binds[i], &error);
  self->has_run = true;
  lun_release(graph, held);
}

// As the view declares it, if that has tokens in it, so that the other parts still follow the theme. The
// caller releases it.
static lun_value whole_of(lun_tree *tree, lun_view *view, lun_property property) {
  const lun_declaration *own = lun_style_find(view->props->owner, property);
  if (own && own->form == LUN_FORM_WITH_TOKENS) return lun_declaration_export(&tree->styles, *own);
  if (own && own->form == LUN_FORM_DATUM) return lun_datum_export(tree->graph, property, own->datum);
  return lun_view_get(tree, view, property);
}

// Nil gives the part back the value that it had before the bind.
static bool replace_part(filler *self, lun_tree *tree, lun_view *view, lun_value part, lun_error *error) {
  const lun_bind *bind = self->bind;
  if (part.type == LUN_NIL && !self->has_replaced_part) return true;
  if (part.type == LUN_NIL) part = self->targets[0].shown;
  lun_context outer = lun_enter(tree->graph, NULL);
  lun_value whole = whole_of(tree, view, bind->property);
  lun_component_change change;
  bool ok = lun_component_replace(tree->graph, bind->property, bind->component, whole, part, &change, error);
  lun_leave(tree->graph, outer);
  if (ok && !self->has_replaced_part) lun_assign(tree->graph, &self->targets[0].shown, change.old_part);
  self->has_replaced_part |= ok;
  if (ok) ok = lun_view_apply(tree, view, bind->property, change.whole, error);
  lun_release(tree->graph, change.whole);
  lun_release(tree->graph, change.old_part);
  lun_release(tree->graph, whole);
  return ok;
}

static void fill_component(lun_graph *graph, lun_reaction *reaction) {
  filler *self = LUN_CONTAINER(reaction, filler, reaction);
  lun_value held = lun_retain(reaction->source);
  const lun_template *template = held.pointer;
  lun_tree *tree = template->factory->tree;
  lun_value part;
  lun_error error;
  bool ok = lun_bind_read(graph, self->bind, &self->subject, template->params, &part, &error);
  // The bind's function may have ended this.
  lun_view *view = ok && reaction->source.type != LUN_NIL ? lun_resolve(tree, self->targets[0].view) : NULL;
  if (view) ok = replace_part(self, tree, view, part, &error);
  if (!ok) fail(self, template, self->bind, &error);
  lun_release(graph, part);
  lun_release(graph, held);
}

static void compute(lun_graph *graph, lun_reaction *reaction) {
  filler *self = LUN_CONTAINER(reaction, filler, reaction);
  lun_value held = lun_retain(reaction->source);
  lun_value value;
  const lun_template *template = held.pointer;
  lun_error error;
  if (lun_bind_read(graph, self->bind, &self->subject, template->params, &value, &error))
    lun_cell_store(graph, &reaction->cell, value);
  else
    fail(self, template, self->bind, &error);
  lun_release(graph, value);
  lun_release(graph, held);
}

static void dispose(lun_graph *graph, lun_reaction *reaction) {
  filler *self = LUN_CONTAINER(reaction, filler, reaction);
  lun_scope_end(graph, &self->split_off);
  lun_assign(graph, &self->subject.item, LUN_NIL_VALUE);
  lun_assign(graph, &self->subject.index, LUN_NIL_VALUE);
  for (size_t i = 0; i < reaction->extra_size / sizeof(target); i++)
    lun_assign(graph, &self->targets[i].shown, LUN_NIL_VALUE);
}

static const lun_reaction_class whole_class = {.size = sizeof(filler), .run = fill, .disposed = dispose};
static const lun_reaction_class component_class = {
    .size = sizeof(filler), .run = fill_component, .disposed = dispose};
static const lun_reaction_class cell_class = {.size = sizeof(filler), .run = compute, .disposed = dispose};

// With no targets it is a computed value.
static filler *create(lun_template *template, const lun_subject *subject, lun_scope *scope,
                      const lun_reaction_class *class, uint32_t target_count) {
  lun_reaction *reaction = lun_reaction_create_larger(
      template->factory->tree->graph, scope, target_count ? LUN_EFFECT : LUN_COMPUTED, class,
      lun_wrap(LUN_OBJECT, template), target_count * sizeof(target));
  if (!reaction) return NULL;
  filler *self = LUN_CONTAINER(reaction, filler, reaction);
  self->subject = (lun_subject){lun_retain(subject->item), lun_retain(subject->index), subject->mod};
  return self;
}

static bool run_first(lun_graph *graph, filler *self, lun_error *strict_error) {
  self->strict_error = strict_error;
  self->reaction.cell.signal.refs++;
  lun_reaction_refresh(graph, &self->reaction);
  self->strict_error = NULL;
  bool ok = !strict_error || !self->has_failed;
  if (!self->reaction.sources && !self->reaction.scope.newest)
    lun_reaction_dispose(graph, &self->reaction); // nothing can change
  lun_signal_release(graph, &self->reaction.cell.signal);
  return ok;
}

bool lun_filler_start(lun_template *template, const lun_subject *subject, const lun_handle *targets,
                      lun_scope *scope, lun_error *strict_error) {
  filler *self = create(template, subject, scope, &whole_class, template->binds.count);
  if (!self) return lun_out_of_memory(strict_error);
  for (uint32_t i = 0; i < template->binds.count; i++)
    if (template->binds.items[i].aim == LUN_AT_PROPERTY) self->targets[i].view = targets[i];
  return run_first(template->factory->tree->graph, self, strict_error);
}

bool lun_filler_start_one(lun_template *template, const lun_bind *bind, const lun_subject *subject,
                          lun_view *view, lun_scope *scope, lun_error *strict_error) {
  filler *self =
      create(template, subject, scope, bind->aim == LUN_AT_COMPONENT ? &component_class : &whole_class, 1);
  if (!self) return lun_out_of_memory(strict_error);
  self->bind = bind;
  self->targets[0].view = lun_handle_of(view);
  return run_first(template->factory->tree->graph, self, strict_error);
}

static bool takes_default(lun_template *template, const lun_bind *bind, const lun_subject *subject) {
  lun_graph *graph = template->factory->tree->graph;
  lun_value value = LUN_NIL_VALUE;
  if (!template->params || bind->root) return false;
  lun_follow(graph, subject->item, bind->source->keys, bind->source->count, subject->mod, &value, NULL);
  lun_release(graph, value);
  return value.type == LUN_NIL;
}

lun_value lun_bind_cell(lun_template *template, const lun_bind *bind, const lun_subject *subject,
                        lun_scope *scope) {
  lun_graph *graph = template->factory->tree->graph;
  if (lun_bind_is_direct(bind) && !takes_default(template, bind, subject))
    return lun_wrap(LUN_CELL, bind->root
                                  ? lun_path_cell_create(graph, lun_wrap(LUN_TABLE, bind->root), bind->source,
                                                         lun_confined_id(template->package))
                                  : lun_path_cell_create(graph, subject->item, bind->source, subject->mod));
  filler *self = create(template, subject, scope, &cell_class, 0);
  if (!self) return LUN_NIL_VALUE;
  self->bind = bind;
  return lun_retain(lun_wrap(LUN_CELL, &self->reaction.cell));
}
