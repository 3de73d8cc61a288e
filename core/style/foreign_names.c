#include "style/foreign_names.h"

#include "style/property.h"

static const lun_foreign_name PROPERTIES[] = {
    // Layout
    {"flex_direction fill_direction orientation", "direction"},
    {"flex_wrap wraps", "wrap"},
    {"flex flex_grow", "grow"},
    {"flex_shrink", "shrink"},
    {"flex_basis", "basis"},
    {"justify_content", "justify"},
    {"align_items", "align"},
    {"spacing row_gap column_gap grid_gap", "gap"},
    {"grid_template_columns", "columns"},
    {"grid_template_rows", "rows"},
    {"grid_column", "column"},
    {"grid_row", "row"},
    {"colspan", "column_span"},
    {"x", "left"},
    {"y", "top"},
    {"anchor_point", "anchor"},
    {"z_index z_order sorting_order frame_level", "z"},
    {"display", .advice = "hide a view with `visible = false`, and choose flex or grid with `layout`"},
    {"size", .advice = "give `width` and `height`, or `font_size` for text"},
    {"float", .advice = "put the views in a row, or give one `position = \"absolute\"`"},
    {"box_sizing", .advice = "`width` and `height` always include the padding and the border"},
    {"order layout_order", .advice = "children are laid out in their order; `z` changes only what is on top"},
    {"padding_top padding_right padding_bottom padding_left",
     .advice = "give `padding = { top, right, bottom, left }`"},
    {"margin_top margin_right margin_bottom margin_left",
     .advice = "give `margin = { top, right, bottom, left }`"},
    {"overflow_x overflow_y scrollable", .advice = "use a scroll view, or `clip = true`"},
    // State
    {"id", "name"},
    {"class class_name", "style"},
    {"hidden visibility shown", .advice = "use `visible`, which is true or false"},
    {"enabled interactable active", .advice = "use `disabled`, which is its opposite"},
    {"pointer_events mouse_filter raycast_target", "hit_test"},
    {"aria_label alt", "spoken_label"},
    // Looks
    {"background_color background_color3 bg bg_color back_color", "background"},
    {"background_image image texture sprite source_image", "src"},
    {"border", .advice = "give `border_width` and `border_color`"},
    {"border_top border_right border_bottom border_left",
     .advice = "give `border_width = { top, right, bottom, left }`"},
    {"border_size border_size_pixel border_thickness", "border_width"},
    {"border_radius corner_radius rounding", "radius"},
    {"box_shadow drop_shadow", "shadow"},
    {"alpha", "opacity"},
    {"transparency background_transparency", .advice = "use `opacity`, where 1 is solid"},
    {"clips_descendants clip_contents clip_children", "clip"},
    {"transform", .advice = "give `translate_x`, `translate_y`, `scale` and `rotate`"},
    {"rotation angle", "rotate"},
    {"transform_origin", "pivot"},
    {"animation", .advice = "use `transition`, `enter` and `exit`, or call `view:animate`"},
    {"backdrop_filter", "backdrop_blur"},
    {"mix_blend_mode blend_mode", "blend"},
    {"mask_image", "mask"},
    {"grayscale greyscale saturate", "saturation"},
    {"object_fit scale_type", "fit"},
    {"image_color image_color3 modulate", "tint"},
    {"border_image slice_center", "slice"},
    // Text
    {"label caption content inner_text", "text"},
    {"font_family font_face", "font"},
    {"text_size", "font_size"},
    {"font_weight bold", "weight"},
    {"font_style", "italic"},
    {"text_color text_color3 font_color foreground", "color"},
    {"text_stroke", "outline"},
    {"text_decoration", .advice = "give `underline` or `strikethrough`"},
    {"text_transform", .advice = "change the text itself, as with `ui.upper`"},
    {"text_x_alignment horizontal_alignment justify_h", "text_align"},
    {"text_y_alignment vertical_alignment justify_v", "vertical_align"},
    {"text_overflow text_truncate", "overflow"},
    {"white_space word_wrap text_wrapped word_break", "line_break"},
    {"line_clamp", "max_lines"},
    {"text_scaled", "min_font_size"},
    {"user_select", "selectable"},
    {"placeholder_text hint", "placeholder"},
    // Paths and lines
    {"stroke", .advice = "a path or a line is stroked with `color` and `thickness`, and text with `outline`"},
    {"stroke_color stroke_style line_color", "color"},
    {"stroke_width stroke_thickness stroke_weight line_width", "thickness"},
    {"stroke_linecap line_cap", "cap"},
    {"stroke_linejoin line_join", "join"},
    {"stroke_dasharray dash_array line_dash", "dash"},
    {"stroke_dashoffset line_dash_offset", "dash_offset"},
    {"stroke_opacity", .advice = "give `color` an alpha, as in \"#ffffff80\""},
    {"fill_color fill_style", "background"},
    {"fill_opacity", .advice = "give `background` an alpha, as in \"#ffffff80\""},
    {"path path_data", "d"},
    {"preserve_aspect_ratio", .advice = "give `fit` and `image_align`"},
    // Events
    {"on_press on_pressed on_tap activated mouse_button1_click", "on_click"},
    {"on_context_menu mouse_button2_click", "on_right_click"},
    {"on_dbl_click", "on_double_click"},
    {"on_mouse_down", "on_pointer_down"},
    {"on_mouse_up", "on_pointer_up"},
    {"on_mouse_move", "on_pointer_move"},
    {"on_hover on_mouse_enter on_mouse_over on_pointer_enter mouse_enter", "on_enter"},
    {"on_mouse_leave on_mouse_out on_pointer_leave mouse_leave", "on_leave"},
    {"on_mouse_wheel", "on_wheel"},
    {"on_key_down on_key_press", "on_key"},
    {"on_value_changed on_text_changed", "on_change"},
    {NULL}};

