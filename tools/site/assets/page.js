// What the site's scripts share.

// The address of a path from the root of the site, wherever that is hosted.
export function address(path) {
  return new URL(document.documentElement.dataset.root + path, location.href).href;
}

// Children that are strings become text, and never markup.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}
