#include "animation/animation.h"

#include "access/access.h"
#include "animation/morph.h"
#include "layout/bounds.h"
#include "reactive/cell.h"
#include "view/dirty.h"
#include "view/restyle.h"

static lun_tree *tree_of(const lun_animation *self) { return self->animator->tree; }
static double elapsed(const lun_animation *self) {
  return self->animator->timers->now[self->plan.clock] - self->started;
}

// The seconds into its loop; negative during its delay.
static float loop_time(const lun_plan *plan, double time) {
  if (time < 0) return -1;
  if (time >= lun_plan_seconds(plan)) return plan->alternates && fmod(plan->loops, 2) == 0 ? 0 : plan->length;
  return plan->length * lun_loop_share(fmin(time / plan->length, 1e15), plan->alternates);
}

// A channel is the segments of one property, which follow each other in the plan. It goes by the index of the
// first, and this gives the index after its last.
static uint32_t channel_end(const lun_plan *plan, uint32_t channel) {
  const lun_segment *segments = plan->segments.items;
  uint32_t end = channel + 1;
  while (end < plan->segments.count && segments[end].property == segments[channel].property) end++;
  return end;
}

// The count of segments if the plan does not change the property.
static uint32_t find_channel(const lun_plan *plan, lun_property property) {
  uint32_t channel = 0;
  while (channel < plan->segments.count && plan->segments.items[channel].property != property) channel++;
  return channel;
}

// A channel's value at some time.
typedef struct sample {
  lun_blend blend;
  lun_value given; // borrowed: the goal as the script gave it, if it has just that value; or else nil
  const lun_segment *segment;
  float share; // of the way through that
} sample;

static sample sample_at(const lun_animation *self, uint32_t channel, double time) {
  const lun_plan *plan = &self->plan;
  assert(channel < plan->segments.count);
  const lun_segment *segment = &plan->segments.items[channel];
  if (tree_of(self)->reduces_motion && lun_is_motion(segment->property))
    time = isinf(plan->loops) ? 0 : INFINITY;
  float within = loop_time(plan, time);
  const lun_segment *end = plan->segments.items + channel_end(plan, channel);
  while (segment + 1 < end && segment[1].start <= within) segment++;
  bool is_past = within >= segment->start + segment->duration || (within >= plan->length && within >= 0);
  if (is_past)
    return (sample){.blend = segment->to.blend, .given = segment->value, .segment = segment, .share = 1};
  float share = 0;
  if (segment->duration > 0)
    share = lun_curves_ease(&self->animator->curves, &segment->easing,
                            (within - segment->start) / segment->duration);
  sample between = {.given = LUN_NIL_VALUE, .segment = segment, .share = share};
  const float *from = segment->from.blend.numbers;
  const float *to = segment->to.blend.numbers;
  for (int i = 0; i < 4; i++) between.blend.numbers[i] = from[i] + (to[i] - from[i]) * share;
  // A radius that overshoots 0 would turn from units into a percentage, or back.
  for (int i = 0; segment->property == LUN_P_radius && i < 4; i++)
    if (between.blend.numbers[i] * (from[i] + to[i]) < 0) between.blend.numbers[i] = 0;
  return between;
}

// The caller releases it.
static lun_declaration declaration_of(const lun_animation *self, sample now) {
  const lun_segment *segment = now.segment;
  lun_property property = segment->property;
  lun_datum datum = lun_is_morphing(segment)
                        ? lun_morph(tree_of(self)->env, property, segment->from, segment->to, now.share)
                        : lun_blend_datum(property, now.blend);
  return (lun_declaration){.property = property, .form = LUN_FORM_DATUM, .datum = datum};
}

static void show_morph(lun_animation *self, sample now) {
  lun_declaration shown = declaration_of(self, now);
  if (shown.datum.string) lun_view_override(tree_of(self), self->view, shown.property, shown.datum);
  lun_declaration_release(&tree_of(self)->styles, shown);
}

static bool holds_integer(lun_graph *graph, lun_cell *state) {
  lun_value value;
  return lun_cell_get(graph, state, &value, NULL) && value.type == LUN_INTEGER;
}

static void show_state(lun_animation *self, const lun_segment *first, sample now) {
  lun_tree *tree = tree_of(self);
  lun_value value = now.given.type != LUN_NIL ? lun_retain(now.given)
                                              : lun_blend_value(tree->env, now.blend, first->is_color);
  // A state that goes from one integer to another, as a count does, holds integers in between.
  if (value.type == LUN_NUMBER && first->is_whole && holds_integer(tree->graph, self->state.cell))
    value = lun_integer(llround(value.number));
  lun_error error;
  if (!lun_cell_set(tree->graph, self->state.cell, value, &error)) {
    lun_report(tree->env, "ui.animate: %s", error.message);
    self->plan.loops = 0; // which ends it
  }
  lun_release(tree->graph, value);
}

