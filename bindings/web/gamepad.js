// The browser's side of gamepad.c, as a library for emscripten.
mergeInto(LibraryManager.library, {
  lun_js_read_pads: function (readings, count) {
    const BUTTONS = 16;
    const AXES = 4;
    let pads;
    try {
      pads = navigator.getGamepads();
    } catch (refusal) {
      return; // A frame needs its page's permission, and some browsers want HTTPS.
    }
    for (const pad of pads) {
      // Without the standard mapping, nothing says which button is which.
      if (!pad || !pad.connected || pad.mapping !== "standard" || pad.index >= count) continue;
      // Chromium names the maker as in "(Vendor: 054c Product: 0ce6)", and Firefox as in "54c-ce6-DualSense".
      const vendor = /(?:Vendor: |^)([0-9a-f]{3,4})[ -]/.exec(pad.id);
      const start = readings / 4 + pad.index * (2 + BUTTONS + AXES);
      HEAPF32.set([1, vendor ? parseInt(vendor[1], 16) : 0], start);
      HEAPF32.set(pad.buttons.slice(0, BUTTONS).map((button) => button.value), start + 2);
      HEAPF32.set(pad.axes.slice(0, AXES), start + 2 + BUTTONS);
    }
  },
});
