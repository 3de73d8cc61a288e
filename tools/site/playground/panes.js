// How the page is divided: the bars between the panes, the menu at full size, and the two kinds of output.
import { byId } from "./dom.js";

const LEAST_SHARE = 0.15;
const KEY_STEP = 0.04;

// The CSS variable is the share of the panes that lies before the divider.
function prepareDivider(divider, variable) {
  const isVertical = divider.getAttribute("aria-orientation") === "vertical";
  const moveTo = (share) => {
    const percent = Math.round(Math.min(Math.max(share, LEAST_SHARE), 1 - LEAST_SHARE) * 1000) / 10;
    byId("panes").style.setProperty(variable, `${percent}%`);
    divider.setAttribute("aria-valuenow", percent);
  };
  divider.onpointerdown = (event) => {
    divider.setPointerCapture(event.pointerId);
    event.preventDefault(); // or the drag would select text
  };
  divider.onpointermove = (event) => {
    if (!divider.hasPointerCapture(event.pointerId)) return;
    const box = byId("panes").getBoundingClientRect();
    moveTo(isVertical ? (event.clientX - box.left) / box.width : (event.clientY - box.top) / box.height);
  };
  divider.onkeydown = (event) => {
    const step = { ArrowLeft: -KEY_STEP, ArrowUp: -KEY_STEP, ArrowRight: KEY_STEP, ArrowDown: KEY_STEP }[event.key];
    if (step) moveTo(divider.getAttribute("aria-valuenow") / 100 + step);
  };
}

export function isMenuExpanded() {
  return byId("panes").classList.contains("expanded");
}

export function expandMenu(isExpanded) {
  byId("panes").classList.toggle("expanded", isExpanded);
  byId("expand").setAttribute("aria-pressed", isExpanded);
}

// "console" or "specs"
export function showOutput(name) {
  byId("output").dataset.shows = name;
  for (const other of ["console", "specs"]) byId(`show-${other}`).setAttribute("aria-current", other === name);
}

export function preparePanes() {
  prepareDivider(byId("side-divider"), "--editor-share");
  prepareDivider(byId("output-divider"), "--stage-share");
  byId("expand").onclick = () => expandMenu(!isMenuExpanded());
  for (const name of ["console", "specs"]) byId(`show-${name}`).onclick = () => showOutput(name);
}
