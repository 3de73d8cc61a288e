#include "sdl/text_input.h"

#include "adapter/utf8.h"

void lun_sdl_place_caret(const lun_sdl *adapter) {
  if (!adapter->is_typing) return;
  lun_window_metrics window = lun_sdl_measure(adapter->window);
  lun_surface_point start = lun_surface_to_window(&adapter->surface, window, adapter->caret_start);
  lun_surface_point end = lun_surface_to_window(&adapter->surface, window, adapter->caret_end);
  SDL_Rect caret = {.x = (int)start.x,
                    .y = (int)start.y,
                    .w = (int)SDL_ceilf(end.x - start.x),
                    .h = (int)SDL_ceilf(end.y - start.y)};
  SDL_SetTextInputArea(adapter->window, &caret, 0);
}

static void place(void *user, const lun_text_field *field) {
  lun_sdl *adapter = user;
  adapter->caret_start = (lun_surface_point){.x = field->caret_x, .y = field->caret_y};
  adapter->caret_end = (lun_surface_point){.x = field->caret_x + field->caret_width,
                                           .y = field->caret_y + field->caret_height};
  lun_sdl_place_caret(adapter);
}

#ifdef LUN_SDL2
static void open_keyboard(const lun_sdl *adapter, const lun_text_field *field) {
  (void)adapter;
  (void)field;
  SDL_StartTextInput();
}
#else
static void open_keyboard(const lun_sdl *adapter, const lun_text_field *field) {
  SDL_TextInputType type = field->numeric ? SDL_TEXTINPUT_TYPE_NUMBER : SDL_TEXTINPUT_TYPE_TEXT;
  if (field->password) type = SDL_TEXTINPUT_TYPE_TEXT_PASSWORD_HIDDEN;
  SDL_PropertiesID properties = SDL_CreateProperties();
  SDL_SetNumberProperty(properties, SDL_PROP_TEXTINPUT_TYPE_NUMBER, type);
  SDL_SetBooleanProperty(properties, SDL_PROP_TEXTINPUT_MULTILINE_BOOLEAN, field->multiline);
  SDL_SetBooleanProperty(properties, SDL_PROP_TEXTINPUT_AUTOCORRECT_BOOLEAN, !field->password);
  SDL_StartTextInputWithProperties(adapter->window, properties);
  SDL_DestroyProperties(properties);
}
#endif

static void start(void *user, const lun_text_field *field) {
  lun_sdl *adapter = user;
  adapter->game_has_text_input = SDL_TextInputActive(adapter->window);
  adapter->is_typing = true;
  place(adapter, field);
  open_keyboard(adapter, field);
}

static void stop(void *user) {
  lun_sdl *adapter = user;
  adapter->is_typing = false;
  SDL_ClearComposition(adapter->window);
  if (!adapter->game_has_text_input) SDL_StopTextInput(adapter->window);
}

void lun_sdl_connect_text_input(lun_sdl *adapter) {
#ifdef LUN_SDL2
  // Without this, a composition of more than ten Chinese characters comes in pieces.
  if (!SDL_GetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT))
    adapter->frees_long_text = SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
#endif
  lun_text_input hooks = {.start = start, .update = place, .stop = stop, .user = adapter};
  lun_set_text_input(adapter->surface.ui, hooks);
}

void lun_sdl_disconnect_text_input(lun_sdl *adapter) {
  lun_set_text_input(adapter->surface.ui, (lun_text_input){0});
#ifdef LUN_SDL2
  if (adapter->frees_long_text) SDL_ResetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT);
  adapter->frees_long_text = false;
#endif
}

// SDL counts characters, and gives -1 for what the input method has not said.
static bool compose(const lun_sdl *adapter, const SDL_Event *event, const char *text, int first, int count) {
  lun_input input = lun_sdl_input(adapter, event, LUN_COMPOSE);
  input.text = text ? text : "";
  input.start = lun_adapter_utf8_size(input.text, first < 0 ? SDL_MAX_SINT32 : first);
  input.end = input.start + lun_adapter_utf8_size(input.text + input.start, count);
  input.cursor = input.end;
  return lun_surface_send_typing(&adapter->surface, &input);
}

bool lun_sdl_send_text(lun_sdl *adapter, const SDL_Event *event) {
#ifdef LUN_SDL2
  if (event->type == SDL_TEXTEDITING_EXT) {
    // The adapter that has the keyboard may have freed the text.
    if (adapter->surface.seat.ignores_keyboard) return false;
    const SDL_TextEditingExtEvent *edit = &event->editExt;
    bool is_taken = lun_sdl_is_window(adapter, edit->windowID) &&
                    compose(adapter, event, edit->text, edit->start, edit->length);
    if (adapter->frees_long_text) SDL_free(edit->text);
    // Once it is freed, the game must not look at it.
    return is_taken || adapter->frees_long_text;
  }
#endif
  if (event->type == SDL_EVENT_TEXT_EDITING)
    return lun_sdl_is_window(adapter, event->edit.windowID) &&
           compose(adapter, event, event->edit.text, event->edit.start, event->edit.length);
  lun_input input = lun_sdl_input(adapter, event, LUN_TEXT);
  input.text = event->text.text;
  return lun_sdl_is_window(adapter, event->text.windowID) &&
         lun_surface_send_typing(&adapter->surface, &input);
}
