// A host in C++, whose every kind of callback throws. It does nothing to prepare for that.
#include <lunette/lunette.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

#include "../check.h"

namespace {

std::string errors, printed;
int thrown = 0;
int unwound = 0;

struct Unwinding {
  ~Unwinding() { unwound++; }
};

// It converts to a callback of any type.
template <typename Result, typename... Arguments> Result fail(Arguments...) {
  Unwinding unwinding;
  thrown++;
  throw std::runtime_error("boom");
}

void keep_log(void *, lun_log_level level, const char *message) {
  (level == LUN_LOG_ERROR ? errors : printed) += std::string(message) + "\n";
  if (std::strcmp(message, "throw") == 0) throw 1;
}

bool read_script(void *text, const char *path, const void **data, size_t *size, lun_error *) {
  if (std::strcmp(path, "init.lua") != 0) return true;
  *data = text;
  *size = std::strlen(static_cast<const char *>(text));
  return true;
}

lun_mod_options serving(const std::string &script) {
  lun_mod_options options = {};
  options.time_limit = 60;
  options.files.read = read_script;
  options.files.user = const_cast<char *>(script.c_str());
  return options;
}

lun_config usual_config() {
  lun_config config = {};
  config.display.width = config.display.height = 100;
  config.logger.write = keep_log;
  return config;
}

// An instance that must still do all that it refuses inside a callback, once its test is over.
struct Game {
  lun_ui *ui;
  std::string script;

  explicit Game(lun_config config = usual_config()) : ui(lun_create(&config, nullptr)) {
    CHECK(ui && lun_set_storage_folder(ui, nullptr, nullptr));
  }

  ~Game() {
    std::string probe = "require('lunette').after(0, function() print('alive') end)";
    lun_mod_options options = serving(probe);
    lun_mod *mod = lun_load_mod(ui, "probe", &options, nullptr);
    lun_update(ui, 0.1);
    CHECK(printed.find("alive") != std::string::npos && lun_unload_mod(mod, nullptr));
    lun_destroy(ui);
    CHECK(errors.find("cannot be done") == std::string::npos);
    CHECK(thrown == unwound && std::uncaught_exceptions() == 0);
    errors.clear();
    printed.clear();
  }

  void load(const char *code) {
    script = std::string("local ui = require('lunette') ") + code;
    lun_mod_options options = serving(script);
    lun_error error;
    bool ok = lun_load_mod(ui, "game", &options, &error);
    if (!ok) std::fprintf(stderr, "%s\n", error.message);
    CHECK(ok);
    lun_update(ui, 0);
  }

