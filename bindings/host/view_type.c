// The host's types of view.
#include "host/subscription.h"

#include "base/host_call.h"
#include "input/change.h"
#include "input/hit.h"
#include "layout/geometry.h"
#include "paint/brush.h"
#include "template/controller.h"
#include "view/attachment.h"
#include "view/dirty.h"
#include "view/host_view.h"
#include "view/stored.h"

static const lun_property events[LUN_VIEW_EVENT_COUNT] = {
    LUN_ON_pointer_down, LUN_ON_pointer_up, LUN_ON_pointer_move, LUN_ON_click, LUN_ON_wheel,
    LUN_ON_enter,        LUN_ON_leave,      LUN_ON_key,          LUN_ON_focus, LUN_ON_blur};

typedef struct registered {
  lun_host_view_type host_view_type;
  lun_view_type given;
  lun_subscription *listener; // of all its views, which also has its name
  lun_owned owned;
} registered;

typedef struct custom {
  lun_custom_view shared;
  lun_host_view host_view;
  lun_view_type type;
  lun_ui *ui;
  lun_view *view;
  lun_export_memory loan; // what its value points to
  lun_painter *painter;   // while it paints
} custom;

// Follows the value, and all that is in it.
typedef struct follower {
  lun_reaction reaction;
  custom *owner;
} follower;

static custom *custom_of(lun_host_view *host_view) { return LUN_CONTAINER(host_view, custom, host_view); }

// A call of one of the type's callbacks.
typedef struct view_call {
  custom *self;
  void (*plain)(lun_custom_view *view); // create, paint or destroy
  float size[2];
  const lun_view_event *event;
  bool stops_event;
} view_call;

static void run_plain(void *user) {
  view_call *call = user;
  call->plain(&call->self->shared);
}

static void run_measure(void *user) {
  view_call *call = user;
  call->self->type.measure(&call->self->shared, &call->size[LUN_X], &call->size[LUN_Y]);
}

static void run_event(void *user) {
  view_call *call = user;
  call->stops_event = call->self->type.event(&call->self->shared, call->event);
}

static void call_plain(custom *self, const char *what, void (*callback)(lun_custom_view *view)) {
  if (callback)
    lun_call_host(self->ui->mods->env, what, run_plain, &(view_call){.self = self, .plain = callback});
}

static float finite_size(float size) { return size >= 0 ? lun_min(size, (float)LUN_LARGEST_NUMBER) : 0; }

static float measure(lun_host_view *host_view, int axis, float across) {
  custom *self = custom_of(host_view);
  view_call call = {.self = self, .size = {-1, -1}};
  if (!isnan(across)) call.size[!axis] = across;
  if (self->type.measure) lun_call_host(self->ui->mods->env, "`measure` of a view type", run_measure, &call);
  return finite_size(call.size[axis]);
}

static lun_box share_box(custom *self) {
  lun_box box = lun_content_box(self->view);
  self->shared.width = lun_max(box.x1 - box.x0, 0);
  self->shared.height = lun_max(box.y1 - box.y0, 0);
  return box;
}

static void paint(lun_host_view *host_view, lun_painter *painter) {
  custom *self = custom_of(host_view);
  share_box(self);
  self->painter = painter;
  call_plain(self, "`paint` of a view type", self->type.paint);
  self->painter = NULL;
}

static void destroy(lun_host_view *host_view) {
  custom *self = custom_of(host_view);
  call_plain(self, "`destroy` of a view type", self->type.destroy);
  lun_export_memory_free(lun_instance_graph(self->ui->instance), &self->loan);
  lun_free(&lun_instance_env(self->ui->instance)->heap, self, sizeof *self);
}

static lun_color color_of(uint32_t rgba) { return lun_swap_bytes(rgba); }

void lun_paint_box(lun_custom_view *view, float x, float y, float width, float height, float radius,
                   uint32_t color) {
  const custom *self = (custom *)view;
  lun_painter *painter = self ? self->painter : NULL;
  if (!painter || !(width > 0 && height > 0) || !isfinite(x + y + width + height)) return;
  lun_box content = lun_content_box(self->view);
  lun_box box = {x, y, x + width, y + height};
  uint16_t corner = lun_subpixels(lun_min(finite_size(radius), lun_min(width, height) / 2) * painter->scale);
  lun_emit(painter,
           (lun_quad){.rect = lun_box_scaled(lun_box_moved(box, content.x0, content.y0), painter->scale),
                      .node = lun_content_node(self->view),
                      .shape = LUN_QUAD_BOX,
                      .color = color_of(color),
                      .radii = {corner, corner, corner, corner}});
}

void lun_paint_line(lun_custom_view *view, const float *points, size_t count, float thickness,
                    uint32_t color) {
  const custom *self = (custom *)view;
  if (!self || !points) return;
  for (size_t i = 0; i < 2 * count; i++)
    if (!isfinite(points[i])) return;
  if (self->painter)
    lun_draw_polyline(self->painter, self->view,
                      (lun_polyline){(const void *)points, count, finite_size(thickness), false},
                      color_of(color));
}

void lun_refresh_view(lun_custom_view *view) {
  if (!view) return;
  const custom *self = (custom *)view;
  if (self->type.measure) lun_relayout(lun_instance_tree(self->ui->instance), self->view, LUN_DIRTY_MEASURE);
  lun_mark_dirty(lun_instance_tree(self->ui->instance), self->view, LUN_DIRTY_PAINT);
}

