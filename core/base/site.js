// The functions of site.h, as a library for emscripten.
mergeInto(LibraryManager.library, {
  $lunetteSite__deps: ["$FS", "$PATH"],
  $lunetteSite: {
    // As lun_site_state.
    COMING: 0,
    HERE: 1,
    FAILED: 2,
    states: {},
    coming: 0,
    arrivals: 0,
    waitedSeconds: 0,

    keep: function (name, bytes) {
      const path = `/lunette-data/${name}`;
      FS.mkdirTree(PATH.dirname(path));
      FS.writeFile(path, bytes, { canOwn: true });
      lunetteSite.states[name] = lunetteSite.HERE;
    },

    fail: function (name, url, cause) {
      err(`Lunette cannot fetch ${url}: ${cause.message}`);
      lunetteSite.states[name] = lunetteSite.FAILED;
    },

    start: async function (name, url) {
      lunetteSite.states[name] = lunetteSite.COMING;
      lunetteSite.coming++;
      try {
        const response = await fetch(url);
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        lunetteSite.keep(name, new Uint8Array(await response.arrayBuffer()));
      } catch (cause) {
        lunetteSite.fail(name, url, cause);
      }
      lunetteSite.coming--;
      lunetteSite.arrivals++;
    },

    // A page that waits can ask only for text. In this encoding, the low byte of each character is the file's.
    wait: function (name, url) {
      const start = performance.now();
      try {
        const request = new XMLHttpRequest();
        request.open("GET", url, false);
        request.overrideMimeType("text/plain; charset=x-user-defined");
        request.send();
        if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
        const text = request.responseText;
        const bytes = new Uint8Array(text.length);
        for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
        lunetteSite.keep(name, bytes);
      } catch (cause) {
        lunetteSite.fail(name, url, cause);
      }
      lunetteSite.waitedSeconds += (performance.now() - start) / 1000;
    },
  },

  lun_site_fetch__deps: ["$lunetteSite"],
  lun_site_fetch: function (namePointer, mustWait) {
    const name = UTF8ToString(namePointer);
    if (!(name in lunetteSite.states)) {
      const url = locateFile(`lunette-data/${name}`);
      const isWorker = typeof document === "undefined";
      if (mustWait || isWorker) lunetteSite.wait(name, url);
      else lunetteSite.start(name, url);
    }
    return lunetteSite.states[name];
  },

  lun_site_arrivals__deps: ["$lunetteSite"],
  lun_site_arrivals: function () {
    return lunetteSite.arrivals;
  },

  lun_site_waited_seconds__deps: ["$lunetteSite"],
  lun_site_waited_seconds: function () {
    return lunetteSite.waitedSeconds;
  },
});
