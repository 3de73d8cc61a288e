// CSS's custom properties, such as "--main: red", and the var() that reads them.
#pragma once

#include "svg/document.h"

enum { LUN_SVG_EXPANSION_SIZE = 256 };

// The scope of the element and of what it draws, which is `outer` if the element declares nothing.
uint32_t lun_svg_enter_scope(lun_svg_document *document, uint32_t outer, uint32_t element);
// The text with each var() replaced, which is the text itself or lies in the buffer. NULL if one has neither
// a value nor a fallback, if they refer to each other, or if the result is too long.
const char *lun_svg_expand_variables(lun_svg_document *document, uint32_t scope, const char *text,
                                     char buffer[LUN_SVG_EXPANSION_SIZE]);
