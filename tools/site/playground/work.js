// What is open in the playground, and where the browser keeps it.
//
// A link or an example is a *visit*, which is not stored, since its address holds it. Only the tab keeps its saves.
// The first edit turns a visit into a new *draft*, so no draft is ever replaced. Each draft has saves of its own.
import { fetchProject } from "../player/player.js";
import { Saves } from "../player/saves.js";
import { decodeProject } from "./link.js";
import { readProject } from "./project.js";

const DRAFTS = "lunette/drafts/";
const DRAFT_SAVES = "lunette/draft-saves/";
const VISIT = "lunette/visit";
const VISIT_SAVES = "lunette/visit-saves";

export const STARTER = "#open=starter";

// A browser that is told to store nothing throws when a page so much as names its storage.
function storageIfAllowed(name) {
  try {
    return window[name];
  } catch (error) {
    return null;
  }
}

const lasting = storageIfAllowed("localStorage");
const forTab = storageIfAllowed("sessionStorage");

function readDraft(id) {
  return lasting && JSON.parse(lasting.getItem(DRAFTS + id));
}

// Each as { id, title, changed }, with the newest first.
export function listDrafts() {
  const ids = Object.keys(lasting || {})
    .filter((key) => key.startsWith(DRAFTS))
    .map((key) => key.slice(DRAFTS.length));
  const drafts = ids.map((id) => {
    const { project, changed } = readDraft(id);
    return { id, title: project.title, changed };
  });
  return drafts.sort((a, b) => b.changed - a.changed);
}

export function deleteDraft(id) {
  lasting.removeItem(DRAFTS + id);
  lasting.removeItem(DRAFT_SAVES + id);
}

class Work {
  // `isStranger` says that it came in a link. `back` is the page of the manual that an example is from.
  constructor(fields) {
    Object.assign(this, { id: null, changed: 0, isStranger: false, back: null }, fields);
  }

  // Tells whether the browser has kept it.
  store() {
    const id = this.id || crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
    const changed = Date.now();
    try {
      lasting.setItem(DRAFTS + id, JSON.stringify({ project: this.project, isStranger: this.isStranger, changed }));
    } catch (error) {
      return false; // The storage is full, or is not allowed.
    }
    if (!this.id) this.saves.moveTo(lasting, DRAFT_SAVES + id);
    Object.assign(this, { id, changed });
    return true;
  }

  // The mod's closing hooks run after this, and must not write to the saves of the next visit.
  leave() {
    if (!this.id) this.saves.detach();
  }

  isChangedInAnotherTab() {
    const stored = this.id && readDraft(this.id);
    return Boolean(stored) && stored.changed !== this.changed;
  }
}

// The tab remembers one visit's saves, so that the next visit cannot read them.
function savesOfVisit(fragment) {
  const saves = new Saves(forTab, VISIT_SAVES);
  if (!forTab || forTab.getItem(VISIT) === fragment) return saves;
  saves.clear();
  forTab.setItem(VISIT, fragment);
  return saves;
}

function openDraft(id) {
  const draft = readDraft(id);
  if (!draft) throw new Error("That draft is not in this browser. Its author can send it with the Share button.");
  return new Work({ ...draft, id, saves: new Saves(lasting, DRAFT_SAVES + id) });
}

async function fetchExample(name) {
  const missing = new Error(`The example “${name.slice(0, 80)}” could not be found.`);
  if (!/^[a-z0-9_-]+$/.test(name)) throw missing;
  return fetchProject(`mods/${name}.json`).catch(() => Promise.reject(missing));
}

// Opens what the fragment of an address names. With none, that is the newest draft, or else the starter.
// It throws an error whose message is for the user.
export async function openWork(fragment) {
  const [, kind, value] = /^#(draft|open|code)=(.*)$/.exec(fragment) || [];
  if (kind === "draft") return openDraft(value);
  if (kind === "code") {
    return new Work({ project: await decodeProject(value), isStranger: true, saves: savesOfVisit(fragment) });
  }
  if (kind === "open") {
    const example = await fetchExample(value);
    return new Work({ project: readProject(example), back: example.back, saves: savesOfVisit(fragment) });
  }
  if (fragment) throw new Error("The link is damaged: it names no script, example or draft.");
  const [newest] = listDrafts();
  return newest ? openDraft(newest.id) : openWork(STARTER);
}
