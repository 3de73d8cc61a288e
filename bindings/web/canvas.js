// The browser's side of web.c, as a library for emscripten. A `page` is what one adapter knows of the page.
mergeInto(LibraryManager.library, {
  // The text as UTF-8 and a zero, in memory from malloc. The pointer is 0 when there is none.
  $lunetteCopyText__deps: ["malloc"],
  $lunetteCopyText: function (text) {
    const bytes = new TextEncoder().encode(text);
    const pointer = _malloc(bytes.length + 1);
    if (pointer) {
      HEAPU8.set(bytes, pointer);
      HEAPU8[pointer + bytes.length] = 0;
    }
    return { pointer, size: bytes.length };
  },

  $lunetteCanvas: {
    // In the order of lun_web_event.
    EVENTS: [
      "mouseMove", "mouseDown", "mouseUp", "mouseLeave", "wheel", "touchBegin", "touchMove", "touchEnd", "touchCancel",
      "keyDown", "keyUp", "layout", "text", "compose", "replace", "paste", "softKeyboard", "focus", "blur",
    ],
    pages: {}, // by the adapter's address
    received: {}, // the members of the event that the C is being given

    // Returns whether the UI took it. `source` is the browser's event, if there is one.
    send: function (page, name, source, members) {
      const received = { time: (source ? source.timeStamp : performance.now()) / 1000, ...members };
      if (source && source.getModifierState) {
        // Windows reports AltGr as Ctrl and Alt.
        const isAltGraph = source.getModifierState("AltGraph");
        const held = [source.shiftKey, source.ctrlKey && !isAltGraph, source.altKey && !isAltGraph, source.metaKey];
        received.modifiers = held.reduce((bits, isHeld, index) => bits | (isHeld << index), 0);
      }
      lunetteCanvas.received = received;
      return Boolean(page.receive(page.adapter, lunetteCanvas.EVENTS.indexOf(name)));
    },

    // In the capturing phase, so that the game's own listeners come later and can ask lun_web_took.
    listen: function (page, target, type, listener) {
      target.addEventListener(type, listener, { capture: true, passive: false, signal: page.detached.signal });
    },

    // Where the inside of the canvas's border is in the viewport, and by how much the page has transformed it.
    frameOf: function (canvas) {
      const box = canvas.getBoundingClientRect();
      const isScaled = Math.abs(box.width - canvas.offsetWidth) >= 1 || Math.abs(box.height - canvas.offsetHeight) >= 1;
      const scaleX = isScaled ? box.width / canvas.offsetWidth : 1;
      const scaleY = isScaled ? box.height / canvas.offsetHeight : 1;
      return { x: box.left + canvas.clientLeft * scaleX, y: box.top + canvas.clientTop * scaleY, scaleX, scaleY };
    },

    // The canvas has the page's focus, or while an edit is typed in, the hidden field has it in its place.
    hasFocus: function (page) {
      return document.activeElement === page.canvas || (page.field !== null && document.activeElement === page.field.element);
    },

    // The instance is not told of what the action does to the focus. It may be in the midst of an update.
    quietly: function (page, action) {
      page.isQuiet = true;
      action();
      page.isQuiet = false;
    },

    takeFocus: function (page) {
      (page.field ? page.field.element : page.canvas).focus({ preventScroll: true });
    },

    hearFocus: function (page, element) {
      const isInside = (other) => other === page.canvas || (page.field !== null && other === page.field.element);
      for (const type of ["focus", "blur"]) {
        lunetteCanvas.listen(page, element, type, (event) => {
          if (page.isQuiet || isInside(event.relatedTarget)) return;
          lunetteCanvas.send(page, type, event);
        });
      }
    },

    // Gives the canvas a pixel for each of the screen's.
    fit: function (canvas) {
      const { clientWidth, clientHeight } = canvas;
      const width = Math.round(clientWidth * devicePixelRatio);
      const height = Math.round(clientHeight * devicePixelRatio);
      if (!width || !height || (canvas.width === width && canvas.height === height)) return;
      canvas.width = width;
      canvas.height = height;
      // A canvas that no style gives a size is as large as its pixels, and would now grow with every frame.
      if (Math.abs(canvas.clientWidth - clientWidth) > 1) canvas.style.width = `${clientWidth}px`;
      if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = `${clientHeight}px`;
    },

    find: function (selector) {
      try {
        return typeof document === "undefined" ? null : document.querySelector(selector);
      } catch (malformed) {
        return null;
      }
    },
  },

  lun_js_number__deps: ["$lunetteCanvas"],
  lun_js_number: function (name) {
    return Number(lunetteCanvas.received[UTF8ToString(name)]) || 0;
  },

  lun_js_text__deps: ["$lunetteCanvas", "$lunetteCopyText"],
  lun_js_text: function (name) {
    return lunetteCopyText(lunetteCanvas.received[UTF8ToString(name)] || "").pointer;
  },

  lun_js_attach__deps: ["$lunetteCanvas", "$lunettePointer", "$lunetteKeyboard", "$lunetteTextInput"],
  lun_js_attach: function (adapter, selector, receive) {
    const canvas = lunetteCanvas.find(UTF8ToString(selector));
    if (!canvas || canvas.localName !== "canvas") return false;
    const page = {
      adapter,
      canvas,
      receive: wasmTable.get(receive),
      detached: new AbortController(),
      field: null,
      cursor: null,
      contextLosses: 0,
      arrivals: 0,
    };
    lunetteCanvas.pages[adapter] = page;
    if (!canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
    lunetteCanvas.hearFocus(page, canvas);
    lunetteCanvas.listen(page, canvas, "webglcontextlost", (event) => {
      event.preventDefault(); // or the browser never gives it back
      page.contextLosses++;
    });
    lunettePointer.attach(page);
    lunetteKeyboard.attach(page);
    lunetteTextInput.attach(page);
    return true;
  },

  lun_js_detach__deps: ["$lunetteCanvas"],
  lun_js_detach: function (adapter) {
    lunetteCanvas.pages[adapter].detached.abort();
    delete lunetteCanvas.pages[adapter];
  },

  lun_js_update__deps: ["$lunetteCanvas", "$lunetteSite", "$lunetteTextInput"],
  lun_js_update: function (adapter, fits, measures) {
    const page = lunetteCanvas.pages[adapter];
    const { canvas } = page;
    if (fits) lunetteCanvas.fit(canvas);
    HEAPF32.set([canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height, devicePixelRatio], measures / 4);
    page.arrivals = lunetteSite.arrivals;
    // That runs once the game's frame is over, and the instance has told what has become of the edit.
    if (page.field) queueMicrotask(() => lunetteTextInput.mirror(page));
  },

  lun_js_set_cursor__deps: ["$lunetteCanvas"],
  lun_js_set_cursor: function (adapter, namePointer) {
    const page = lunetteCanvas.pages[adapter];
    const name = namePointer ? UTF8ToString(namePointer) : null;
    if (name === page.cursor) return;
    if (page.cursor === null) page.gamesCursor = page.canvas.style.cursor;
    page.canvas.style.cursor = name === null ? page.gamesCursor : name;
    page.cursor = name;
  },

  // A browser allows it only over HTTPS, and soon after the player has pressed something.
  lun_js_copy: function (textPointer) {
    const copy = async (text) => navigator.clipboard.writeText(text);
    copy(UTF8ToString(textPointer)).catch((refusal) => err(`Lunette cannot copy to the clipboard: ${refusal.message}`));
  },

  // A font that has come since the last update is not in use yet.
  lun_js_is_loading__deps: ["$lunetteCanvas", "$lunetteSite"],
  lun_js_is_loading: function (adapter) {
    return lunetteSite.coming > 0 || lunetteSite.arrivals !== lunetteCanvas.pages[adapter].arrivals;
  },

  lun_js_is_context_lost__deps: ["$GL"],
  lun_js_is_context_lost: function () {
    return GL.currentContext.GLctx.isContextLost();
  },

  lun_js_context_losses__deps: ["$lunetteCanvas"],
  lun_js_context_losses: function (adapter) {
    return lunetteCanvas.pages[adapter].contextLosses;
  },
});
