// Steps the views whose image is animated, or is waiting for its pixels.
#pragma once

#include "view/tree.h"

// Returns the seconds until the last animation that has an end reaches it.
double lun_sprites_step(lun_tree *tree, double dt);
