#include "base/lookalike.h"

#include "base/env.h"

#include <unicode/utf8.h>

static const char CURLY_QUOTE[] = "this is a curly quote, where a straight one is needed";
static const char NO_BREAK_SPACE[] = "this is a no-break space, where an ordinary one is needed";
static const char WIDE_SPACE[] = "this is a space of another width, where an ordinary one is needed";
static const char INVISIBLE[] = "there is an invisible character here";
static const char DASH[] = "this is a dash, where a hyphen is needed";
static const char FULL_WIDTH[] = "this is a full-width character, where its ASCII form is needed";

static const struct {
  UChar32 first, last;
  const char *explanation;
} lookalikes[] = {
    {0x00A0, 0x00A0, NO_BREAK_SPACE}, {0x00AB, 0x00AB, CURLY_QUOTE}, {0x00AD, 0x00AD, INVISIBLE},
    {0x00BB, 0x00BB, CURLY_QUOTE},    {0x2000, 0x200A, WIDE_SPACE},  {0x200B, 0x200F, INVISIBLE},
    {0x2010, 0x2015, DASH},           {0x2018, 0x201F, CURLY_QUOTE}, {0x202A, 0x202E, INVISIBLE},
    {0x202F, 0x202F, NO_BREAK_SPACE}, {0x2060, 0x2069, INVISIBLE},   {0x2212, 0x2212, DASH},
    {0x3000, 0x3000, WIDE_SPACE},     {0xFEFF, 0xFEFF, INVISIBLE},   {0xFF01, 0xFF5E, FULL_WIDTH},
};

const char *lun_explain_lookalike(const char *text, size_t size) {
  if (size == 0) return NULL;
  int32_t at = 0;
  int32_t end = size < U8_MAX_LENGTH ? (int32_t)size : U8_MAX_LENGTH;
  UChar32 character;
  U8_NEXT(text, at, end, character);
  for (size_t i = 0; i < LUN_COUNT(lookalikes); i++)
    if (character >= lookalikes[i].first && character <= lookalikes[i].last) return lookalikes[i].explanation;
  return NULL;
}
