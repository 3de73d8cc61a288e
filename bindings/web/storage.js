// The browser's side of storage.c, as a library for emscripten.
mergeInto(LibraryManager.library, {
  $lunetteStorage: {
    prefixes: [],

    // The mod's id is escaped, so that no slash in it can reach another mod's saves.
    keyOf: function (storage, mod, name) {
      return `${lunetteStorage.prefixes[storage]}/${encodeURIComponent(UTF8ToString(mod))}/${UTF8ToString(name)}`;
    },

    // A browser may refuse a page its storage, and gives it only a few megabytes.
    attempt: function (action, message, messageSize) {
      try {
        action();
        return true;
      } catch (cause) {
        const isFull = cause.name === "QuotaExceededError";
        stringToUTF8(isFull ? "the browser's storage for this site is full" : cause.message, message, messageSize);
        return false;
      }
    },
  },

  lun_js_open_storage__deps: ["$lunetteStorage"],
  lun_js_open_storage: function (prefixPointer) {
    const prefix = UTF8ToString(prefixPointer);
    if (!lunetteStorage.prefixes.includes(prefix)) lunetteStorage.prefixes.push(prefix);
    return lunetteStorage.prefixes.indexOf(prefix);
  },

  lun_js_read_save__deps: ["$lunetteStorage", "$lunetteCopyText"],
  lun_js_read_save: function (storage, mod, name, textOut, sizeOut, message, messageSize) {
    const read = () => {
      const text = localStorage.getItem(lunetteStorage.keyOf(storage, mod, name));
      if (text === null) return;
      const copy = lunetteCopyText(text);
      if (!copy.pointer) throw new Error("out of memory");
      HEAPU32[textOut >> 2] = copy.pointer;
      HEAPU32[sizeOut >> 2] = copy.size;
    };
    return lunetteStorage.attempt(read, message, messageSize);
  },

  lun_js_write_save__deps: ["$lunetteStorage"],
  lun_js_write_save: function (storage, mod, name, text, size, message, messageSize) {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    const key = lunetteStorage.keyOf(storage, mod, name);
    const write = () => localStorage.setItem(key, decoder.decode(HEAPU8.slice(text, text + size)));
    return lunetteStorage.attempt(write, message, messageSize);
  },
});
