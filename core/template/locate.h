// The line of a view file at which building or filling its views went wrong.
#pragma once
#include "template/template.h"

// If the template is from a file, puts a line in front of a message that has no place yet: that of the member
// which the message starts with, or else that of the object with this origin.
void lun_template_locate(const lun_template *template, uint32_t origin, lun_error *error);
