#include "template/show.h"

#include "template/branch.h"
#include "template/controller.h"
#include "view/attachment.h"

enum { WHEN, KEYED, VIEW, OTHERWISE, OPTION_COUNT };
static const char *const option_names[] = {"when", "keyed", "view", "otherwise", NULL};

typedef struct show {
  lun_reaction reaction;
  lun_factory *factory;
  lun_view *view; // NULL once that has been destroyed
  lun_package *package;
  lun_string *place;
  lun_value when, item, shown;
  lun_branch branches[2]; // for false and for true
  bool is_keyed, is_busy;
} show;

static void free_show(lun_graph *graph, show *self) {
  lun_release(graph, self->when);
  lun_release(graph, self->item);
  lun_release(graph, self->shown);
  lun_template_release(self->branches[0].template);
  lun_template_release(self->branches[1].template);
  lun_string_release(graph->env, self->place);
  lun_package_release(self->package);
}

static bool switch_to(show *self, lun_view *view, lun_value value, lun_error *error) {
  lun_tree *tree = self->factory->tree;
  bool holds = lun_is_truthy(value);
  lun_subject subject = {self->item.type != LUN_NIL ? self->item : value, LUN_NIL_VALUE,
                         lun_confined_id(self->package)};
  lun_branch_set(tree, &self->branches[!holds], view, false, &subject, error);
  if (self->is_keyed && !lun_equal(value, self->shown)) {
    lun_branch_set(tree, &self->branches[true], view, false, &subject, error);
    lun_assign(tree->graph, &self->shown, value);
  }
  // The next waits until the last has left.
  lun_view *last = lun_is_alive(view) ? view->first_child : NULL;
  if (last && lun_is_leaving(last)) {
    lun_view_track(tree, last, LUN_P_exit);
    return true;
  }
  return lun_branch_set(tree, &self->branches[holds], view, true, &subject, error);
}

static void choose(lun_graph *graph, lun_reaction *reaction) {
  show *self = LUN_CONTAINER(reaction, show, reaction);
  lun_value value;
  lun_error error;
  self->is_busy = true;
  if (!lun_evaluate(graph, self->when, &value, &error) ||
      (self->view && !switch_to(self, self->view, value, &error)))
    lun_factory_report(self->factory, self->package, self->place, &error);
  lun_release(graph, value);
  self->is_busy = false;
  if (!self->view) free_show(graph, self);
}

static void dispose(lun_graph *graph, lun_reaction *reaction) {
  show *self = LUN_CONTAINER(reaction, show, reaction);
  self->view = NULL;
  if (!self->is_busy) free_show(graph, self);
}

static bool is_box_property(lun_property property) {
  if (property == LUN_PROPERTY_COUNT || !lun_is_style(property) || property == LUN_P_visible) return false;
  return !(lun_properties[property].stages & (LUN_STAGE_FONT | LUN_STAGE_DISABLE));
}

// Without a box, its content is laid out as if it stood in its place.
static bool needs_box(lun_graph *graph, const lun_view_request *order, const lun_value *options) {
  uint32_t given_options = 0;
  for (int i = 0; i < OPTION_COUNT; i++) given_options += options[i].type != LUN_NIL;
  if (!order->props || order->props->fields.count == given_options) return false;
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, order->props, &cursor, &key, &value);)
    if (is_box_property(lun_property_named(key.string->text, key.string->size))) return true;
  return false;
}

static bool check_keyed(lun_value keyed, lun_error *error) {
  return keyed.type == LUN_NIL || keyed.type == LUN_BOOLEAN ||
         lun_expected("true or false for `keyed`", keyed, error);
}

lun_view *lun_show_create(lun_factory *factory, const lun_view_request *order, lun_error *error) {
  static const lun_reaction_class class = {sizeof(show), choose, dispose};
  lun_tree *tree = factory->tree;
  lun_value options[OPTION_COUNT] = {0};
  lun_view *view = lun_factory_create_box(factory, LUN_KIND_VIEW, order, option_names, options, error);
  lun_reaction *reaction = view ? lun_controller_create(tree, view, &class, error) : NULL;
  if (!reaction) return NULL;
  if (!needs_box(tree->graph, order, options)) view->flags |= LUN_BOXLESS;
  show *self = LUN_CONTAINER(reaction, show, reaction);
  self->factory = factory;
  self->view = view;
  self->package = lun_package_retain(order->package);
  self->place = lun_string_retain(order->place);
  self->when = lun_retain(options[WHEN]);
  self->item = lun_retain(order->item);
  self->is_keyed = lun_is_truthy(options[KEYED]);
  bool ok = check_keyed(options[KEYED], error) &&
            lun_branch_init(&self->branches[true], factory, order, "view", options[VIEW], error) &&
            lun_branch_init(&self->branches[false], factory, order, "otherwise", options[OTHERWISE], error) &&
            (self->branches[true].template || self->branches[false].template ||
             LUN_FAIL(error, "ui.show needs a `view` or an `otherwise`"));
  return lun_controller_start(tree, view, ok ? reaction : NULL, error);
}