static void show(lun_animation *self, double time) {
  const lun_plan *plan = &self->plan;
  for (uint32_t channel = 0; channel < plan->segments.count; channel = channel_end(plan, channel)) {
    const lun_segment *first = &plan->segments.items[channel];
    lun_property property = first->property;
    sample now = sample_at(self, channel, time);
    if (!self->view)
      show_state(self, first, now);
    else if (lun_is_morphing(now.segment))
      show_morph(self, now);
    else if (lun_is_style(property))
      lun_view_override(tree_of(self), self->view, property, lun_blend_datum(property, now.blend));
    else
      lun_view_scroll_to(tree_of(self), self->view, property == LUN_P_scroll_y, now.blend.numbers[0]);
  }
}

void lun_animation_end_override(lun_tree *tree, lun_view *view, lun_property property) {
  lun_view_end_override(tree, view, property);
  lun_bounds_override_ended(tree, view);
}

// The value that the channel has reached. The caller releases it.
static bool declare_last(const lun_animation *self, uint32_t channel, lun_declaration *declaration) {
  sample last = sample_at(self, channel, self->has_arrived ? INFINITY : elapsed(self));
  if (last.given.type != LUN_NIL)
    return lun_declare(&tree_of(self)->styles, self->view->props->owner->theme, last.segment->property,
                       last.given, declaration, NULL);
  *declaration = declaration_of(self, last);
  return true;
}

// Makes the values that it has reached the view's own.
static void commit(lun_animation *self) {
  lun_tree *tree = tree_of(self);
  const lun_plan *plan = &self->plan;
  lun_declaration declarations[LUN_PROPERTY_COUNT];
  uint32_t count = 0;
  for (uint32_t channel = 0; channel < plan->segments.count; channel = channel_end(plan, channel))
    if (lun_is_style(plan->segments.items[channel].property))
      count += declare_last(self, channel, &declarations[count]);
  if (count) lun_view_declare_all(tree, self->view, declarations, count);
  while (count) lun_declaration_release(&tree->styles, declarations[--count]);
}

static void leave_view(lun_animation *self) {
  lun_animation **link = &lun_animation_extra_of(self->view)->animations;
  while (*link != self) {
    assert(*link);
    link = &(*link)->next;
  }
  *link = self->next;
  const lun_plan *plan = &self->plan;
  if (!plan->returns && lun_is_alive(self->view)) commit(self);
  for (uint32_t channel = 0; channel < plan->segments.count; channel = channel_end(plan, channel)) {
    lun_property property = plan->segments.items[channel].property;
    if (lun_is_style(property)) lun_animation_end_override(tree_of(self), self->view, property);
  }
}

static lun_runner *runner_of(const lun_animation *self) {
  lun_runner *runner = &self->animator->runners.items[self->place];
  assert(runner->animation == self);
  return runner;
}

static void stop(lun_ticket *ticket) {
  lun_animation *self = (lun_animation *)ticket;
  *runner_of(self) = (lun_runner){0};
  self->animator->gap_count++;
  if (self->view) leave_view(self);
  if (self->by_state.hash) lun_hash_set_remove(&self->animator->of_states, &self->by_state);
  lun_plan_free(ticket->graph, &self->plan);
  lun_release(ticket->graph, self->state);
}

bool lun_animation_changes(const lun_animation *self, lun_property property) {
  return find_channel(&self->plan, property) < self->plan.segments.count;
}

void lun_animation_give_up(lun_animation *self, lun_property property) {
  lun_plan *plan = &self->plan;
  uint32_t remaining = 0;
  for (uint32_t i = 0; i < plan->segments.count; i++) {
    if (plan->segments.items[i].property == property)
      lun_segment_release(self->ticket.graph, &plan->segments.items[i]);
    else
      plan->segments.items[remaining++] = plan->segments.items[i];
  }
  if (remaining == plan->segments.count) return;
  plan->segments.count = remaining;
  runner_of(self)->glides_until = 0;
  if (!remaining && !self->destroys_view) lun_ticket_complete(&self->ticket);
}

// A spring starts at the speed that the older animation gave the value.
static void take_speed(const lun_animation *old, lun_segment *segment) {
  static const double MOMENT = 1e-3; // seconds
  float distance = segment->to.blend.numbers[0] - segment->from.blend.numbers[0];
  uint32_t channel = find_channel(&old->plan, segment->property);
  if (segment->easing.kind != LUN_EASING_SPRING || channel == old->plan.segments.count ||
      fabsf(distance) < 1e-3F)
    return;
  float now = sample_at(old, channel, elapsed(old)).blend.numbers[0];
  float before = sample_at(old, channel, elapsed(old) - MOMENT).blend.numbers[0];
  segment->easing.numbers[3] = lun_clamp((now - before) / (float)MOMENT / distance, -1000, 1000);
}

// Never 0, so that a link with no hash is known not to be in the set.
static uint32_t hash_of(lun_value state) { return (uint32_t)lun_mix(0, (uintptr_t)state.cell) | 1U << 31; }

