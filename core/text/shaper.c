#include "text/shaper.h"

#include "base/geometry.h"

#include <hb.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>

enum { FIRST_RTL_LEAD_BYTE = 0xd6, TAB_WIDTH = 4 };

typedef struct run {
  int32_t start, end;
  lun_face *face;
  hb_script_t script;
  uint8_t level;
} run;

typedef struct shaping {
  lun_fonts *fonts;
  lun_paragraph *paragraph;
  const char *text;
  int32_t size;
  UBiDi *bidi; // NULL when no character can run right to left
  LUN_ARRAY(UChar) utf16;
} shaping;

static bool start_bidi(shaping *job) {
  bool possible = false;
  for (int32_t i = 0; i < job->size && !possible; i++)
    possible = (unsigned char)job->text[i] >= FIRST_RTL_LEAD_BYTE;
  if (!possible) return true;
  if (!LUN_RESERVE(&job->fonts->env->heap, job->utf16, (size_t)job->size + 1)) return false;
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = 0;
  u_strFromUTF8WithSub(job->utf16.items, job->size + 1, &length, job->text, job->size, 0xfffd, NULL, &status);
  job->bidi = ubidi_open();
  ubidi_setPara(job->bidi, job->utf16.items, length, UBIDI_DEFAULT_LTR, NULL, &status);
  if (U_FAILURE(status)) return false;
  job->paragraph->has_rtl = ubidi_getDirection(job->bidi) != UBIDI_LTR;
  job->paragraph->starts_rtl = ubidi_getParaLevel(job->bidi) & 1;
  return true;
}

static int16_t to_offset(hb_position_t position, const lun_face *face) {
  return (int16_t)lun_clamp(lun_round((float)position * face->per_unit * LUN_OFFSET_UNITS), INT16_MIN,
                            INT16_MAX);
}

static bool shape_run(shaping *job, run span) {
  if (span.start == span.end) return true;
  hb_buffer_t *buffer = job->fonts->buffer;
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_utf8(buffer, job->text, job->size, (unsigned)span.start, span.end - span.start);
  hb_buffer_set_direction(buffer, span.level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, span.script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : span.script);
  hb_shape(span.face->shaper, buffer, NULL, 0);
  if (span.level & 1) hb_buffer_reverse(buffer);

  unsigned count;
  const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
  lun_paragraph *paragraph = job->paragraph;
  if (!LUN_RESERVE(&job->fonts->env->heap, paragraph->glyphs, (size_t)paragraph->glyphs.count + count))
    return false;
  for (unsigned i = 0; i < count; i++) {
    lun_glyph glyph = {(uint16_t)infos[i].codepoint,
                       0,
                       span.level,
                       infos[i].cluster & 0xffffff,
                       span.face->index,
                       (float)positions[i].x_advance * span.face->per_unit,
                       to_offset(positions[i].x_offset, span.face),
                       to_offset(positions[i].y_offset, span.face)};
    if (i == 0 || infos[i].cluster != infos[i - 1].cluster)
      glyph.flags = LUN_GLYPH_STARTS_CLUSTER | (job->text[glyph.cluster] == ' ' ? LUN_GLYPH_SPACE : 0);
    paragraph->glyphs.items[paragraph->glyphs.count++] = glyph;
  }
  return true;
}

// Fonts have no glyphs for these. CR LF is one line break.
static bool add_control(shaping *job, run span) {
  char control = job->text[span.start];
  if (control == '\n' && span.start > 0 && job->text[span.start - 1] == '\r') return true;
  lun_glyph glyph = {0,
                     LUN_GLYPH_STARTS_CLUSTER | LUN_GLYPH_SPACE,
                     span.level,
                     span.start & 0xffffff,
                     span.face->index,
                     0,
                     0,
                     0};
  hb_codepoint_t space;
  if (control != '\t') {
    glyph.flags |= LUN_GLYPH_NEWLINE;
    job->paragraph->has_newline = true;
  } else if (hb_font_get_nominal_glyph(span.face->shaper, ' ', &space)) {
    glyph.advance =
        TAB_WIDTH * (float)hb_font_get_glyph_h_advance(span.face->shaper, space) * span.face->per_unit;
  }
  return LUN_PUSH(&job->fonts->env->heap, job->paragraph->glyphs, glyph);
}

static lun_face *face_for(const lun_fonts *fonts, lun_face *wanted, UChar32 character) {
  lun_face *choices[] = {wanted, fonts->faces.items[wanted->is_bold ? LUN_BOLD_FACE : LUN_REGULAR_FACE],
                         fonts->faces.items[LUN_REGULAR_FACE]};
  hb_codepoint_t glyph;
  for (size_t i = 0; i < LUN_COUNT(choices); i++)
    if (hb_font_get_nominal_glyph(choices[i]->shaper, (hb_codepoint_t)character, &glyph)) return choices[i];
  return wanted;
}

// The run that this character would start; marks and joiners stay with what they follow.
static run classify(const shaping *job, lun_face *face, run current, UChar32 character) {
  hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), (hb_codepoint_t)character);
  if (script != HB_SCRIPT_INHERITED || current.start == current.end)
    current.face = face_for(job->fonts, face, character);
  if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_UNKNOWN)
    current.script = script;
  return current;
}

static bool shape_runs(shaping *job, lun_face *face) {
  run current = {.face = face, .script = HB_SCRIPT_COMMON};
  for (int32_t at = 0, unit = 0; at < job->size;) {
    int32_t start = at;
    UChar32 character;
    U8_NEXT_OR_FFFD(job->text, at, job->size, character);
    run next = classify(job, face, current, character);
    next.level = job->bidi ? ubidi_getLevelAt(job->bidi, unit) : 0;
    unit += U16_LENGTH(character);
    bool control = character == '\n' || character == '\r' || character == '\t';
    bool new_script = next.script != current.script && current.script != HB_SCRIPT_COMMON;
    if (control || new_script || next.face != current.face || next.level != current.level) {
      next.start = start;
      if (!shape_run(job, current) || (control && !add_control(job, next))) return false;
      if (control) next.start = at;
    }
    current = next;
    current.end = at;
  }
  return shape_run(job, current);
}

bool lun_shape(lun_fonts *fonts, lun_paragraph *paragraph, lun_face *face, const char *text, size_t size) {
  shaping job = {.fonts = fonts, .paragraph = paragraph, .text = text, .size = (int32_t)size};
  bool ok = start_bidi(&job) && shape_runs(&job, face);
  if (job.bidi) ubidi_close(job.bidi);
  LUN_ARRAY_FREE(&fonts->env->heap, job.utf16);
  return ok;
}
