#include "text/family.h"

#include "base/geometry.h"

enum { MOST_FAMILIES = 1024, BOLD_FROM = 600 };

static bool are_equal(const lun_family *a, const lun_family *b) {
  if (a->member_count != b->member_count || a->fallback_count != b->fallback_count ||
      a->is_pixel != b->is_pixel)
    return false;
  for (uint32_t i = 0; i < a->member_count; i++) {
    const lun_family_member *x = &a->members[i];
    const lun_family_member *y = &b->members[i];
    if (x->face != y->face || !lun_members_look_alike(x, y)) return false;
  }
  return memcmp(a->fallbacks, b->fallbacks, a->fallback_count * sizeof *a->fallbacks) == 0;
}

const lun_family *lun_family_keep(lun_fonts *fonts, const lun_family *family, lun_error *error) {
  assert(family->member_count > 0 && family->member_count <= LUN_MAX_MEMBERS);
  assert(family->fallback_count <= LUN_MAX_FALLBACKS);
  for (uint32_t i = 0; i < fonts->families.count; i++)
    if (are_equal(fonts->families.items[i], family)) return fonts->families.items[i];
  if (fonts->families.count == MOST_FAMILIES) {
    lun_error_set(error, "there are %d font families, which is the limit", MOST_FAMILIES);
    return NULL;
  }
  lun_heap *heap = &fonts->env->heap;
  lun_family *copy = NULL;
  if (LUN_RESERVE(heap, fonts->families, fonts->families.count + 1)) copy = lun_allocate(heap, sizeof *copy);
  if (!copy) {
    lun_out_of_memory(error);
    return NULL;
  }
  *copy = *family;
  fonts->families.items[fonts->families.count++] = copy;
  return copy;
}

bool lun_family_add_fallback(lun_family *family, const lun_family *fallback, lun_error *error) {
  if (family->fallback_count + 1 + fallback->fallback_count > LUN_MAX_FALLBACKS)
    return LUN_FAIL(error, "a family has at most %d fallbacks, counting theirs", LUN_MAX_FALLBACKS);
  family->fallbacks[family->fallback_count++] = fallback;
  for (uint32_t i = 0; i < fallback->fallback_count; i++)
    family->fallbacks[family->fallback_count++] = fallback->fallbacks[i];
  return true;
}

lun_face_choice lun_member_choose(lun_fonts *fonts, lun_family_member member, float weight, bool italic) {
  lun_face *face = member.face;
  if (face->lightest < face->heaviest || italic)
    face = lun_face_varied(fonts, face, lun_clamp(weight, member.lightest, member.heaviest), italic);
  if (face->has_color) return (lun_face_choice){.face = face}; // pictures are never made bold or slanted
  return (lun_face_choice){.face = face,
                           .synthetic_bold = weight >= BOLD_FROM && member.heaviest < BOLD_FROM,
                           .synthetic_italic = italic && !member.is_italic && !face->is_italic};
}

// How badly a member suits. As in CSS, the slant matters most, then being on the right side of the weight,
// and then how near to it the member is. Each penalty is more than all those after it can add up to.
static float distance(const lun_family_member *member, float weight, bool italic) {
  const float WRONG_SLANT = 4000;
  const float WRONG_SIDE = 2000;
  float heavier_by = lun_clamp(weight, member->lightest, member->heaviest) - weight;
  bool is_on_wrong_side = weight > LUN_MEDIUM_WEIGHT ? heavier_by < 0 : heavier_by > 0;
  return fabsf(heavier_by) + (is_on_wrong_side ? WRONG_SIDE : 0) +
         (member->is_italic != italic ? WRONG_SLANT : 0);
}

uint32_t lun_nearest_member(const lun_family_member *members, uint32_t count, float weight, bool italic) {
  assert(count > 0);
  uint32_t best = 0;
  for (uint32_t i = 1; i < count; i++)
    if (distance(&members[i], weight, italic) < distance(&members[best], weight, italic)) best = i;
  return best;
}

lun_face_choice lun_family_choose(lun_fonts *fonts, const lun_family *family, float weight, bool italic) {
  uint32_t best = lun_nearest_member(family->members, family->member_count, weight, italic);
  return lun_member_choose(fonts, family->members[best], weight, italic);
}
