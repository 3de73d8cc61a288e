// How the page is divided: the bar between the editor and the menu, the menu at full size, and the two kinds of output.
import { byId } from "./dom.js";

const LEAST_SHARE = 0.2;
const KEY_STEP = 0.04;

function prepareDivider() {
  const divider = byId("divider");
  const panes = byId("panes");
  const moveTo = (share) => {
    const percent = Math.round(Math.min(Math.max(share, LEAST_SHARE), 1 - LEAST_SHARE) * 1000) / 10;
    panes.style.setProperty("--editor-share", `${percent}%`);
    divider.setAttribute("aria-valuenow", percent);
  };
  divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
  divider.onpointermove = (event) => {
    if (divider.hasPointerCapture(event.pointerId)) moveTo(event.clientX / panes.clientWidth);
  };
  divider.onkeydown = (event) => {
    const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[event.key];
    if (step) moveTo(divider.getAttribute("aria-valuenow") / 100 + step);
  };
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
  prepareDivider();
  byId("expand").onclick = () => expandMenu(!byId("panes").classList.contains("expanded"));
  for (const name of ["console", "specs"]) byId(`show-${name}`).onclick = () => showOutput(name);
}
