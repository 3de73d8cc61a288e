// The browser's side of pointer.c, as a library for emscripten. It hears mouse and touch events rather than pointer
// events: those tell of only one button at a time, and cannot leave a finger to the page after the UI has declined it.
mergeInto(LibraryManager.library, {
  $lunettePointer__deps: ["$lunetteCanvas", "$lunetteTextInput"],
  $lunettePointer: {
    // For each deltaMode of a wheel event: pixels, lines and pages.
    UNITS_A_NOTCH: [100, 3, 1],

    placeOf: function (page, point) {
      const frame = lunetteCanvas.frameOf(page.canvas);
      return { x: (point.clientX - frame.x) / frame.scaleX, y: (point.clientY - frame.y) / frame.scaleY };
    },

    sendMouse: function (page, name, event, members) {
      const isCaptured = document.pointerLockElement === page.canvas;
      const all = { ...lunettePointer.placeOf(page, event), button: event.button, isCaptured, ...members };
      return lunetteCanvas.send(page, name, event, all);
    },

    hearMouse: function (page) {
      const { canvas } = page;
      const listen = (target, type, listener) => lunetteCanvas.listen(page, target, type, listener);
      let isDragging = false; // a button went down on the canvas, and one is still down
      let tookPress = false;

      // A browser makes up mouse events for a tap that the UI did not take.
      let isFinger = false;
      for (const type of ["pointerdown", "pointermove"]) {
        listen(window, type, (event) => (isFinger = event.pointerType === "touch"));
      }

      listen(canvas, "mousedown", (event) => {
        lunetteTextInput.endComposition(page);
        lunetteCanvas.takeFocus(page);
        isDragging = !isFinger;
        tookPress = !isFinger && lunettePointer.sendMouse(page, "mouseDown", event);
        // The browser would move the focus from the hidden field to the canvas.
        if (tookPress || page.field) event.preventDefault();
      });
      // A drag goes on beyond the canvas.
      listen(window, "mousemove", (event) => {
        if (!isFinger && (isDragging || event.target === canvas)) lunettePointer.sendMouse(page, "mouseMove", event);
      });
      listen(window, "mouseup", (event) => {
        if (!isDragging) return;
        isDragging = event.buttons !== 0;
        // The buttons on the side would go back and forward in the browser's history.
        if (lunettePointer.sendMouse(page, "mouseUp", event)) event.preventDefault();
        if (!isDragging && event.target !== canvas) lunetteCanvas.send(page, "mouseLeave", event);
      });
      listen(canvas, "mouseleave", (event) => {
        if (!isDragging && !isFinger) lunetteCanvas.send(page, "mouseLeave", event);
      });
      listen(canvas, "contextmenu", (event) => {
        if (tookPress) event.preventDefault();
        // The browser's own menu swallows the release.
        else if (isDragging) lunettePointer.sendMouse(page, "mouseUp", event, { button: 2 });
        if (!tookPress) isDragging = false;
      });
      listen(canvas, "wheel", (event) => {
        const units = lunettePointer.UNITS_A_NOTCH[event.deltaMode];
        const notches = { notchesX: event.deltaX / units, notchesY: event.deltaY / units };
        if (lunettePointer.sendMouse(page, "wheel", event, notches)) event.preventDefault();
      });
    },

    hearFingers: function (page) {
      const names = { touchstart: "touchBegin", touchmove: "touchMove", touchend: "touchEnd", touchcancel: "touchCancel" };
      for (const [type, name] of Object.entries(names)) {
        lunetteCanvas.listen(page, page.canvas, type, (event) => {
          if (type === "touchstart") lunetteTextInput.endComposition(page);
          let isTaken = false;
          for (const touch of event.changedTouches) {
            const members = { ...lunettePointer.placeOf(page, touch), id: touch.identifier, force: touch.force };
            if (lunetteCanvas.send(page, name, event, members)) isTaken = true;
          }
          if (isTaken && event.cancelable) event.preventDefault();
          if (isTaken && type === "touchend") lunetteTextInput.raiseKeyboard(page);
        });
      }
    },

    attach: function (page) {
      lunettePointer.hearMouse(page);
      lunettePointer.hearFingers(page);
    },
  },
});
