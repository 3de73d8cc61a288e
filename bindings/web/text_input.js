// The browser's side of text_input.c, as a library for emscripten. Input methods, soft keyboards and pasting work only
// in a field of the page's. So while an edit is typed in, a hidden one lies at its caret, holds its text and has the
// focus. What the browser does to that field is sent on to the edit.
mergeInto(LibraryManager.library, {
  $lunetteTextInput__deps: ["$lunetteCanvas", "$lunetteKeyboard"],
  $lunetteTextInput: {
    // iOS zooms in on a field whose letters are smaller than 16 pixels.
    HIDDEN: "position: fixed; width: 1px; margin: 0; border: 0; padding: 0; font-size: 16px; opacity: 0;" +
      "white-space: pre; overflow: hidden; resize: none; pointer-events: none",

    bytesBefore: function (text, offset) {
      return new TextEncoder().encode(text.slice(0, offset)).length;
    },

    stateOf: function (element) {
      return { text: element.value, start: element.selectionStart, end: element.selectionEnd };
    },

    // Makes the field like the edit, as that was last told of. A change would end a composition.
    mirror: function (page) {
      const { field } = page;
      if (!field) return;
      const { element, edit } = field;
      const frame = lunetteCanvas.frameOf(page.canvas);
      element.style.left = `${frame.x + edit.caretX * frame.scaleX}px`;
      element.style.top = `${frame.y + edit.caretTop * frame.scaleY}px`;
      element.style.height = `${(edit.caretBottom - edit.caretTop) * frame.scaleY}px`;
      if (field.composition) return;
      if (element.value !== edit.text) element.value = edit.text;
      if (element.selectionStart !== edit.start || element.selectionEnd !== edit.end) {
        element.setSelectionRange(edit.start, edit.end);
      }
      field.sent = lunetteTextInput.stateOf(element);
    },

    // The range of the old text that was replaced, and by what. Where letters repeat there are several answers, so the
    // change is taken to end at the caret, and to begin no later than the old selection and than `latestStart`.
    changeOf: function (old, now, latestStart) {
      const isLowSurrogate = (text, at) => (text.charCodeAt(at) & 0xfc00) === 0xdc00;
      let start = 0;
      const mostBefore = Math.min(old.start, latestStart);
      while (start < mostBefore && old.text[start] === now.text[start]) start++;
      if (isLowSurrogate(old.text, start)) start--;
      let after = 0;
      const mostAfter = Math.min(old.text.length - start, now.text.length - Math.max(start, now.end));
      while (after < mostAfter && old.text[old.text.length - 1 - after] === now.text[now.text.length - 1 - after]) after++;
      if (isLowSurrogate(old.text, old.text.length - after)) after--;
      return { start, end: old.text.length - after, text: now.text.slice(start, now.text.length - after) };
    },

    replace: function (page, event, change) {
      const { text } = page.field.sent;
      const [start, end] = [change.start, change.end].map((offset) => lunetteTextInput.bytesBefore(text, offset));
      lunetteCanvas.send(page, "replace", event, { text: change.text, start, end });
    },

    // Keys may have moved the edit's caret since the last frame, so plain typing names no place.
    sendChange: function (page, event) {
      const { element, sent } = page.field;
      const now = lunetteTextInput.stateOf(element);
      const change = lunetteTextInput.changeOf(sent, now, now.start);
      const isAtSelection = change.start === sent.start && change.end === sent.end;
      if (isAtSelection && change.text) lunetteCanvas.send(page, "text", event, { text: change.text });
      else if (now.text !== sent.text) lunetteTextInput.replace(page, event, change);
      page.field.sent = now;
    },

    // Android's keyboards compose a word that is there already, which must first be taken out of the edit. Returns
    // where in the field the composition starts.
    beginComposition: function (page, event, draft) {
      const { element, sent } = page.field;
      const found = element.value.indexOf(draft, element.selectionEnd - draft.length);
      const start = found < 0 ? sent.start : Math.min(found, sent.start);
      const end = start + sent.text.length + draft.length - element.value.length;
      if (start !== sent.start || end !== sent.end) lunetteTextInput.replace(page, event, { start, end, text: "" });
      return start;
    },

    sendComposition: function (page, event) {
      const { element, composition } = page.field;
      const text = event.data || "";
      if (composition.start === null) composition.start = lunetteTextInput.beginComposition(page, event, text);
      const bytesTo = (offset) => lunetteTextInput.bytesBefore(text, Math.max(offset - composition.start, 0));
      const members = { text, start: bytesTo(element.selectionStart), end: bytesTo(element.selectionEnd) };
      lunetteCanvas.send(page, "compose", event, members);
    },

    hear: function (page, field) {
      const listen = (type, listener) => lunetteCanvas.listen(page, field.element, type, (event) => {
        if (page.field === field) listener(event);
      });
      listen("compositionstart", () => (field.composition = { start: null }));
      listen("input", (event) => {
        if (!field.composition) lunetteTextInput.sendChange(page, event);
        else if (event.inputType === "insertCompositionText") lunetteTextInput.sendComposition(page, event);
      });
      listen("compositionend", (event) => {
        if (field.composition && field.composition.start !== null) {
          lunetteCanvas.send(page, event.data ? "text" : "compose", event, { text: event.data });
          field.sent = lunetteTextInput.stateOf(field.element);
        }
        field.composition = null;
      });
      listen("paste", (event) => {
        event.preventDefault();
        lunetteCanvas.send(page, "paste", event, { text: event.clipboardData.getData("text/plain") });
      });
      lunetteKeyboard.hear(page, field.element);
      lunetteCanvas.hearFocus(page, field.element);
    },

    refocus: function (page) {
      lunetteCanvas.quietly(page, () => {
        page.field.element.blur();
        lunetteCanvas.takeFocus(page);
      });
    },

    // A browser commits the composition of a field that loses the focus.
    endComposition: function (page) {
      if (page.field && page.field.composition) lunetteTextInput.refocus(page);
    },

    // After a tap. A keyboard that the player has put away comes back only for a focus that is new.
    raiseKeyboard: function (page) {
      if (page.field && lunetteCanvas.hasFocus(page) && !page.hasKeyboard) lunetteTextInput.refocus(page);
      else lunetteCanvas.takeFocus(page);
    },

    // A soft keyboard shrinks the part of the page that can be seen, but not the page.
    attach: function (page) {
      const tell = (event) => {
        const isShown = visualViewport.height * visualViewport.scale < innerHeight - 1;
        if (!isShown && !page.hasKeyboard) return;
        page.hasKeyboard = isShown;
        const frame = lunetteCanvas.frameOf(page.canvas);
        const top = (visualViewport.offsetTop + visualViewport.height - frame.y) / frame.scaleY;
        lunetteCanvas.send(page, "softKeyboard", event, { isShown: isShown && lunetteCanvas.hasFocus(page), top });
      };
      lunetteCanvas.listen(page, visualViewport, "resize", tell);
      lunetteCanvas.listen(page, visualViewport, "scroll", tell);
      // The game may give the canvas the focus while an edit is typed in.
      lunetteCanvas.listen(page, page.canvas, "focusin", () => {
        if (page.field) lunetteCanvas.takeFocus(page);
      });
    },
  },

  lun_js_start_typing__deps: ["$lunetteCanvas", "$lunetteTextInput"],
  lun_js_start_typing: function (adapter, multiline, password, numeric) {
    const page = lunetteCanvas.pages[adapter];
    const element = document.createElement(multiline && !password ? "textarea" : "input");
    if (password) element.type = "password";
    if (numeric) element.inputMode = "decimal";
    element.autocomplete = "off";
    element.spellcheck = false;
    element.setAttribute("aria-label", page.canvas.getAttribute("aria-label") || document.title);
    element.style.cssText = lunetteTextInput.HIDDEN;
    // The field takes the canvas's place in the order of Tab too.
    page.field = { element, tabIndex: page.canvas.tabIndex, composition: null };
    element.tabIndex = page.canvas.tabIndex;
    page.canvas.tabIndex = -1;
    page.canvas.after(element);
    lunetteTextInput.hear(page, page.field);
    // A script that focuses an edit must not take the keys from another part of the page.
    if (lunetteCanvas.hasFocus(page)) lunetteCanvas.quietly(page, () => lunetteCanvas.takeFocus(page));
  },

  lun_js_show_field__deps: ["$lunetteCanvas", "$lunetteTextInput"],
  lun_js_show_field: function (adapter, text, startByte, endByte, caretX, caretTop, caretBottom) {
    const page = lunetteCanvas.pages[adapter];
    const [start, end] = [startByte, endByte].map((size) => (size ? UTF8ToString(text, size).length : 0));
    page.field.edit = { text: UTF8ToString(text), start, end, caretX, caretTop, caretBottom };
    lunetteTextInput.mirror(page);
  },

  lun_js_stop_typing__deps: ["$lunetteCanvas"],
  lun_js_stop_typing: function (adapter) {
    const page = lunetteCanvas.pages[adapter];
    const { field } = page;
    const hadFocus = lunetteCanvas.hasFocus(page);
    page.field = null;
    page.canvas.tabIndex = field.tabIndex;
    lunetteCanvas.quietly(page, () => {
      if (hadFocus) lunetteCanvas.takeFocus(page);
      field.element.remove();
    });
  },
});
