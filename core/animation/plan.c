#include "animation/plan.h"

#include "access/access.h"
#include "base/suggest.h"
#include "reactive/cell.h"
#include "style/foreign_names.h"

typedef struct planner {
  lun_tree *tree;
  lun_graph *graph;
  lun_plan_subject subject;
  lun_plan *plan;
  float time;
} planner;

typedef enum role { TO, BY, FROM } role;

static const char *const option_names[] = {"to",       "by",     "from",   "keyframes", "at",
                                           "on_start", "on_end", "loops",  "alternate", "clock",
                                           "duration", "delay",  "easing", "spring",    NULL};

void lun_segment_release(lun_graph *graph, const lun_segment *segment) {
  lun_release(graph, segment->value);
  lun_string_release(graph->env, segment->from.shape);
  lun_string_release(graph->env, segment->to.shape);
}

void lun_plan_free(lun_graph *graph, lun_plan *plan) {
  for (uint32_t i = 0; i < plan->segments.count; i++) lun_segment_release(graph, &plan->segments.items[i]);
  for (uint32_t i = 0; i < plan->callbacks.count; i++) lun_release(graph, plan->callbacks.items[i].function);
  LUN_ARRAY_FREE(&graph->env->heap, plan->segments);
  LUN_ARRAY_FREE(&graph->env->heap, plan->callbacks);
  lun_assign(graph, &plan->on_end, LUN_NIL_VALUE);
}

static bool can_animate(const lun_view *view, lun_property property, lun_error *error) {
  if (property == LUN_P_stagger)
    return LUN_FAIL(error, "it is no part of an animation, but a property of the view whose children enter");
  if (!lun_can_blend(property) && property != LUN_P_scroll_x && property != LUN_P_scroll_y)
    return LUN_FAIL(error, "it is neither a number nor a colour");
  return lun_property_applies(view->kind, property, error);
}

static bool find_property(const planner *job, const lun_string *name, lun_property *property,
                          lun_error *error) {
  const lun_view *view = job->subject.view;
  *property = LUN_STATE_CHANNEL;
  if (!view && lun_string_is(name, "value")) return true;
  if (view && lun_property_find(name->text, property, NULL))
    return can_animate(view, *property, error) || LUN_FAIL_IN(error, "%s: ", name->text);
  lun_suggestion suggestion = lun_suggest(name->text);
  for (const char *const *option = option_names; *option; option++)
    lun_suggest_consider(&suggestion, *option);
  if (view)
    lun_suggest_properties(&suggestion);
  else
    lun_suggest_consider(&suggestion, "value");
  return lun_suggest_fail(&suggestion, "property", error);
}

static bool present_goal(const planner *job, lun_property property, lun_goal *goal, lun_error *error) {
  const lun_view *view = job->subject.view;
  lun_value value;
  if (!view)
    return lun_cell_get(job->graph, job->subject.state, &value, error) &&
           lun_goal_parse(job->tree, job->subject.view, property, value, goal, error);
  *goal = lun_goal_of(job->tree, view, view->props, property);
  // A side that is "auto" starts from what it measures.
  bool is_side = property == LUN_P_width || property == LUN_P_height;
  if (!goal->is_blendable && !goal->is_color)
    goal->pose.blend = (lun_blend){{is_side ? view->size[property == LUN_P_height] : 0}};
  return true;
}

// The property's segment in this step, whose segments start at index `step`. A new one starts from the value
// that the property's last one ended on.
static lun_segment *segment_for(planner *job, lun_property property, const lun_timing *timing, uint32_t step,
                                lun_error *error) {
  lun_plan *plan = job->plan;
  uint32_t at = plan->segments.count;
  while (at && plan->segments.items[at - 1].property != property) at--;
  if (at > step) return &plan->segments.items[at - 1];
  lun_goal goal = {.is_blendable = true};
  if (at)
    goal = (lun_goal){.pose = plan->segments.items[at - 1].to,
                      .is_color = plan->segments.items[at - 1].is_color,
                      .is_blendable = true};
  else if (!present_goal(job, property, &goal, error))
    return NULL;
  lun_segment segment = {.start = job->time,
                         .duration = timing->duration,
                         .easing = timing->easing,
                         .from = goal.pose,
                         .to = goal.pose,
                         .property = (uint16_t)property,
                         .is_color = goal.is_color};
  if (!LUN_PUSH(&job->graph->env->heap, plan->segments, segment)) {
    lun_out_of_memory(error);
    return NULL;
  }
  lun_string_retain(segment.from.shape);
  lun_string_retain(segment.to.shape);
  return &plan->segments.items[plan->segments.count - 1];
}

