// The manual's examples in C. Each file in the folder `manual` has those of one page, and then their checks.
#include "manual/pages.h"

int main(void) {
  test_c_api_page();
  test_views_from_c_page();
  test_game_assets_page();
  test_mod_managers_page();
  test_renderers_page();
  test_editing_page();
  return 0;
}
