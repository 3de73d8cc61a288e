// Gives out the shaders that the build made, each set to one program, and the state that each is drawn with.
#include "base/embedded.h"
#include "paint/frame.h"

#include <stdio.h>
#include <string.h>

// A shader has one specialization constant, and this sets its default.
static void set_spirv_program(unsigned char *code, size_t size, uint32_t program) {
  enum { HEADER_WORDS = 5, OP_SPEC_CONSTANT = 50, VALUE_WORD = 3 };
  size_t at = HEADER_WORDS * sizeof(uint32_t);
  while (at < size) {
    uint32_t instruction;
    memcpy(&instruction, code + at, sizeof instruction);
    if ((instruction & 0xffff) == OP_SPEC_CONSTANT)
      memcpy(code + at + VALUE_WORD * sizeof program, &program, sizeof program);
    at += (instruction >> 16) * sizeof instruction;
  }
}

size_t lun_get_shader(lun_shader_language language, lun_shader_stage stage, uint32_t program, void *code,
                      size_t capacity) {
  static const char *const STAGES[] = {[LUN_STAGE_VERTEX] = "quad.vert",
                                       [LUN_STAGE_FRAGMENT] = "quad.frag",
                                       [LUN_STAGE_PIPELINE] = "pipeline.frag"};
  static const struct {
    const char *suffix, *first_line;
  } LANGUAGES[] = {[LUN_SHADER_SPIRV] = {"sdl.spv", ""},
                   [LUN_SHADER_GLSL_330] = {"glsl", "#version 330 core\n"},
                   [LUN_SHADER_GLSL_ES_300] = {"essl", "#version 300 es\n"},
                   [LUN_SHADER_HLSL] = {"hlsl", ""},
                   [LUN_SHADER_MSL] = {"msl", ""}};
  if ((size_t)language >= LUN_COUNT(LANGUAGES) || (size_t)stage >= LUN_COUNT(STAGES)) return 0;
  if (program >= LUN_MAX_PROGRAMS) return 0;
  char name[32];
  snprintf(name, sizeof name, "%s.%s", STAGES[stage], LANGUAGES[language].suffix);
  const lun_file *file = lun_find_file(lun_embedded_files, name);
  if (!file) return 0;
  if (!code) capacity = 0;

  if (language == LUN_SHADER_SPIRV) {
    if (code && capacity >= file->size)
      set_spirv_program(memcpy(code, file->data, file->size), file->size, program);
    return file->size;
  }
  char start[64];
  snprintf(start, sizeof start, "%s#define LUN_PROGRAM %uu\n", LANGUAGES[language].first_line, program);
  size_t size = strlen(start) + file->size + 1;
  if (capacity >= size) snprintf(code, size, "%s%.*s", start, (int)file->size, (const char *)file->data);
  return size;
}

lun_blend_state lun_get_blend_state(uint32_t program) {
  enum {
    ZERO = LUN_FACTOR_ZERO,
    ONE = LUN_FACTOR_ONE,
    UNCOVERED = LUN_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    EMPTY = LUN_FACTOR_ONE_MINUS_TARGET_ALPHA
  };
  static const lun_blend_state STATES[] = {
      [LUN_BLENDS_NORMAL] = {ONE, UNCOVERED, ONE, UNCOVERED},
      [LUN_BLENDS_ADD] = {ONE, ONE, ONE, ONE},
      [LUN_BLENDS_MULTIPLY] = {LUN_FACTOR_TARGET_COLOR, UNCOVERED, ZERO, ONE},
      [LUN_BLENDS_SCREEN] = {ONE, LUN_FACTOR_ONE_MINUS_SOURCE_COLOR, ONE, UNCOVERED},
      [LUN_BLENDS_UNDER] = {EMPTY, ONE, EMPTY, ONE}};
  uint32_t blend = program & LUN_DRAWS_JOB ? program & LUN_BLENDS : LUN_BLENDS_NORMAL;
  lun_blend_state state = STATES[blend < LUN_COUNT(STATES) ? blend : LUN_BLENDS_NORMAL];
  // Light that is added to a clear screen covers nothing, so it is added again when the game shows that.
  if (blend == LUN_BLENDS_ADD && (program & LUN_WRITES) != LUN_WRITES_LAYER) state.source_alpha = ZERO;
  return state;
}
