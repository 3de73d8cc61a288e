// The values between two gradients or two lists of shadows, which are more than the four numbers of a
// channel.
#pragma once
#include "animation/channel.h"

// The caller releases the datum's string, which is NULL when out of memory. At least one end has a shape.
lun_datum lun_morph(lun_env *env, lun_property property, lun_pose from, lun_pose to, float share);
