// Faces that belong together, and the choice of one for a weight and a slant.
#pragma once

#include "text/font.h"

enum { LUN_MAX_MEMBERS = 20, LUN_MAX_FALLBACKS = 16 };
enum { LUN_MEDIUM_WEIGHT = 500 }; // for any weight above this, a heavier face is better than a lighter one

typedef struct lun_family_member {
  lun_face *face;
  float lightest, heaviest;
  bool is_italic;
} lun_family_member;

typedef struct lun_family {
  uint32_t member_count, fallback_count;
  bool is_pixel;
  lun_family_member members[LUN_MAX_MEMBERS];
  const struct lun_family *fallbacks[LUN_MAX_FALLBACKS]; // tried in order; theirs are listed here too
} lun_family;

// As the face's own file describes it.
static inline lun_family_member lun_member_of(lun_face *face) {
  return (lun_family_member){
      .face = face, .lightest = face->lightest, .heaviest = face->heaviest, .is_italic = face->is_italic};
}

static inline bool lun_members_look_alike(const lun_family_member *a, const lun_family_member *b) {
  return a->lightest == b->lightest && a->heaviest == b->heaviest && a->is_italic == b->is_italic;
}

// The index of the member that suits best. There must be at least one.
uint32_t lun_nearest_member(const lun_family_member *members, uint32_t count, float weight, bool italic);

static inline const lun_family *lun_built_in_family(const lun_fonts *fonts) {
  assert(fonts->families.count > 0);
  return fonts->families.items[0];
}

// A copy that lasts as long as the instance. Equal families are one.
const lun_family *lun_family_keep(lun_fonts *fonts, const lun_family *family, lun_error *error);
bool lun_family_add_fallback(lun_family *family, const lun_family *fallback, lun_error *error);

// A face, and what must be faked to make it look as it was asked to.
typedef struct lun_face_choice {
  lun_face *face;
  bool synthetic_bold, synthetic_italic;
} lun_face_choice;

lun_face_choice lun_family_choose(lun_fonts *fonts, const lun_family *family, float weight, bool italic);
lun_face_choice lun_member_choose(lun_fonts *fonts, lun_family_member member, float weight, bool italic);