// Makes a goal that says how far to go into one that says where.
static void add_start(const planner *job, lun_segment *segment, bool is_step, lun_blend *goal) {
  lun_property property = segment->property;
  int type = property == LUN_STATE_CHANNEL ? LUN_TYPE_NUMBER : lun_properties[property].type;
  for (int i = 1; is_step && type > LUN_TYPE_LENGTH && i < 4; i++) goal->numbers[i] = goal->numbers[0];
  // A negative radius is a percentage, so a step is taken in units and stops at 0.
  bool steps_corners = is_step && type == LUN_TYPE_CORNERS;
  if (steps_corners) lun_match_corners(job->subject.view, &segment->from.blend, &(lun_blend){{1, 1, 1, 1}});
  if (!is_step && type == LUN_TYPE_CORNERS) lun_match_corners(job->subject.view, &segment->from.blend, goal);
  for (int i = 0; i < 4; i++) {
    goal->numbers[i] += segment->from.blend.numbers[i];
    if (steps_corners) goal->numbers[i] = lun_max(goal->numbers[i], 0);
  }
}

static bool add_change(planner *job, lun_segment *segment, role as, lun_value value, lun_error *error) {
  lun_goal goal = {0};
  // A step down is negative, even where the property cannot be.
  bool is_step = as == BY && lun_is_number(value) && !segment->is_color &&
                 segment->property != LUN_P_shadow && segment->property != LUN_P_d;
  if (!lun_goal_parse(job->tree, job->subject.view, is_step ? LUN_P_rotate : segment->property, value, &goal,
                      error))
    return false;
  lun_pose *end = as == FROM ? &segment->from : &segment->to;
  lun_string_release(job->graph->env, end->shape);
  end->shape = goal.pose.shape;
  if (goal.is_color != segment->is_color)
    return lun_expected(segment->is_color ? "a colour" : "a number", value, error);
  if (as == BY && lun_is_morphing(segment))
    return LUN_FAIL(error, "`by` cannot add to a gradient or a shadow, nor to a path");
  if (as == BY) add_start(job, segment, is_step, &goal.pose.blend);
  end->blend = goal.pose.blend;
  if (segment->property == LUN_P_radius)
    lun_match_corners(job->subject.view, &segment->from.blend, &segment->to.blend);
  if (as == TO) lun_assign(job->graph, &segment->value, value);
  if (as != FROM) segment->is_whole = value.type == LUN_INTEGER;
  return true;
}

static bool add_changes(planner *job, lun_value changes, role as, bool has_options, const lun_timing *timing,
                        uint32_t step, lun_error *error) {
  lun_value key, value;
  if (changes.type == LUN_NIL) return true;
  if (changes.type != LUN_TABLE) return lun_expected("a table of properties", changes, error);
  for (uint64_t cursor = 0; lun_table_next(job->graph, changes.table, &cursor, &key, &value);) {
    lun_property property;
    if (key.type != LUN_STRING ||
        (has_options && lun_choose(key.string->text, option_names, "key", NULL) >= 0))
      continue;
    if (!find_property(job, key.string, &property, error)) return false;
    lun_segment *segment = segment_for(job, property, timing, step, error);
    if (!segment || !add_change(job, segment, as, value, error))
      return LUN_FAIL_IN(error, "%s: ", key.string->text);
  }
  return true;
}

static bool check_callback(lun_value function, const char *name, lun_error *error) {
  return function.type == LUN_NIL || lun_is_callable(function) ||
         lun_expected("a function", function, error) || LUN_FAIL_IN(error, "%s: ", name);
}

static bool add_callback(planner *job, lun_table *step, const char *name, lun_error *error) {
  lun_timed_callback callback = {job->time, lun_table_field(job->graph, step, name)};
  if (callback.function.type == LUN_NIL) return true;
  if (!check_callback(callback.function, name, error)) return false;
  if (!LUN_PUSH(&job->graph->env->heap, job->plan->callbacks, callback)) return lun_out_of_memory(error);
  lun_retain(callback.function);
  return true;
}

