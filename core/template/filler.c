#include "template/filler.h"

#include "access/access.h"
#include "reactive/cell.h"
#include "template/locate.h"

typedef struct target {
  lun_handle view;
  lun_value shown;
} target;

// Its reaction's source is the template.
typedef struct filler {
  lun_reaction reaction;
  lun_subject subject;
  const lun_bind *bind; // if it is the cell of one bind
  lun_error *strict_error;
  bool has_run, has_failed;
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
static bool bind_separately(const filler *self, lun_template *template, const lun_bind *bind, lun_view *view,
                            lun_error *error) {
  lun_tree *tree = template->factory->tree;
  lun_context outer = lun_enter(tree->graph, NULL);
  lun_value cell = lun_view_extra(tree, view)
                       ? lun_bind_cell(template, bind, &self->subject, &view->extra->scope)
                       : LUN_NIL_VALUE;
  bool ok = cell.type == LUN_CELL ? lun_view_set(tree, view, bind->property, cell, error)
                                  : lun_out_of_memory(error);
  lun_leave(tree->graph, outer);
  lun_release(tree->graph, cell);
  return ok;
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
  if (view && value.type == LUN_TABLE && !value.table->is_literal && lun_is_style(bind->property)) {
    ok = bind_separately(self, template, bind, view, error);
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
  lun_error error;
  for (uint32_t i = 0; i < template->binds.count && reaction->source.type != LUN_NIL; i++)
    if (self->targets[i].view &&
        !fill_one(self, template, &template->binds.items[i], &self->targets[i], &error))
      fail(self, template, &template->binds.items[i], &error);
  self->has_run = true;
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
  lun_assign(graph, &self->subject.item, LUN_NIL_VALUE);
  lun_assign(graph, &self->subject.index, LUN_NIL_VALUE);
  for (size_t i = 0; i < reaction->extra_size / sizeof(target); i++)
    lun_assign(graph, &self->targets[i].shown, LUN_NIL_VALUE);
}

static filler *create(lun_template *template, const lun_subject *subject, lun_scope *scope,
                      lun_signal_kind kind) {
  static const lun_reaction_class of_all = {sizeof(filler), fill, dispose};
  static const lun_reaction_class of_one = {sizeof(filler), compute, dispose};
  lun_reaction *reaction = lun_reaction_create_larger(
      template->factory->tree->graph, scope, kind, kind == LUN_EFFECT ? &of_all : &of_one,
      lun_wrap(LUN_OBJECT, template), kind == LUN_EFFECT ? template->binds.count * sizeof(target) : 0);
  if (!reaction) return NULL;
  filler *self = LUN_CONTAINER(reaction, filler, reaction);
  self->subject = (lun_subject){lun_retain(subject->item), lun_retain(subject->index), subject->mod};
  return self;
}

bool lun_filler_start(lun_template *template, const lun_subject *subject, const lun_handle *targets,
                      lun_scope *scope, lun_error *strict_error) {
  lun_graph *graph = template->factory->tree->graph;
  filler *self = create(template, subject, scope, LUN_EFFECT);
  if (!self) return lun_out_of_memory(strict_error);
  for (uint32_t i = 0; i < template->binds.count; i++) self->targets[i].view = targets[i];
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
  filler *self = create(template, subject, scope, LUN_COMPUTED);
  if (!self) return LUN_NIL_VALUE;
  self->bind = bind;
  return lun_retain(lun_wrap(LUN_CELL, &self->reaction.cell));
}