static lun_animation *animation_of_state(const lun_animator *animator, lun_value state) {
  uint32_t hash = hash_of(state);
  LUN_EACH_MATCH (link, &animator->of_states, hash)
    if (LUN_CONTAINER(link, lun_animation, by_state)->state.cell == state.cell)
      return LUN_CONTAINER(link, lun_animation, by_state);
  return NULL;
}

static void take_over_property(lun_animation *self, lun_segment *first) {
  lun_animation *old = self->next;
  while (old) {
    lun_animation *next = old->next; // since giving up may end it
    take_speed(old, first);
    lun_animation_give_up(old, first->property);
    old = next;
  }
}

static void take_over_state(lun_animation *self, lun_segment *first) {
  lun_animator *animator = self->animator;
  lun_animation *old = animation_of_state(animator, self->state);
  while (old) {
    take_speed(old, first);
    lun_ticket_cancel(&old->ticket);
    old = animation_of_state(animator, self->state);
  }
  lun_hash_set_add(&animator->tree->env->heap, &animator->of_states, &self->by_state, hash_of(self->state));
}

// With room for its runner. NULL when out of memory.
static lun_animation *allocate(lun_animator *animator, lun_view *view, lun_scope *owner) {
  lun_tree *tree = animator->tree;
  if (!LUN_RESERVE(&tree->env->heap, animator->runners, animator->runners.count + 1)) return NULL;
  if (view && !lun_view_extra(tree, view)) return NULL;
  return lun_ticket_create(tree->graph, view ? &view->extra->scope : owner, sizeof(lun_animation),
                           LUN_NIL_VALUE, stop);
}

lun_animation *lun_animation_start(lun_animator *animator, lun_plan_subject subject, lun_plan *plan,
                                   lun_scope *owner) {
  assert(!subject.view != !subject.state);
  lun_view *view = subject.view;
  lun_animation *self = allocate(animator, view, owner);
  if (!self) {
    lun_plan_free(animator->tree->graph, plan);
    return NULL;
  }
  self->animator = animator;
  self->view = view;
  self->state = lun_retain(lun_wrap(LUN_CELL, subject.state));
  self->plan = *plan;
  self->started = animator->timers->now[plan->clock] + plan->delay;
  self->place = animator->runners.count++;
  animator->runners.items[self->place] = (lun_runner){.animation = self,
                                                      .view = view,
                                                      .started = self->started,
                                                      .clock = (uint8_t)plan->clock,
                                                      .alternates = plan->alternates};
  if (view) {
    self->next = lun_animation_extra_of(view)->animations;
    lun_animation_extra_of(view)->animations = self;
  }
  for (uint32_t channel = 0; channel < plan->segments.count; channel = channel_end(plan, channel)) {
    if (view)
      take_over_property(self, &plan->segments.items[channel]);
    else
      take_over_state(self, &plan->segments.items[channel]);
  }
  show(self, -plan->delay);
  lun_runner_try_to_glide(runner_of(self));
  return self;
}

// Callbacks are given the view, or nil.
static void call_back(lun_animation *self, lun_value function) {
  lun_value view = LUN_NIL_VALUE;
  if (self->view) view = (lun_value){.type = LUN_VIEW, .handle = lun_handle_of(self->view)};
  lun_ticket_call(&self->ticket, function, &view, 1);
}

static void call_those_due(lun_animation *self, double time) {
  while (!self->ticket.is_over && self->next_callback < self->plan.callbacks.count) {
    lun_timed_callback next = self->plan.callbacks.items[self->next_callback];
    if (next.time > time + 1e-6) return;
    self->next_callback++;
    call_back(self, next.function);
  }
}

static void arrive(lun_animation *self) {
  lun_value on_end = lun_retain(self->plan.on_end); // ending it frees the plan
  self->has_arrived = true;
  lun_ticket_end(&self->ticket);
  call_back(self, on_end);
  lun_release(self->ticket.graph, on_end);
  lun_ticket_complete(&self->ticket);
  if (self->destroys_view && lun_is_alive(self->view)) lun_view_destroy(tree_of(self), self->view);
}

static void advance(lun_animation *self, double time) {
  lun_graph *graph = self->ticket.graph;
  lun_value held = lun_retain(lun_ticket_value(&self->ticket)); // a callback may cancel it
  // Frame times that add up to its length must reach its end, in spite of rounding.
  bool is_over = time >= lun_plan_seconds(&self->plan) * (1 - 1e-7) - 1e-9 && time >= 0;
  if (is_over) time = INFINITY;
  show(self, time);
  call_those_due(self, time);
  if (is_over && !self->ticket.is_over) arrive(self);
  lun_release(graph, held);
}

void lun_animation_step(lun_animation *self) { advance(self, elapsed(self)); }

bool lun_animation_finish(lun_ticket *ticket) {
  if (ticket->stop != stop) return false;
  lun_animation *self = (lun_animation *)ticket;
  if (ticket->is_over) return true;
  if (isinf(self->plan.loops)) self->plan.loops = 1;
  advance(self, INFINITY);
  return true;
}
