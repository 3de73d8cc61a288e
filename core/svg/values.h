// The small languages of SVG's attributes. Each scanner passes its value and the spaces after it.
#pragma once

#include "svg/document.h"

enum { LUN_SVG_FONT_SIZE = 16 }; // an "em", where no font-size says otherwise

// What a percentage is of: the viewport's width (LUN_X), its height (LUN_Y), or a mean of the two.
enum { LUN_SVG_DIAGONAL = 2 };
float lun_svg_whole(const lun_svg_document *document, int axis);

// `whole` is what 100% stands for. It also passes a comma.
bool lun_svg_scan_length(const char **cursor, float whole, float em, float *length);
// The attribute as a length, or `otherwise` if it is not there. One that cannot be read is noted.
float lun_svg_length(lun_svg_document *document, uint32_t element, const char *name, float whole, float em,
                     float otherwise);
// In degrees, unless it has a unit.
bool lun_svg_scan_angle(const char **cursor, float *degrees);
bool lun_svg_scan_color(const char **cursor, lun_vector_color *color);
bool lun_svg_parse_transform(const char *text, lun_transform *transform);
// False if the element has no viewBox with an area.
bool lun_svg_view_box(lun_svg_document *document, uint32_t element, lun_box *box);
// Fits the view box into the viewport, as the element's preserveAspectRatio says.
lun_transform lun_svg_fit(lun_svg_document *document, uint32_t element, lun_box view_box, lun_box viewport);

// Whether the text starts with that word, which is in lower case. If so, the cursor passes it.
bool lun_svg_scan_word(const char **cursor, const char *word);
