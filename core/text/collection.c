#include "text/collection.h"

#include <hb.h>
#include <math.h>

enum { MOST_EXAMINED = 256, NORMAL_WIDTH = 100 };

static bool is_listed(const lun_collection *found, lun_family_member member) {
  for (uint32_t i = 0; i < found->count; i++)
    if (lun_members_look_alike(&found->members[i], &member)) return true;
  return false;
}

lun_collection lun_collection_of(const char *file, uint32_t size) {
  hb_blob_t *blob = hb_blob_create(file, size, HB_MEMORY_MODE_READONLY, NULL, NULL);
  unsigned total = hb_face_count(blob);
  lun_collection found = {.count = 1};
  float nearest = INFINITY;
  for (unsigned number = 0; number < total && number < MOST_EXAMINED; number++) {
    hb_face_t *tables = hb_face_create(blob, number);
    lun_face face = {.shaper = hb_font_create(tables)};
    lun_face_read_style(&face);
    float from_normal = fabsf(hb_style_get_value(face.shaper, HB_STYLE_TAG_WIDTH) - NORMAL_WIDTH);
    hb_font_destroy(face.shaper);
    hb_face_destroy(tables);
    if (from_normal < nearest) {
      nearest = from_normal;
      found.count = 0;
    }
    lun_family_member member = lun_member_of(&face);
    member.face = NULL;
    if (from_normal != nearest || found.count == LUN_MAX_MEMBERS || is_listed(&found, member)) continue;
    found.members[found.count] = member;
    found.numbers[found.count] = number;
    found.count++;
  }
  hb_blob_destroy(blob);
  return found;
}
