// The browser's side of keyboard.c, as a library for emscripten.
mergeInto(LibraryManager.library, {
  $lunetteKeyboard__deps: ["$lunetteCanvas"],
  $lunetteKeyboard: {
    // The keyCode of a press that an input method has had.
    COMPOSING: 229,

    send: function (page, name, event) {
      return lunetteCanvas.send(page, name, event, {
        code: event.code,
        key: event.key,
        isShifted: event.shiftKey || event.altKey || event.getModifierState("AltGraph"),
        isLetter: event.key.toLowerCase() !== event.key.toUpperCase() && !event.altKey,
      });
    },

    isCommand: function (event) {
      return (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    },

    isCharacter: function (event) {
      return [...event.key].length === 1 && !lunetteKeyboard.isCommand(event);
    },

    // As browsers do, it takes a letter of another alphabet for the Latin one in its place.
    commandOf: function (event) {
      if (!lunetteKeyboard.isCommand(event)) return "";
      return (event.key.codePointAt(0) < 128 ? event.key : event.code.replace("Key", "")).toLowerCase();
    },

    isPaste: function (event) {
      return lunetteKeyboard.commandOf(event) === "v" || (event.key === "Insert" && event.shiftKey);
    },

    // An open menu takes every key. But the player must still be able to reload, zoom and reach the address bar.
    isBrowsers: function (event) {
      const command = lunetteKeyboard.commandOf(event);
      if (["r", "l", "+", "-", "=", "0"].includes(command) || (command === "i" && event.shiftKey)) return true;
      return ["F5", "F6", "F11"].includes(event.key);
    },

    press: function (page, event) {
      if (event.isComposing || event.keyCode === lunetteKeyboard.COMPOSING) return;
      // Tab goes round and round in a menu. Right after Escape it leaves the canvas, as it leaves a code editor.
      const leaves = event.key === "Tab" && page.lastKey === "Escape";
      if (event.key !== "Shift") page.lastKey = event.key;
      if (leaves) return;
      const isInField = event.target !== page.canvas;
      // Only the event that follows has the clipboard's text.
      if (isInField && lunetteKeyboard.isPaste(event)) return;

      let isTaken = lunetteKeyboard.send(page, "keyDown", event);
      // macOS tells of no release while Command is held.
      if (event.metaKey && event.key !== "Meta") lunetteKeyboard.send(page, "keyUp", event);
      const isCharacter = lunetteKeyboard.isCharacter(event);
      // The field types these, and then tells what they came to.
      if (isInField && (isCharacter || event.key === "Dead")) return;
      if (isCharacter && lunetteCanvas.send(page, "text", event, { text: event.key })) isTaken = true;
      if (isTaken && !lunetteKeyboard.isBrowsers(event)) event.preventDefault();
    },

    // An autofill sends events that have no key.
    hear: function (page, element) {
      lunetteCanvas.listen(page, element, "keydown", (event) => {
        if (event.key) lunetteKeyboard.press(page, event);
      });
      lunetteCanvas.listen(page, element, "keyup", (event) => {
        if (event.key && lunetteKeyboard.send(page, "keyUp", event)) event.preventDefault();
      });
    },

    // Only Chromium tells the layout, and not to a frame. Elsewhere it is learned as keys are pressed.
    tellLayout: async function (page) {
      const layout = await navigator.keyboard.getLayoutMap().catch(() => []);
      if (page.detached.signal.aborted) return;
      for (const [code, key] of layout) lunetteCanvas.send(page, "layout", null, { code, key });
    },

    attach: function (page) {
      lunetteKeyboard.hear(page, page.canvas);
      if (navigator.keyboard) lunetteKeyboard.tellLayout(page);
    },
  },
});
