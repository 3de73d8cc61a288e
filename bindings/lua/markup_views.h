// Makes the views that a template of ui.markup describes.
#pragma once

#include "locale/markup.h"
#include "locale/message.h"
#include "lua/script.h"

typedef struct lun_markup_job {
  lua_State *L;
  lun_script *script;
  lun_local_message *values;
  int tags;   // where the script's own tags are on the stack; that may hold nil
  int module; // where the table of the `lunette` module is
} lun_markup_job;

lun_markup_reader lun_markup_reader_for(lun_markup_job *job, lun_slice template);
// Pushes the string that a part of a template stands for.
void lun_push_unescaped(lua_State *L, lun_slice text);
// False if the template is wrong.
bool lun_check_markup(lun_markup_job *job, lun_slice template, lun_error *error);
// Pushes a "text" or a "span" that shows a template which has passed that check.
void lun_push_markup(lun_markup_job *job, lun_slice template, const char *kind);
