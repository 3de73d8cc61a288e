#include "host/hooks.h"

#include "base/host_call.h"
#include "host/ui.h"

// A call of a hook that takes or gives one pointer at most.
typedef struct hook_call {
  const lun_host_hooks *hooks;
  const void *pointer;
} hook_call;

static const void *call_hook(lun_ui *ui, const char *what, void (*run)(void *call), const void *argument) {
  hook_call call = {.hooks = &ui->hooks, .pointer = argument};
  lun_call_host(ui->mods->env, what, run, &call);
  return call.pointer;
}

static void run_paste(void *user) {
  hook_call *call = user;
  call->pointer = call->hooks->clipboard.get(call->hooks->clipboard.user);
}

static void run_copy(void *user) {
  const hook_call *call = user;
  call->hooks->clipboard.set(call->hooks->clipboard.user, call->pointer);
}

static const char *paste(void *ui) { return call_hook(ui, "clipboard", run_paste, NULL); }
static void copy(void *ui, const char *text) { call_hook(ui, "clipboard", run_copy, text); }

void lun_set_clipboard(lun_ui *ui, lun_clipboard clipboard) {
  if (!ui) return;
  ui->hooks.clipboard = clipboard;
  lun_clipboard guarded = {
      .get = clipboard.get ? paste : NULL, .set = clipboard.set ? copy : NULL, .user = ui};
  lun_instance_set_clipboard(ui->instance, guarded);
}

lun_clipboard lun_get_clipboard(const lun_ui *ui) { return ui ? ui->hooks.clipboard : (lun_clipboard){0}; }

static void run_start(void *user) {
  const hook_call *call = user;
  call->hooks->text_input.start(call->hooks->text_input.user, call->pointer);
}

static void run_update(void *user) {
  const hook_call *call = user;
  call->hooks->text_input.update(call->hooks->text_input.user, call->pointer);
}

static void run_stop(void *user) {
  const hook_call *call = user;
  call->hooks->text_input.stop(call->hooks->text_input.user);
}

static void start(void *ui, const lun_text_field *field) { call_hook(ui, "text input", run_start, field); }
static void update(void *ui, const lun_text_field *field) { call_hook(ui, "text input", run_update, field); }
static void stop(void *ui) { call_hook(ui, "text input", run_stop, NULL); }

void lun_set_text_input(lun_ui *ui, lun_text_input text_input) {
  if (!ui) return;
  lun_text_input guarded = {.start = text_input.start ? start : NULL,
                            .update = text_input.update ? update : NULL,
                            .stop = text_input.stop ? stop : NULL,
                            .user = ui};
  // This may call the old `stop` hook, so ui->hooks is replaced only afterwards.
  lun_instance_set_text_input(ui->instance, guarded);
  ui->hooks.text_input = text_input;
}

static void run_cue(void *user) {
  const hook_call *call = user;
  call->hooks->feedback.cue(call->hooks->feedback.user, call->pointer);
}

static void run_speak(void *user) {
  const hook_call *call = user;
  call->hooks->feedback.speak(call->hooks->feedback.user, call->pointer);
}

static void cue(void *ui, const char *name) { call_hook(ui, "feedback", run_cue, name); }
static void speak(void *ui, const lun_spoken *control) { call_hook(ui, "feedback", run_speak, control); }

void lun_set_feedback(lun_ui *ui, lun_feedback feedback) {
  if (!ui) return;
  ui->hooks.feedback = feedback;
  lun_feedback guarded = {
      .cue = feedback.cue ? cue : NULL, .speak = feedback.speak ? speak : NULL, .user = ui};
  lun_instance_set_feedback(ui->instance, guarded);
}

static void run_menu_hook(void *user) {
  const hook_call *call = user;
  call->hooks->menus.changed(call->hooks->menus.user, call->pointer);
}

static void menu_changed(void *ui, const lun_menu_change *change) {
  call_hook(ui, "menu hook", run_menu_hook, change);
}

void lun_set_menu_hook(lun_ui *ui, lun_menu_hook hook) {
  if (!ui) return;
  ui->hooks.menus = hook;
  lun_instance_menus(ui->instance)->host_hook =
      (lun_menu_hook){.changed = hook.changed ? menu_changed : NULL, .user = ui};
}

typedef struct storage_call {
  const lun_storage *storage;
  const char *mod, *name, *data;
  size_t size;
  lun_error *error;
  bool ok;
} storage_call;

static void run_read(void *user) {
  storage_call *call = user;
  call->ok =
      call->storage->read(call->storage->user, call->mod, call->name, &call->data, &call->size, call->error);
}

static void run_write(void *user) {
  storage_call *call = user;
  call->ok =
      call->storage->write(call->storage->user, call->mod, call->name, call->data, call->size, call->error);
}

static bool call_storage(lun_ui *ui, void (*run)(void *call), storage_call *call, lun_error *error) {
  lun_error unwanted;
  call->storage = &ui->hooks.storage;
  call->error = error ? error : &unwanted;
  if (lun_try_host(ui->mods->env->guard, run, call, error)) return call->ok;
  return LUN_FAIL_IN(error, "the game's storage failed: ");
}

static bool read_save(void *ui, const char *mod, const char *name, const char **data, size_t *size,
                      lun_error *error) {
  storage_call call = {.mod = mod, .name = name};
  if (!call_storage(ui, run_read, &call, error)) return false;
  *data = call.data;
  *size = call.size;
  return true;
}

static bool write_save(void *ui, const char *mod, const char *name, const char *data, size_t size,
                       lun_error *error) {
  storage_call call = {.mod = mod, .name = name, .data = data, .size = size};
  return call_storage(ui, run_write, &call, error);
}

void lun_set_storage(lun_ui *ui, lun_storage storage) {
  if (!ui) return;
  ui->hooks.storage = storage;
  lun_storage guarded = {.read = read_save, .write = write_save, .user = ui};
  lun_instance_set_storage(ui->instance, storage.read && storage.write ? guarded : (lun_storage){0});
}
