#pragma once

void test_c_api_page(void);
void test_views_from_c_page(void);
void test_game_assets_page(void);
void test_mod_managers_page(void);
void test_renderers_page(void);
void test_editing_page(void);