bool lun_change_view(lun_custom_view *view, lun_data data, lun_error *error) {
  if (!LUN_GIVEN(view, error)) return false;
  const custom *self = (custom *)view;
  lun_ui *ui = self->ui;
  lun_value value;
  if (!lun_is_alive(self->view)) return LUN_FAIL(error, "the view has been destroyed");
  lun_ui_entry entry = lun_ui_enter(ui);
  bool ok = lun_data_import(lun_instance_graph(ui->instance), data, &value, error) &&
            lun_view_change(lun_instance_tree(ui->instance), self->view, value, error);
  lun_ui_leave(ui, entry);
  lun_release(lun_instance_graph(ui->instance), value);
  return ok;
}

static void follow(lun_graph *graph, lun_reaction *reaction) {
  custom *self = ((follower *)reaction)->owner;
  lun_export_memory loan = {0};
  lun_data data;
  lun_error error;
  lun_view_track(lun_instance_tree(self->ui->instance), self->view, LUN_P_value);
  lun_value value = lun_view_get_value(lun_instance_tree(self->ui->instance), self->view);
  bool ok = lun_data_export(graph, &loan, value, &data, &error);
  if (!ok) lun_report(graph->env, "%s: value: %s", self->view->package->id->text, error.message);
  lun_release(graph, value);
  lun_export_memory_free(graph, &self->loan);
  self->loan = loan;
  self->shared.value = ok ? data : lun_data_nil();
  lun_refresh_view(&self->shared);
}

static bool hear(lun_subscription *listener, const lun_value *arguments, int count, lun_value *result,
                 lun_error *error) {
  (void)count;
  (void)result;
  (void)error;
  lun_event *event = arguments[0].pointer;
  custom *self = custom_of(lun_resolve(lun_instance_tree(listener->ui->instance), event->current)->host_view);
  lun_box box = share_box(self);
  lun_point at =
      event->has_position ? lun_to_local(self->view, event->position) : (lun_point){box.x0, box.y0};
  lun_view_event told = {.x = at.x - box.x0,
                         .y = at.y - box.y0,
                         .dx = event->delta.x,
                         .dy = event->delta.y,
                         .button = event->button,
                         .buttons = event->buttons,
                         .key = event->key,
                         .modifiers = event->modifiers};
  while (events[told.type] != event->type) told.type++;
  view_call call = {.self = self, .event = &told};
  lun_call_host(self->ui->mods->env, "`event` of a view type", run_event, &call);
  event->stopped |= call.stops_event;
  return true;
}

static lun_view *create(const lun_host_view_type *host_view_type, const lun_view_request *order,
                        lun_error *error) {
  static const lun_host_view_class class = {measure, paint, destroy};
  static const lun_reaction_class following = {sizeof(follower), follow, NULL};
  const registered *type = (const registered *)host_view_type;
  lun_ui *ui = type->listener->ui;
  lun_tree *tree = lun_instance_tree(ui->instance);
  lun_view *view = lun_factory_create_box(lun_instance_factory(ui->instance), LUN_KIND_HOST_VIEW, order,
                                          (const char *[]){NULL}, NULL, error);
  lun_reaction *reaction = view ? lun_controller_create(tree, view, &following, error) : NULL;
  if (!reaction) return NULL;
  custom *self = lun_allocate(&tree->env->heap, sizeof *self);
  ((follower *)reaction)->owner = self;
  bool ok = self != NULL;
  for (int i = 0; ok && type->given.event && i < LUN_VIEW_EVENT_COUNT; i++)
    ok = lun_listen(tree, view, events[i], lun_wrap(LUN_OBJECT, type->listener), false);
  if (!ok) {
    lun_free(&tree->env->heap, self, sizeof *self);
    lun_view_destroy(tree, view);
    lun_out_of_memory(error);
    return NULL;
  }
  *self = (custom){.shared.user = type->given.user,
                   .host_view.class = &class,
                   .type = type->given,
                   .ui = ui,
                   .view = view};
  view->host_view = &self->host_view;
  lun_ui_entry entry = lun_ui_enter(ui);
  call_plain(self, "`create` of a view type", self->type.create);
  lun_ui_leave(ui, entry);
  if (!lun_is_alive(view)) {
    lun_error_set(error, "the view was destroyed while it was being made");
    return NULL;
  }
  return lun_controller_start(tree, view, reaction, error);
}

static void free_type(lun_graph *graph, lun_owned *owned) {
  lun_free(&graph->env->heap, LUN_CONTAINER(owned, registered, owned), sizeof(registered));
}

bool lun_register_view_type(lun_ui *ui, const char *name, const lun_view_type *given, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(name, error)) return false;
  if (!given) return LUN_FAIL(error, "%s: `type` is NULL", __func__);
  lun_factory *factory = lun_instance_factory(ui->instance);
  bool is_valid = *name && !strchr(name, ':');
  if (!is_valid || lun_is_core_type(name, &(lun_kind){0}) || lun_host_view_type_named(factory, name))
    return LUN_FAIL_AS(
        error, is_valid ? LUN_ERROR_EXISTS : LUN_ERROR_ARGUMENT,
        "cannot register the view type '%.200s': the name is empty, holds a colon, or is taken", name);
  lun_subscription *listener = lun_subscription_create(ui, name, hear, NULL, error);
  registered *type = listener ? lun_allocate(&lun_instance_env(ui->instance)->heap, sizeof *type) : NULL;
  if (!type) {
    lun_unsubscribe(listener);
    return lun_out_of_memory(error);
  }
  *type = (registered){
      .host_view_type = {.next = factory->host_view_types, .name = listener->name, .create = create},
      .given = *given,
      .listener = listener};
  lun_scope_adopt(&listener->scope, &type->owned, free_type);
  factory->host_view_types = &type->host_view_type;
  return true;
}