static const lun_foreign_name TYPES[] = {
    {"div frame panel box container", "view"},
    {"hbox hstack hbox_container", "row"},
    {"vbox vstack vbox_container stack_panel", "column"},
    {"label p text_label text_block font_string", "text"},
    {"img image_label sprite texture", "image"},
    {"text_button image_button", "button"},
    {"input textarea text_box text_field input_field edit_box line_edit", "edit"},
    {"scroll_view scrolling_frame scroll_frame scroll_container", "scroll"},
    {"select combo combo_box", "dropdown"},
    {"toggle check_button", "checkbox"},
    {"progress_bar status_bar", "progress"},
    {NULL}};

// Those of CSS, of Penner's equations and of the tweening libraries that took them over.
static const lun_foreign_name EASINGS[] = {
    {"out_back back_out ease_out_back overshoot", "back"},
    {"out_bounce bounce_out ease_out_bounce", "bounce"},
    {"in in_sine in_quad in_cubic in_quart in_quint in_expo in_circ ease_in_sine ease_in_quad ease_in_cubic",
     "ease_in"},
    {"out out_sine out_quad out_cubic out_quart out_quint out_expo out_circ ease_out_sine ease_out_quad "
     "ease_out_cubic",
     "ease_out"},
    {"in_out in_out_sine in_out_quad in_out_cubic in_out_quart in_out_quint in_out_expo in_out_circ "
     "ease_in_out_sine ease_in_out_quad ease_in_out_cubic smoothstep",
     "ease_in_out"},
    {"spring elastic out_elastic elastic_out ease_out_elastic",
     .advice = "give `spring = true` in its place"},
    {"cubic_bezier in_back in_out_back ease_in_back ease_in_out_back",
     .advice = "give a Bézier's {x1, y1, x2, y2}"},
    {NULL}};

void lun_suggest_foreign_easings(lun_suggestion *suggestion) {
  lun_suggest_consider_foreign(suggestion, EASINGS);
}

void lun_suggest_properties(lun_suggestion *suggestion) {
  for (int i = 0; i < LUN_PROPERTY_COUNT; i++) lun_suggest_consider(suggestion, lun_properties[i].name);
  lun_suggest_consider_foreign(suggestion, PROPERTIES);
}

void lun_suggest_events(lun_suggestion *suggestion) {
  size_t prefix = strlen("on_");
  char letter = suggestion->typed[prefix];
  for (lun_property event = LUN_ON_click; event < LUN_PROPERTY_COUNT; event++) {
    const char *name = lun_properties[event].name;
    if (name[prefix] == letter || name[prefix] - 'a' == letter - 'A') lun_suggest_consider(suggestion, name);
  }
  lun_suggest_consider_foreign(suggestion, PROPERTIES);
}

void lun_suggest_types(lun_suggestion *suggestion) {
  for (int kind = 0; kind < LUN_KIND_HOST_VIEW; kind++)
    lun_suggest_consider(suggestion, lun_kind_names[kind]);
  lun_suggest_consider_foreign(suggestion, TYPES);
}
