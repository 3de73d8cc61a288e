// Bounds the time and the memory that one piece of vector art may take. Every loop that a file can lengthen
// spends from a budget, and does nothing once that has run out, so only the outermost caller checks.
#pragma once

#include "base/heap.h"

typedef struct lun_work_budget {
  lun_heap *heap;
  int64_t left; // a unit is about the work of blending one pixel
  bool is_out_of_memory;
} lun_work_budget;

static inline bool lun_work_has_failed(const lun_work_budget *budget) { return budget->left < 0; }

static inline bool lun_work_spend(lun_work_budget *budget, int64_t work) {
  budget->left -= work;
  return budget->left >= 0;
}

// Takes whether an allocation succeeded, and returns the same.
static inline bool lun_work_allocated(lun_work_budget *budget, bool succeeded) {
  if (succeeded) return true;
  budget->is_out_of_memory = true;
  budget->left = -1;
  return false;
}

// Adds to an array, at a unit for each byte. False if it was not added.
#define LUN_WORK_PUSH(budget, array, item)                                                                   \
  (lun_work_spend(budget, sizeof *(array).items) &&                                                          \
   lun_work_allocated(budget, LUN_PUSH((budget)->heap, array, item)))