// They are spread evenly, unless one says where it is `at`, from 0 to 1.
static bool add_keyframes(planner *job, lun_value frames, const lun_timing *whole, lun_error *error) {
  uint32_t count = frames.type == LUN_TABLE ? frames.table->length : 0;
  if (!count) return lun_expected("a list of tables of properties", frames, error);
  float start = job->time;
  float passed = 0;
  for (uint32_t i = 0; i < count; i++) {
    lun_value frame = frames.table->list.items[i].value;
    lun_value given =
        frame.type == LUN_TABLE ? lun_table_field(job->graph, frame.table, "at") : LUN_NIL_VALUE;
    float at = count > 1 ? (float)i / (float)(count - 1) : 1;
    lun_timing timing = *whole;
    if (frame.type != LUN_TABLE) return lun_expected("a table of properties", frame, error);
    if ((given.type != LUN_NIL && !lun_parse_number(given, &at, error)) ||
        !lun_timing_parse(job->graph, frame.table, &timing, error))
      return false;
    at = lun_clamp(at, passed, 1);
    timing.duration = (at - passed) * whole->duration;
    if (!add_changes(job, frame, TO, true, &timing, job->plan->segments.count, error)) return false;
    passed = at;
    job->time = start + passed * whole->duration;
  }
  job->time = start;
  return true;
}

static bool add_step(planner *job, lun_value step, lun_timing timing, int depth, lun_error *error) {
  lun_graph *graph = job->graph;
  if (step.type != LUN_TABLE || depth > LUN_MAX_STYLE_DEPTH)
    return lun_expected("a table such as { opacity = 0, duration = 1 }", step, error);
  lun_table *table = step.table;
  timing.delay = 0;
  if (!lun_timing_parse(graph, table, &timing, error)) return false;
  if (depth)
    job->time += timing.delay;
  else
    job->plan->delay += timing.delay;
  uint32_t first = job->plan->segments.count;
  lun_value frames = lun_table_field(graph, table, "keyframes");
  if (!add_callback(job, table, "on_start", error)) return false;
  if (!add_changes(job, lun_table_field(graph, table, "from"), FROM, false, &timing, first, error))
    return false;
  if (!add_changes(job, step, job->subject.is_entrance ? FROM : TO, true, &timing, first, error))
    return false;
  if (!add_changes(job, lun_table_field(graph, table, "to"), TO, false, &timing, first, error)) return false;
  if (!add_changes(job, lun_table_field(graph, table, "by"), BY, false, &timing, first, error)) return false;
  if (frames.type != LUN_NIL && !add_keyframes(job, frames, &timing, error))
    return LUN_FAIL_IN(error, "keyframes: ");
  // A step that only holds other steps takes their time alone. One that holds nothing is a pause.
  if (!table->length || job->plan->segments.count > first) job->time += timing.duration;
  for (uint32_t i = 0; i < table->length; i++)
    if (!add_step(job, table->list.items[i].value, timing, depth + 1, error))
      return LUN_FAIL_IN(error, "step %u: ", i + 1);
  return !depth || add_callback(job, table, "on_end", error);
}

static bool read_playback(planner *job, lun_table *table, lun_error *error) {
  lun_plan *plan = job->plan;
  lun_value loops = lun_table_field(job->graph, table, "loops");
  lun_value clock = lun_table_field(job->graph, table, "clock");
  plan->on_end = lun_retain(lun_table_field(job->graph, table, "on_end"));
  plan->alternates = lun_is_truthy(lun_table_field(job->graph, table, "alternate"));
  plan->loops = lun_is_number(loops) ? lun_to_number(loops) : 0;
  if (loops.type == LUN_NIL) plan->loops = 1;
  if (!(plan->loops >= 1) || plan->loops != floor(plan->loops))
    return lun_expected("a count from 1, or math.huge", loops, error) || LUN_FAIL_IN(error, "loops: ");
  int index = LUN_REAL_TIME;
  if (clock.type != LUN_NIL)
    index = lun_choose(clock.type == LUN_STRING ? clock.string->text : "", lun_clock_names, "clock", error);
  plan->clock = index == LUN_GAME_TIME ? LUN_GAME_TIME : LUN_REAL_TIME;
  return index >= 0 && check_callback(plan->on_end, "on_end", error);
}

bool lun_plan_parse(lun_tree *tree, lun_plan_subject subject, lun_value description, lun_plan *plan,
                    lun_error *error) {
  planner job = {.tree = tree, .graph = tree->graph, .subject = subject, .plan = plan};
  *plan = (lun_plan){.returns = subject.is_entrance};
  lun_context outer = lun_enter(job.graph, job.graph->context.scope);
  bool ok = add_step(&job, description, lun_default_timing, 0, error) &&
            read_playback(&job, description.table, error);
  lun_leave(job.graph, outer);
  plan->length = job.time;
  // An insertion sort by property, which keeps the segments of each in the order of time.
  lun_segment *segments = plan->segments.items;
  for (uint32_t i = 1; i < plan->segments.count; i++) {
    lun_segment moved = segments[i];
    uint32_t at = i;
    for (; at && segments[at - 1].property > moved.property; at--) segments[at] = segments[at - 1];
    segments[at] = moved;
  }
  return ok;
}
