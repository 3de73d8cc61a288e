#include "lua/syntax_error.h"

#include "base/lookalike.h"
#include "lua/lexer.h"

// Lua stops at the first byte beyond ASCII that is in no string or comment. The lexer counts those as
// letters.
static const char *explain_stray_byte(const char *text, size_t size) {
  lun_lexer lexer = {text, text + size};
  for (lun_token token = lun_lexer_next(&lexer); token.kind != LUN_TOKEN_END;
       token = lun_lexer_next(&lexer)) {
    for (const char *at = token.start; token.kind != LUN_TOKEN_STRING && at < token.end; at++) {
      if ((unsigned char)*at < 0x80) continue;
      const char *lookalike = lun_explain_lookalike(at, (size_t)(token.end - at));
      return lookalike ? lookalike : "a name may have only ASCII letters";
    }
  }
  return NULL;
}

// In a table, a field has ended, and the next token could start another.
static bool lacks_comma(const char *message, const char *near) {
  static const char *const NO_FIELDS[] = {"'end'", "'local'", "'return'", "'if'", "'for'",
                                          "')'",   "']'",     "'='",      "<eof>"};
  if (!strstr(message, "'}' expected")) return false;
  for (size_t i = 0; i < sizeof NO_FIELDS / sizeof *NO_FIELDS; i++)
    if (strcmp(near, NO_FIELDS[i]) == 0) return false;
  return true;
}

void lun_explain_syntax_error(lua_State *L, const char *text, size_t size) {
  const char *message = lua_tostring(L, -1);
  const char *near = strstr(message, " near ");
  if (!near) return;
  near += strlen(" near ");
  const char *cause = NULL;
  if (strncmp(near, "'<\\", strlen("'<\\")) == 0)
    cause = explain_stray_byte(text, size);
  else if (lacks_comma(message, near))
    cause = "is a comma missing before it?";
  if (!cause) return;
  lua_pushfstring(L, "%s; %s", message, cause);
  lua_remove(L, -2);
}
