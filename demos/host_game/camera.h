// A camera that circles the island. Y is up.
#pragma once

#include <stdbool.h>

typedef struct vec3 {
  float x, y, z;
} vec3;

static inline vec3 vec3_along(vec3 from, vec3 step, float count) {
  return (vec3){from.x + step.x * count, from.y + step.y * count, from.z + step.z * count};
}
static inline float vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// A rectangle in the world, by its top left corner and its two sides.
typedef struct plane {
  vec3 corner, across, down;
} plane;

typedef struct camera {
  vec3 eye, right, down, forward;
  float width, height, focus; // pixels
} camera;

camera camera_at(float yaw, int width, int height);
// From the world to Vulkan's clip space, by columns.
void camera_matrix(const camera *self, float matrix[16]);
// Pixels from the top left, and in `z` the distance.
vec3 camera_project(const camera *self, vec3 point);
// Where a pixel's ray meets the plane, in lengths of its sides. False if it meets only its back.
bool camera_pick(const camera *self, float x, float y, plane target, float *across, float *down);