  void send(lun_input_type type, int key = 0, unsigned modifiers = 0) const {
    lun_input input = {};
    input.type = type;
    input.x = input.y = 5;
    input.key = static_cast<lun_key>(key);
    input.modifiers = modifiers;
    lun_send_input(ui, &input);
    lun_update(ui, 0.01);
  }
};

bool heard(const std::string &log, const char *part) {
  if (log.find(part) != std::string::npos) return true;
  std::fprintf(stderr, "expected '%s' in:\n%s", part, log.c_str());
  return false;
}

void test_subscriptions() {
  Game game;
  CHECK(lun_register_function(game.ui, "heal", fail, nullptr, nullptr, nullptr));
  CHECK(lun_listen_event(game.ui, "hit", fail, nullptr, nullptr));
  CHECK(lun_watch_data(game.ui, "hp", fail, nullptr, nullptr));
  game.load("print(pcall(ui.host.heal)) ui.emit('hit', { 1, 'two' })");
  CHECK(heard(printed, "ui.host.heal: it threw: boom") && heard(errors, "'hit': it threw: boom"));
  for (int hp = 1; hp <= 2; hp++) {
    int before = thrown;
    CHECK(lun_set_data(game.ui, "hp", lun_data_integer(hp), nullptr));
    lun_update(game.ui, 0);
    CHECK(thrown == before + 1 && heard(errors, "watcher of 'hp' failed: it threw: boom"));
  }
}

void test_hooks() {
  Game game;
  lun_set_clipboard(game.ui, {fail, fail});
  lun_set_text_input(game.ui, {fail, fail, fail});
  lun_set_feedback(game.ui, {fail, fail});
  lun_set_cursor_hook(game.ui, {fail});
  lun_set_menu_hook(game.ui, {fail});
  lun_set_storage(game.ui, {fail, fail});
  game.load("ui.push { view = function() return ui.edit { text = 'ab', width = 100, height = 100 } end } "
            "ui.cue('beep') print('throw') "
            "local Note = ui.model('Note', { ui.field.integer('n') }) print(ui.save('note', Note {}))");
  game.send(LUN_POINTER_MOVE);
  game.send(LUN_KEY_PRESS, 'a', LUN_CTRL);
  for (char key : {'c', 'v'}) {
    int before = thrown;
    game.send(LUN_KEY_PRESS, key, LUN_CTRL);
    CHECK(thrown > before);
  }
  for (const char *hook : {"clipboard", "text input", "feedback", "cursor hook", "menu hook"})
    CHECK(heard(errors, (std::string("the game's ") + hook + " failed: it threw: boom").c_str()));
  CHECK(heard(printed, "the game's storage failed: it threw: boom"));
}

void test_view_types() {
  Game game;
  lun_view_type type = {fail, fail, fail, fail, fail};
  CHECK(lun_register_view_type(game.ui, "gauge", &type, nullptr));
  game.load(
      "ui.push { view = function() return ui.create('gauge', { min_width = 100, min_height = 100 }) end }");
  game.send(LUN_POINTER_MOVE);
  CHECK(lun_close_menu(game.ui, nullptr));
  lun_update(game.ui, 1);
  for (const char *callback : {"create", "measure", "paint", "event", "destroy"})
    CHECK(heard(errors, (std::string("`") + callback + "` of a view type failed: it threw: boom").c_str()));
}

void test_loading() {
  Game game;
  lun_error error;
  std::string script = "print('loaded')";
  lun_mod_options options = serving(script);
  options.prepare = fail;
  CHECK(!lun_load_mod(game.ui, "game", &options, &error) && heard(error.message, "boom"));
  options = serving(script);
  options.files.read = fail;
  CHECK(!lun_load_mod(game.ui, "game", &options, &error) && heard(error.message, "boom"));
  CHECK(printed.empty());

  static const unsigned char manifest[] = R"({ "permissions": ["theme"] })";
  static const lun_file bundle[] = {
      {"mod.json", manifest, sizeof manifest - 1}, {"init.lua", manifest, 0}, {}};
  options = {};
  options.bundle = bundle;
  options.role = LUN_ROLE_STRANGER;
  options.grant = fail;
  CHECK(lun_load_mod(game.ui, "asker", &options, &error) && heard(errors, "`grant` failed: it threw: boom"));
}

void test_game_assets() {
  Game game;
  lun_error error;
  lun_files files = {fail, nullptr, fail};
  CHECK(!lun_list_mods(game.ui, "mods", &files, &error) && error.code == LUN_ERROR_FILE);
  lun_image_hook hook = {fail};
  CHECK(lun_set_image_hook(game.ui, &hook, nullptr));
  game.load("ui.push { view = function() return ui.image { src = 'host:map' } end }");
  CHECK(heard(error.message, "boom") && heard(errors, "'host:map' of 'game': it threw: boom"));
}

void *resize(void *is_failing, void *block, size_t, size_t size) {
  if (size && *static_cast<bool *>(is_failing)) throw std::bad_alloc();
  if (size) return std::realloc(block, size);
  std::free(block);
  return nullptr;
}

void test_allocator() {
  bool is_failing = true;
  lun_config config = usual_config();
  config.allocator = {resize, &is_failing};
  lun_error error;
  CHECK(!lun_create(&config, &error) && error.code == LUN_ERROR_MEMORY);
  is_failing = false;
  Game game(config);
  is_failing = true;
  std::string text(100000, 'x');
  CHECK(!lun_set_data(game.ui, "text", lun_data_text(text.c_str()), &error) &&
        error.code == LUN_ERROR_MEMORY);
  is_failing = false;
}

void test_font_pool() {
  bool is_failing = false;
  lun_allocator allocator = {resize, &is_failing};
  lun_font_pool *pool = lun_font_pool_create(&allocator, nullptr);
  Game game;
  lun_use_font_pool(game.ui, pool);
  lun_font_pool_release(pool);
  static const char script[] = "local ui = require('lunette') "
                               "ui.push { view = function() return ui.text { 'a', font = 'a.ttf' } end }";
  std::ifstream file("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", std::ios::binary);
  static const std::vector<unsigned char> font(std::istreambuf_iterator<char>(file), {});
  static const lun_file bundle[] = {
      {"init.lua", reinterpret_cast<const unsigned char *>(script), sizeof script - 1},
      {"a.ttf", font.data(), font.size()},
      {}};
  lun_mod_options options = {};
  options.bundle = bundle;
  is_failing = true;
  CHECK(lun_load_mod(game.ui, "game", &options, nullptr));
  lun_update(game.ui, 0);
  is_failing = false;
  CHECK(heard(errors, "'a.ttf' of 'game': out of memory"));
}

} // namespace

int main() {
  test_subscriptions();
  test_hooks();
  test_view_types();
  test_loading();
  test_game_assets();
  test_allocator();
  test_font_pool();
}
