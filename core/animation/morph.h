// The values between two gradients, two lists of shadows or two paths, which are more than the four numbers
// of a channel.
#pragma once
#include "animation/channel.h"

// False if there is nothing between the two, so that lun_morph gives the one or the other.
bool lun_can_morph(lun_property property, lun_pose from, lun_pose to);
// The caller releases the datum's string, which is NULL when out of memory. At least one end has a shape.
lun_datum lun_morph(lun_env *env, lun_property property, lun_pose from, lun_pose to, float share);
