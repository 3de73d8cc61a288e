// A template that a function gives is often the last one with other words or numbers between the same tags.
// Its spans then take those, and none is made anew.
#pragma once

#include "lua/markup_views.h"

// `span` was made from `old`. False, with nothing changed, if the new template needs views of its own.
bool lun_update_markup(lun_markup_job *job, lun_view *span, lun_slice old, lun_slice template);
