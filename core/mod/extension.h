// One mod's edits to another's menus and overlays. They are made in a fixed order: by the depth of their
// mods' dependencies, then by those mods' ids, then as they were registered.
#pragma once

#include "menu/stack.h"
#include "mod/data_edits.h"
#include "mod/item_mirror.h"
#include "mod/view_edits.h"

// One extension, as it has been applied to one target. Its ticket owns what the extension made.
typedef struct lun_patch {
  lun_ticket ticket;
  struct lun_extension *extension;
  struct lun_extendable *target;
  lun_view_edits views;
  lun_data_edits data;
  lun_item_mirror items; // if the target is protected from its author
  bool is_refused;       // it got in the player's way, and stays empty
} lun_patch;

// An open menu, or an overlay that has a name. It ends with its layer.
typedef struct lun_extendable {
  lun_ticket ticket;
  struct lun_extensions *all;
  lun_package *package;
  lun_string *name;
  lun_handle layer, root;
  lun_value self; // nil for an overlay
  lun_value state;
  LUN_ARRAY(lun_patch *) patches;
  lun_handle undone_views;   // a hidden parent of the views of undone patches, until those that take their
                             // place have been made
  uint32_t own_obstructions; // as lun_count_obstructions counts them without any restricted mod's patch
  bool is_stale;             // its patches may not be those of the registered extensions
  bool is_busy;              // it is being brought up to date
} lun_extendable;

typedef struct lun_extensions {
  lun_shared_input *input;
  bool is_held;                                 // while a mod loads, open menus stay as they are
  LUN_ARRAY(struct lun_extension *) registered; // in their order
  LUN_ARRAY(lun_extendable *) targets;
  lun_patch *running;
  uint32_t patch_count;      // of all targets
  bool has_restricted_patch; // or has had one, so that a restricted mod may hold the game's views
} lun_extensions;

// `name` is "mod:menu". Menus that are open get it at once, or when the load that is under way commits.
lun_ticket *lun_extend(lun_extensions *all, lun_scope *owner, lun_package *package, lun_string *name,
                       lun_value function, lun_error *error);
// The menus' build hook: applies the extensions to what has just been built.
bool lun_extendable_open(void *extensions, const lun_named_layer *built);
// NULL if the layer is no target.
lun_extendable *lun_extendable_at(const lun_extensions *all, lun_handle layer);
// After mods have come or gone.
void lun_extensions_settle(lun_extensions *all);
// A reloaded menu shares its state with the old one, and is extended afresh. This takes the old menu's
// patches out of the shared tables, which are those that the journal has copies of. `target` may be NULL.
void lun_extendable_undo_shared(const lun_extendable *target, const lun_journal *shared);
void lun_extensions_free(lun_extensions *all);

// Undoes the patch, but leaves it in its place so that it is not made again.
void lun_patch_empty(lun_patch *patch);
// Empties the patch for good, and reports what its author may not do.
void lun_patch_refuse(lun_patch *patch, const char *deed);
// Makes the target's patches afresh, from this position on.
void lun_extendable_remake(lun_extendable *target, uint32_t first);
// Passes on the items that restricted mods have added to protected menus, or taken back, since the last call.
void lun_extensions_sync_items(lun_extensions *all);

// The mod's newest patch to the menu that holds the view, or NULL.
lun_patch *lun_patch_around(const lun_extensions *all, const lun_string *mod, lun_view *view);
