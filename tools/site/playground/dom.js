// Making elements. A child that is a string becomes a text node, so nothing that a script says is ever read as HTML.

export function byId(id) {
  return document.getElementById(id);
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(className, onclick, ...children) {
  return element("button", { type: "button", className, onclick }, ...children);
}

// Calls `action` once `milliseconds` have passed with no further call. `flush` does that now, if a call is waiting.
export function debounced(action, milliseconds) {
  let timer = 0;
  const call = () => {
    clearTimeout(timer);
    timer = setTimeout(call.flush, milliseconds);
  };
  call.cancel = () => {
    clearTimeout(timer);
    timer = 0;
  };
  call.flush = () => {
    if (!timer) return;
    call.cancel();
    action();
  };
  return call;
}
