// What the three parts of the grid algorithm share.
#pragma once

#include "layout/algorithms.h"

typedef struct lun_grid_item {
  lun_view *view;
  uint32_t start[2], span[2];
  // What it asks of the axis that is being sized, with its margins.
  float least_size;   // that it can be squeezed to
  float content_size; // that it would take by itself
} lun_grid_item;

typedef struct lun_grid_track {
  float size, limit; // its base size, and how far it would grow
  float fraction;    // negative unless it is flexible
  float offset;      // of its start, in the grid's border box
  // These two matter only while the tracks are being sized.
  float increase; // its share of the room that is being shared out
  float planned;  // the most that any item of a group needs it to grow
  bool is_fixed;
} lun_grid_track;

typedef struct lun_grid {
  lun_layout *layout;
  const lun_view *view;
  const lun_props *props;
  lun_grid_item *items;
  lun_grid_track *tracks[2];
  uint32_t item_count, track_count[2];
} lun_grid;

static inline uint32_t lun_explicit_tracks(const lun_props *props, int axis) {
  const lun_string *sizes = axis == LUN_X ? props->columns : props->rows;
  return sizes ? sizes->size / (uint32_t)sizeof(lun_track_size) : 0;
}

static inline void *lun_grid_scratch(const lun_grid *grid, size_t size) {
  return lun_scratch_take(&grid->layout->tree->env->heap, &grid->layout->scratch, size);
}

// grid_placement.c: gives each child its cells, and counts the tracks. False when out of memory.
bool lun_grid_place_items(lun_grid *grid, const lun_view *view);
// grid_tracks.c. `room` is NAN when the container takes its size from the tracks.
void lun_grid_start_tracks(lun_grid *grid, int axis, float room);
void lun_grid_size_tracks(lun_grid *grid, int axis, float room, lun_width_mode mode);
// Of a run of tracks and the gaps between them.
float lun_grid_extent(const lun_grid *grid, int axis, uint32_t start, uint32_t span);
