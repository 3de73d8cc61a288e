#include "instance/stages.h"

#include "animation/sprites.h"
#include "input/focus.h"
#include "input/following.h"
#include "input/state.h"
#include "label/edit.h"
#include "label/text_style.h"
#include "layout/child_index.h"
#include "style/cascade.h"
#include "style/theme.h"
#include "template/registry.h"
#include "text/fonts.h"
#include "view/host_view.h"

static void release_host_view(lun_tree *tree, lun_view *view) {
  (void)tree;
  if (view->host_view) view->host_view->class->destroy(view->host_view);
}

#define LABEL_CLASS(type)                                                                                    \
  {                                                                                                          \
    .size = sizeof(type), .release = lun_label_free, .forget = lun_label_forget,                             \
    .restyle = lun_label_restyle, .changed = lun_label_changed                                               \
  }

// A kind that is not listed has no content.
static const lun_content_class content_classes[LUN_KIND_COUNT] = {
    [LUN_KIND_TEXT] = LABEL_CLASS(lun_label),
    [LUN_KIND_SPAN] = LABEL_CLASS(lun_label),
    [LUN_KIND_EDIT] = LABEL_CLASS(lun_edit),
    [LUN_KIND_SCROLL] = {.size = LUN_SCROLL_INPUT_END},
    [LUN_KIND_HOST_VIEW] = {.release = release_host_view},
};

static void created(void *user, const lun_view *view) {
  lun_instance *instance = user;
  lun_probe_note_creation(&instance->probe, view);
}

static void relocated(void *user, lun_view *view, bool appears) {
  lun_instance *instance = user;
  lun_layout_relocated(view);
  if (!appears) return;
  lun_input_appeared(&instance->dispatcher.shared, view);
  lun_animator_appeared(&instance->animator, view);
}

static void unmounting(void *user, lun_view *subtree) {
  lun_instance *instance = user;
  lun_unpaint(&instance->painter, subtree);
}

static void losing_focus(void *user, const lun_view *subtree) {
  lun_instance *instance = user;
  lun_focus_leave(&instance->dispatcher.shared, subtree);
}

static void moving_focus(void *user, const lun_view *row) {
  lun_instance *instance = user;
  lun_following_start(&instance->dispatcher.shared, row);
}

static void freeing_extra(void *user, lun_view *view) {
  lun_instance *instance = user;
  assert(!lun_animation_extra_of(view)->animations); // they ended with its scope
  lun_child_index_free(&instance->env.heap, view);
  lun_paint_refund(view);
  LUN_ARRAY_FREE(&instance->env.heap, lun_paint_extra_of(view)->inner_nodes);
}

static void sprite_changed(void *user, lun_view *view) {
  lun_instance *instance = user;
  lun_sprites_start(&instance->animator, view);
}

static void scroll_set(void *user, lun_view *view, int axis) {
  lun_instance *instance = user;
  lun_following_yield(&instance->dispatcher.shared, view);
  lun_scroll_input_of(view)->velocity[axis] = 0;
}

static void declaring(void *user, lun_view *view, lun_property property) {
  lun_instance *instance = user;
  lun_animator_declaring(&instance->animator, view, property);
}

static void restyling(void *user, lun_view *view, const lun_props *props, lun_property_set changed) {
  lun_instance *instance = user;
  lun_animator_restyling(&instance->animator, view, props, changed);
}

static double play_exit(void *user, lun_view *view, bool then_destroy) {
  lun_instance *instance = user;
  return lun_animator_play_exit(&instance->animator, view, then_destroy);
}

bool lun_stages_open(lun_instance *instance) {
  lun_graph *graph = &instance->graph;
  lun_tree *tree = &instance->tree;
  tree->fonts = &instance->fonts;
  tree->library = &instance->library;
  tree->content_classes = content_classes;
  // Each size ends with the state of the last stage that keeps any there.
  tree->slot_size = (LUN_PAINT_STATE_END + alignof(lun_view) - 1) / alignof(lun_view) * alignof(lun_view);
  tree->extra_size = LUN_ANIMATION_EXTRA_END;
  tree->styles.graph = graph;
  tree->observer = (lun_tree_observer){.created = created,
                                       .relocated = relocated,
                                       .unmounting = unmounting,
                                       .losing_focus = losing_focus,
                                       .moving_focus = moving_focus,
                                       .freeing_extra = freeing_extra,
                                       .sprite_changed = sprite_changed,
                                       .scroll_set = scroll_set,
                                       .declaring = declaring,
                                       .restyling = restyling,
                                       .play_exit = play_exit,
                                       .user = instance};
  instance->layout.tree = tree;
  instance->timers = (lun_timers){.graph = graph, .game_speed = 1};
  instance->animator =
      (lun_animator){.tree = tree, .painter = &instance->painter, .timers = &instance->timers};
  instance->factory = (lun_factory){
      .tree = tree, .layout = &instance->layout, .locale = &instance->locale, .store = instance->store};
  if (!instance->store) return false;
  if (!lun_fonts_init(&instance->fonts, tree->env)) return false;
  if (!lun_cascade_init(&tree->styles)) return false;
  if (!lun_theme_add_default(&tree->styles, NULL)) return false;
  if (!lun_painter_init(&instance->painter, tree)) return false;
  if (!lun_tree_open(tree)) return false;
  return lun_text_styles_open(tree);
}

void lun_stages_free(lun_instance *instance) {
  lun_tree *tree = &instance->tree;
  lun_animator_free(&instance->animator);
  lun_timers_free(&instance->timers);
  lun_registry_free(&instance->factory);
  lun_theme_drop_layer(&tree->styles, NULL);
  lun_styles_free(&tree->styles);
  lun_painter_free(&instance->painter);
  lun_layout_free(&instance->layout);
}
