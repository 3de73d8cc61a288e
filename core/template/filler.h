// Keeps the views that a template made in step with its subject.
#pragma once
#include "template/template.h"

// One reaction, owned by `scope`, serves all the binds. `targets` has a view for each, or 0 for one that is
// served in another way. The first failure goes to `strict_error` if there is one; all others are reported.
bool lun_filler_start(lun_template *template, const lun_subject *subject, const lun_handle *targets,
                      lun_scope *scope, lun_error *strict_error);
// One bind as a cell, which can be written if the bind is direct. The caller releases it; nil means out of
// memory.
lun_value lun_bind_cell(lun_template *template, const lun_bind *bind, const lun_subject *subject,
                        lun_scope *scope);
// The same as lun_filler_start, for one bind. Each bind to a component has such a filler of its own.
bool lun_filler_start_one(lun_template *template, const lun_bind *bind, const lun_subject *subject,
                          lun_view *view, lun_scope *scope, lun_error *strict_error);
