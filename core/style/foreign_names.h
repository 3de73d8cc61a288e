// What CSS, Roblox, Unity, Godot and their kin call things, so that an error can give Lunette's name for
// them.
#pragma once

#include "base/suggest.h"

// Considers every property, by its own name and by those.
void lun_suggest_properties(lun_suggestion *suggestion);
// The same for a name that starts with "on_", among the events whose next letter is the same.
void lun_suggest_events(lun_suggestion *suggestion);
// Considers every kind of view in the same way, and the foreign names of the stock controls.
void lun_suggest_types(lun_suggestion *suggestion);
// Considers only the foreign names of easings.
void lun_suggest_foreign_easings(lun_suggestion *suggestion);
