#include "svg/svg.h"

#include "base/file_format.h"
#include "base/suggest.h"
#include "svg/elements.h"
#include "svg/style.h"
#include "svg/values.h"

enum { LEAST_WORK = 16 << 20, WORK_A_BYTE = 16 };

static bool check_budget(const lun_svg_document *document, lun_error *error) {
  if (document->budget.is_out_of_memory) return lun_out_of_memory(error);
  return !lun_work_has_failed(&document->budget) ||
         LUN_FAIL(error, "it is too complex; simplify it, or save it as PNG");
}

static bool read_document(lun_svg_document *document, const char *file, size_t size, lun_error *error) {
  bool is_xml = lun_xml_parse(document->budget.heap, file, size, &document->xml, error);
  if (!document->xml.elements.count) return false;
  lun_svg_read_prefix(document);
  // A web page is seldom valid XML, so a root that is not <svg> says more than the mistake does.
  if (!lun_svg_is(document, 0, "svg")) return lun_refuse_format(file, size, LUN_USE_AS_IMAGE, error);
  if (!is_xml) return false;
  lun_svg_index(document);
  if (!lun_work_has_failed(&document->budget)) lun_svg_cascade(document);
  return check_budget(document, error);
}

lun_svg_document *lun_svg_open(lun_heap *heap, const char *file, size_t size, lun_error *error) {
  lun_svg_document *document = lun_allocate(heap, sizeof *document);
  if (!document) {
    lun_out_of_memory(error);
    return NULL;
  }
  *document = (lun_svg_document){.budget = {.heap = heap, .left = LEAST_WORK + WORK_A_BYTE * (int64_t)size}};
  if (read_document(document, file, size, error)) return document;
  lun_svg_close(document);
  return NULL;
}

void lun_svg_close(lun_svg_document *document) {
  if (!document) return;
  lun_svg_document_free(document);
  lun_free(document->budget.heap, document, sizeof *document);
}

// A side that is left out, or is a percentage, follows the view box. False if the file gives no size.
static bool read_size(lun_svg_document *document, uint32_t root) {
  lun_svg *svg = document->svg;
  lun_box box;
  svg->width = lun_svg_length(document, root, "width", 0, LUN_SVG_FONT_SIZE, 0);
  svg->height = lun_svg_length(document, root, "height", 0, LUN_SVG_FONT_SIZE, 0);
  if (lun_svg_view_box(document, root, &box)) {
    float aspect = (box.x1 - box.x0) / (box.y1 - box.y0);
    if (svg->width <= 0) svg->width = svg->height > 0 ? svg->height * aspect : box.x1 - box.x0;
    if (svg->height <= 0) svg->height = svg->width / aspect;
  }
  return svg->width > 0 && svg->height > 0 && isfinite(svg->width + svg->height);
}

// These may stand inside a shape, where the walk does not look.
static void note_animations(lun_svg_document *document, uint32_t root) {
  for (uint32_t element = root; element < document->xml.elements.items[root].end; element++) {
    const char *name = lun_svg_name(document, element);
    if (strncmp(name, "animate", strlen("animate")) == 0 || strcmp(name, "set") == 0 ||
        strcmp(name, "script") == 0)
      lun_svg_note(document, "<%.30s>", name);
  }
}

static void draw_picture(lun_svg_document *document, uint32_t root) {
  const lun_point BROWSERS_SIZE = {300, 150};
  lun_svg *svg = document->svg;
  bool has_size = read_size(document, root);
  if (!has_size) {
    svg->width = BROWSERS_SIZE.x;
    svg->height = BROWSERS_SIZE.y;
  }
  lun_box view_box;
  if (!lun_svg_view_box(document, root, &view_box)) view_box = (lun_box){0, 0, svg->width, svg->height};
  document->viewport = (lun_point){view_box.x1 - view_box.x0, view_box.y1 - view_box.y0};
  lun_box bounds = lun_svg_draw_root(document, root);
  note_animations(document, root);
  // With no size of its own, it is as large as what it draws.
  if (has_size || !(bounds.x1 > 0 && bounds.y1 > 0) || !isfinite(bounds.x1 + bounds.y1)) return;
  svg->width = bounds.x1;
  svg->height = bounds.y1;
}

static bool is_icon(const lun_svg_document *document, uint32_t element) {
  return lun_svg_is(document, element, "symbol") || lun_svg_is(document, element, "svg");
}

static bool find_icon(const lun_svg_document *document, const char *id, uint32_t *icon, lun_error *error) {
  *icon = lun_svg_element_of_id(document, id, strlen(id));
  if (*icon != LUN_SVG_NOTHING)
    return is_icon(document, *icon) ||
           LUN_FAIL(error, "that is a <%.30s>, and only a <symbol> or an <svg> can be named after '#'",
                    lun_svg_name(document, *icon));
  lun_suggestion suggestion = lun_suggest(id);
  for (uint32_t i = 0; i < document->ids.count; i++) {
    lun_svg_id known = document->ids.items[i];
    if (known.element != 0 && is_icon(document, known.element)) lun_suggest_consider(&suggestion, known.name);
  }
  return lun_suggest_fail(&suggestion, "symbol", error);
}

// A sheet of icons draws nothing as a whole, which nobody means to show.
static bool check_is_not_sheet(const lun_svg_document *document, lun_error *error) {
  if (document->svg->drawing.commands.count) return true;
  for (uint32_t i = 0; i < document->ids.count; i++) {
    lun_svg_id known = document->ids.items[i];
    if (lun_svg_is(document, known.element, "symbol"))
      return LUN_FAIL(error, "it draws nothing by itself; name one of its symbols, as in '.svg#%.60s'",
                      known.name);
  }
  return true;
}

bool lun_svg_draw(lun_svg_document *document, const char *id, lun_svg *svg, lun_error *error) {
  *svg = (lun_svg){0};
  uint32_t root = 0;
  if (id && !find_icon(document, id, &root, error)) return false;
  // Each picture starts with what the style sheets left: the rest of the budget, and their notes.
  lun_work_budget budget = document->budget;
  size_t noted = strlen(document->unsupported);
  document->svg = svg;
  draw_picture(document, root);
  bool ok = check_budget(document, error) && (id || check_is_not_sheet(document, error));
  memcpy(svg->unsupported, document->unsupported, sizeof svg->unsupported);
  document->svg = NULL;
  document->budget = budget;
  document->unsupported[noted] = '\0';
  LUN_ARRAY_FREE(budget.heap, document->scopes);
  if (ok)
    svg->color_use = lun_drawing_color_use(&svg->drawing);
  else
    lun_drawing_free(budget.heap, &svg->drawing);
  return ok;
}
