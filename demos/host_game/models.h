// What the world looks like: all of it is boxes.
#pragma once

#include "battle.h"
#include "camera.h"

enum { MOST_BOXES = 2048, MAP_WIDTH = 160, MAP_HEIGHT = 104, MAP_PIXELS_A_METRE = 4 };

typedef struct box {
  vec3 foot; // the middle of its bottom
  float heading;
  vec3 size;
  uint32_t color; // 0xAARRGGBB
} box;

typedef struct boxes {
  box *items;
  uint32_t count;
} boxes;

// Where the war board's face is.
extern const plane BOARD;

// Back to front, as far as what is translucent goes.
void model_world(boxes *list, const battle *fight);
// The island from above, as 0xAARRGGBB.
void model_map(uint32_t pixels[MAP_WIDTH * MAP_HEIGHT]);
