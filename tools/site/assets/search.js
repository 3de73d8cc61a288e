// The search dialog. It fetches the index when it is first opened.
import { address, element } from "./page.js";
import { prepare, search } from "./ranking.js";

const MOST_RESULTS = 30;
const EXCERPT = 150; // characters
const LEAD_IN = 40; // characters before the first match

const dialog = document.querySelector(".search-dialog");
const field = dialog.querySelector("input");
const list = dialog.querySelector("[role=listbox]");
const status = dialog.querySelector("[role=status]");

let index = null;
let chosen = 0;

function loadIndex() {
  index = index || fetch(address("assets/search.json")).then((response) => response.json()).then(prepare);
  return index;
}

// Terms hold only letters and digits, so they are safe in a pattern.
function patternFor(terms) {
  return new RegExp(`(?<![\\p{L}\\p{N}])((?:${terms.join("|")})\\p{L}*)`, "iu");
}

function marked(text, pattern) {
  return text.split(pattern).map((part, place) => (place % 2 === 1 ? element("mark", "", part) : part));
}

function excerpt(entry, pattern) {
  const match = pattern.test(entry.title) ? 0 : entry.text.search(pattern);
  const start = match > LEAD_IN ? entry.text.lastIndexOf(" ", match - LEAD_IN) + 1 : 0;
  const end = start + EXCERPT;
  return (start > 0 ? "…" : "") + entry.text.slice(start, end) + (end < entry.text.length ? "…" : "");
}

function option(entry, place, pattern) {
  const within = entry.section && entry.section !== entry.page.title ? ` › ${entry.section}` : "";
  const link = element(
    "a",
    "",
    element("b", entry.isName ? "is-code" : "", ...marked(entry.title, pattern)),
    element("small", "", entry.anchor === "" ? "Page" : entry.page.title + within),
    element("span", "", ...marked(excerpt(entry, pattern), pattern))
  );
  link.href = address(entry.page.address + (entry.anchor && `#${entry.anchor}`));
  link.id = `search-result-${place}`;
  link.tabIndex = -1;
  link.setAttribute("role", "option");
  link.addEventListener("mousemove", () => choose(place));
  return link;
}

function choose(place) {
  chosen = place;
  [...list.children].forEach((each, at) => each.setAttribute("aria-selected", at === place));
  field.setAttribute("aria-activedescendant", list.children[place] ? list.children[place].id : "");
}

function describe(count) {
  if (field.value.trim() === "") return "";
  if (count === 0) return "Nothing in the manual matches.";
  return count === 1 ? "1 result" : `${count} results`;
}

async function update() {
  let loaded;
  try {
    loaded = await loadIndex();
  } catch (error) {
    index = null;
    status.textContent = "The index could not be loaded. Type to try again.";
    return;
  }
  const { found, terms } = search(loaded, field.value);
  const pattern = patternFor(terms);
  list.replaceChildren(...found.slice(0, MOST_RESULTS).map((entry, place) => option(entry, place, pattern)));
  list.scrollTop = 0;
  field.setAttribute("aria-expanded", found.length > 0);
  status.textContent = describe(found.length);
  choose(0);
}

async function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const count = list.children.length;
  if (event.isComposing) return;
  if (step && count > 0) {
    event.preventDefault();
    choose((chosen + step + count) % count);
    list.children[chosen].scrollIntoView({ block: "nearest" });
  } else if (event.key === "Enter") {
    event.preventDefault();
    // A quick typist is ahead of the index.
    if (count === 0) await update();
    if (list.children[chosen]) list.children[chosen].click();
  }
}

function open() {
  dialog.showModal();
  field.select();
  update();
}

// An editor or a running menu keeps its keys.
function isShortcut(event) {
  if (event.defaultPrevented || event.target.closest("input, textarea, select, canvas, [contenteditable]")) return false;
  return event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/";
}

export function setUpSearch() {
  document.querySelector(".search-button").addEventListener("click", open);
  addEventListener("keydown", (event) => {
    if (!dialog.open && isShortcut(event)) {
      event.preventDefault();
      open();
    }
  });
  field.addEventListener("input", update);
  field.addEventListener("keydown", onKey);
  dialog.addEventListener("click", (event) => {
    // A click on the backdrop has the dialog as its target.
    if (event.target === dialog || event.target.closest("a, button")) dialog.close();
  });
}
