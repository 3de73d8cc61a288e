// The playground: it opens what the address names, and joins the editor, the running menu and the specs.
import { fetchProject } from "../player/player.js";
import { Completion } from "./completion.js";
import { prepareDialogs, showOpenDialog, showShareDialog } from "./dialogs.js";
import { byId, debounced, element } from "./dom.js";
import { Editor } from "./editor.js";
import { Files } from "./files.js";
import { Log } from "./log.js";
import { expandMenu, preparePanes, showOutput } from "./panes.js";
import { withArt } from "./project.js";
import { Specs, hasSpecs } from "./specs.js";
import { Stage } from "./stage.js";
import { STARTER, openWork } from "./work.js";
import { zipOf } from "./zip.js";

const TYPING_PAUSE = 300; // milliseconds
const FIRST_SPEC = "spec/main_spec.lua";

function downloadZip(name, files) {
  const href = URL.createObjectURL(zipOf(files));
  element("a", { href, download: `${name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60 * 1000);
}

function showNotice(text, kind = "problem") {
  byId("notice").dataset.kind = kind;
  byId("notice-text").textContent = text;
  byId("notice").hidden = !text;
}

class Playground {
  // build.lua writes these: the manual's art, the list of demos, and what completion knows.
  constructor(art, { demos, classes }) {
    this.art = art;
    this.demos = demos;
    this.work = null;
    this.openings = 0;
    this.hadErrors = false;
    this.isUnsaved = false;
    this.storeSoon = debounced(() => this.store(), TYPING_PAUSE);
    // Half a word is sure to be an error, so the reload waits for the list of completions to close.
    this.reloadSoon = debounced(() => (this.editor.isCompleting() ? this.reloadSoon() : this.reload()), TYPING_PAUSE);

    const host = {
      project: () => this.work.project,
      goTo: (file, line) => this.goTo(file, line),
      onProblems: () => this.showProblems(),
    };
    this.console = new Log(byId("console"), host);
    this.results = new Log(byId("specs"), host);
    this.stage = new Stage(this.console);
    this.specs = new Specs(this.results);
    this.editor = new Editor(byId("editor"), new Completion(classes, () => Object.keys(this.runnable().files)), {
      onChange: (name, text) => this.edit(name, text),
      onSave: () => this.catchUp(),
      onRestart: () => this.restart(),
      onRunSpecs: () => this.runSpecs(),
      onLeave: () => byId("restart").focus(),
    });
    this.files = new Files(this.editor, () => this.changed());
    this.listen();
  }

  listen() {
    const clicks = {
      open: () => showOpenDialog(this.work, this.demos, (id) => id === this.work.id && this.leaveDeletedDraft()),
      share: () => this.share(),
      download: () => this.download(),
      restart: () => this.restart(),
      "curtain-restart": () => this.restart(),
      "clear-saves": () => byId("clear-dialog").showModal(),
      "accept-clear": () => this.restart(this.work.saves),
      inspect: () => this.stage.toggleInspector(),
      "run-specs": () => (this.specs.isRunning() ? this.specs.stop("The specs were stopped.") : this.runSpecs()),
      "close-notice": () => showNotice(""),
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
    byId("title").oninput = () => {
      this.work.project.title = byId("title").value;
      this.storeSoon();
    };
    addEventListener("hashchange", () => this.open(location.hash));
    addEventListener("focus", () => this.work && this.work.isChangedInAnotherTab() && this.open(location.hash));
    addEventListener("pagehide", () => this.storeSoon.flush());
    addEventListener("beforeunload", (event) => {
      this.storeSoon.flush();
      if (this.isUnsaved) event.preventDefault();
    });
  }

  // The project as the player and the specs get it.
  runnable() {
    return withArt(this.work.project, this.art);
  }

  async open(fragment) {
    const opening = ++this.openings;
    this.storeSoon.flush();
    if (this.isUnsaved && !confirm("The browser could not keep your changes. Leave them?")) return;
    let work;
    try {
      work = await openWork(fragment);
      showNotice("");
    } catch (error) {
      showNotice(`This link cannot be opened. ${error.message}`);
      if (this.work) return;
      work = await openWork("");
    }
    if (opening === this.openings) this.show(work);
  }

  show(work) {
    this.storeSoon.flush();
    this.reloadSoon.cancel();
    if (this.work) this.work.leave();
    this.work = work;
    this.isUnsaved = false;
    byId("title").value = work.project.title;
    byId("back").hidden = !work.back;
    byId("back").href = `../${work.back}`;
    this.showWhereKept();
    this.files.open(work.project.files);
    this.specs.clear();
    showOutput("console");
    this.stage.start(this.runnable(), work);
  }

  showWhereKept() {
    const { id, isStranger, project } = this.work;
    const visit = isStranger ? "From a link. Edit it to make it a draft." : "Edit it to make it a draft.";
    byId("kept").textContent = this.isUnsaved ? "Not saved" : id ? "Saved in this browser" : visit;
    document.title = `${project.title} · Lunette playground`;
    if (id && location.hash !== `#draft=${id}`) history.replaceState(null, "", `#draft=${id}`);
  }

  leaveDeletedDraft() {
    this.storeSoon.cancel();
    this.work.saves.detach();
    location.replace(STARTER);
  }

  store() {
    const isKept = this.work.store();
    if (!isKept) showNotice("The browser cannot keep this draft. Download it, or delete others.");
    if (isKept && this.isUnsaved) showNotice("");
    this.isUnsaved = !isKept;
    this.showWhereKept();
  }

  edit(name, text) {
    if (this.work.project.files[name] === text) return;
    this.work.project.files[name] = text;
    // The running menu does not read the specs, and what they said of these lines is out of date.
    if (name.startsWith("spec/")) {
      this.results.problems = [];
      this.showProblems();
      this.storeSoon();
    } else {
      this.changed();
    }
  }

  changed() {
    this.storeSoon();
    this.reloadSoon();
  }

  catchUp() {
    this.storeSoon.flush();
    this.reloadSoon.flush();
  }

  reload() {
    this.results.problems = [];
    this.stage.reload(this.runnable());
  }

  restart(savesToClear) {
    this.reloadSoon.cancel();
    this.stage.start(this.runnable(), this.work, () => savesToClear && savesToClear.clear());
  }

  runSpecs() {
    if (!hasSpecs(this.work.project) && this.files.accepts(FIRST_SPEC)) this.files.add(FIRST_SPEC);
    this.catchUp();
    showOutput("specs");
    this.specs.run(this.runnable());
  }

  showProblems() {
    const count = this.console.errorCount;
    byId("error-count").textContent = count > 99 ? "99+" : count || "";
    if (count > 0 && !this.hadErrors) showOutput("console");
    this.hadErrors = count > 0;
    this.files.showProblems([...this.console.problems, ...this.results.problems]);
  }

  goTo(file, line) {
    expandMenu(false);
    this.files.show(file);
    this.editor.goToLine(line);
  }

  share() {
    showShareDialog(this.work.project).catch((error) => showNotice(`The mod cannot be shared. ${error.message}`));
  }

  download() {
    const { project } = this.work;
    const usesArt = Object.values(project.files).some((file) => typeof file === "string" && file.includes("art/"));
    const name = project.id || project.title.toLowerCase().replace(/[^a-z0-9]+/g, "_").replace(/^_|_$/g, "") || "mod";
    downloadZip(name, (usesArt ? this.runnable() : project).files);
    // A zip is one mod, so each that it needs comes in its own.
    const needed = project.before || [];
    for (const mod of needed) downloadZip(mod.id, mod.files);
    if (needed.length > 0) {
      const others = needed.map((mod) => `${mod.id}.zip`);
      const command = `lunette run ${others.map((zip) => `--game ${zip}`).join(" ")} --game ${name}.zip`;
      showNotice(`This mod needs ${others.join(" and ")}, which comes with it. To run them: ${command}`, "advice");
    }
  }
}

preparePanes();
prepareDialogs();
Promise.all(["art.json", "data.json"].map(fetchProject))
  .then(([art, data]) => new Playground(art, data).open(location.hash))
  .catch((error) => showNotice(`The playground could not start: ${error.message}`));
