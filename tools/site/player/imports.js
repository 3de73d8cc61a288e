// The functions of imports.h, as a library for emscripten. Each passes its call on to an option of the module.
/* global mergeInto, LibraryManager, Module, UTF8ToString, allocateUTF8 */
mergeInto(LibraryManager.library, {
  page_log: function (level, message) {
    Module["onLog"]({ level: UTF8ToString(level), message: UTF8ToString(message) });
  },

  page_read_save__deps: ["malloc"],
  page_read_save: function (mod, name) {
    const text = Module["saves"].read(UTF8ToString(mod), UTF8ToString(name));
    return text === undefined ? 0 : allocateUTF8(text);
  },

  page_write_save: function (mod, name, text, size) {
    return Module["saves"].write(UTF8ToString(mod), UTF8ToString(name), UTF8ToString(text, size));
  },

  page_report_spec: function (outcome, name, message) {
    Module["onSpec"]({ outcome: UTF8ToString(outcome), name: UTF8ToString(name), message: UTF8ToString(message) });
  },
});
