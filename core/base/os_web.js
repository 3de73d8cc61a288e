// What os_web.c asks of the browser, as a library for emscripten.
mergeInto(LibraryManager.library, {
  lun_js_seconds: function () {
    return performance.now() / 1000;
  },

  lun_js_utc_offset: function (seconds) {
    return -60 * new Date(seconds * 1000).getTimezoneOffset();
  },
});
