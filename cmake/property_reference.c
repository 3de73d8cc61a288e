// Prints docs/properties.md from the property table.
#include "view/property.h"

#include <stdio.h>

static const char introduction[] =
    "# Properties\n\n"
    "Generated from `core/view/properties.def`: after `tools/test`, run `build/property_reference > "
    "docs/properties.md`.\n\n"
    "| Type | Written as |\n|---|---|\n"
    "| length | `12`, `\"50%\"`, `\"50% - 8\"`, `{offset, scale}` (offset + scale x parent), or `\"auto\"` "
    "|\n"
    "| edges | one number, `{vertical, horizontal}`, or `{top, right, bottom, left}` |\n"
    "| point | `{x, y}` as fractions of the box, or `\"center\"`, `\"left\"`, `\"right\"`, `\"top\"`, "
    "`\"bottom\"`, alone or for one axis |\n"
    "| colour | `\"#rgb\"`, `\"#rgba\"`, `\"#rrggbb\"`, `\"#rrggbbaa\"`, or a theme token such as "
    "`\"$accent\"` |\n"
    "| gradient | a list of colours with options; see [drawing](drawing.md#boxes) |\n"
    "| track | a length, or `\"1fr\"` |\n\n"
    "Defaults are those of a plain `ui.view`; the theme changes some for buttons and edits.\n";

static void print_row(const lun_property_info *info) {
  printf("| `%s` | %s", info->name,
         info->type == LUN_TYPE_EVENT ? (info->bubbles ? "yes" : "no") : info->type_doc);
  for (const char *const *word = info->keywords; word && *word; word++)
    printf("%s`%s`", word == info->keywords ? "" : ", ", *word);
  if (info->type != LUN_TYPE_EVENT)
    printf(info->initial ? " | `%s`" : " |%s", info->initial ? info->initial : "");
  printf(" | %s", info->doc);
  const char *separator = " Only on ";
  for (int kind = 0; kind < LUN_KIND_MOUNT && !(info->kinds >> LUN_KIND_VIEW & 1); kind++)
    if (info->kinds >> kind & 1) printf("%s`ui.%s`", separator, lun_kind_names[kind]), separator = ", ";
  puts(separator[0] == ',' ? ". |" : " |");
}

int main(void) {
  fputs(introduction, stdout);
  for (lun_property property = 0; property < LUN_PROPERTY_COUNT; property++) {
    const char *heading = lun_is_event(property)
                              ? "| Handler | Bubbles | When |\n|---|---|---|"
                              : "| Property | Type | Default | Meaning |\n|---|---|---|---|";
    if (lun_property_group(property)) printf("\n## %s\n\n%s\n", lun_property_group(property), heading);
    print_row(&lun_properties[property]);
  }
  return 0;
}
