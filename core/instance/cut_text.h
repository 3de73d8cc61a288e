// Whether the player can read all of a text, which `lunette check` asks in each language.
#pragma once

#include "view/tree.h"

typedef enum lun_text_cut {
  LUN_TEXT_WHOLE,
  LUN_TEXT_CLIPPED,  // by its own box or `max_lines`, with nothing to show that there is more
  LUN_TEXT_ELLIPSIS, // ends its only line
  LUN_TEXT_EXCERPT,  // several lines are shown, and not the rest
  LUN_TEXT_HIDDEN,   // in part, by a view around it or by the edge of the screen
  LUN_TEXT_SPILLS,   // out of its own box, or of one around it
  LUN_TEXT_SPLITS,   // a word is wider than the box, and breaks between letters
} lun_text_cut;

// For a text that is no part of another. Layout must be current.
lun_text_cut lun_find_text_cut(lun_tree *tree, lun_view *text);
