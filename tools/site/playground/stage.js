// The running menu, and what is said over it when there is none to see.
import { startPlayer } from "../player/player.js";
import { byId, element } from "./dom.js";
import { expandMenu, isMenuExpanded } from "./panes.js";

const WATCH_PERIOD = 250; // milliseconds

const STATUS = {
  starting: "Starting…",
  running: "Running",
  stale: "Last good version",
  broken: "Not running",
  paused: "Paused",
  empty: "Nothing open",
};

export class Stage {
  // `log` is the console.
  constructor(log) {
    this.log = log;
    this.player = null;
    this.latest = null; // the project, as the last start or reload gave it
    this.starts = Promise.resolve();
    this.hasRun = false;
    this.hasExpandedForInspector = false;
    setInterval(() => this.showStatus(), WATCH_PERIOD);
  }

  say(status, heading, text = "") {
    const stage = byId("stage");
    if (stage.dataset.status === status && byId("curtain-text").textContent === text) return;
    stage.dataset.status = status;
    byId("status").textContent = STATUS[status];
    byId("curtain").hidden = !heading;
    byId("curtain-heading").textContent = heading;
    byId("curtain-text").textContent = text;
  }

  showStatus() {
    const { player } = this;
    if (!player) return;
    this.followInspector();
    if (player.pauseReason) {
      this.say("paused", "The mod is paused", `That is because ${player.pauseReason}. Change it, or restart.`);
    } else if (player.problem && !this.hasRun) {
      this.say("broken", "The script has an error", "The console says where. The menu appears once it is mended.");
    } else if (!player.showsSomething()) {
      this.say("empty", "No menu is open", "The last one has closed, or the script has not called ui.push.");
    } else {
      this.say(player.problem ? "stale" : "running", "");
    }
  }

  afterLoad() {
    if (this.player.problem) this.log.add("error", this.player.problem);
    this.hasRun = this.hasRun || !this.player.problem;
    this.player.step(0);
    this.showStatus();
  }

  // Runs the project from nothing. `between` is called once the old one has stopped, and so has made its last save.
  start(project, work, between = () => {}) {
    this.latest = project;
    this.work = work;
    this.starts = this.starts.then(() => this.replacePlayer(work, between));
  }

  async replacePlayer(work, between) {
    if (this.player) this.player.stop();
    this.player = null;
    between();
    if (work !== this.work) return;
    const canvas = element("canvas", { id: "canvas", ariaLabel: "The running menu" });
    const project = this.latest;
    byId("screen").replaceChildren(canvas);
    this.hasRun = false;
    this.log.clear();
    this.say("starting", "");
    try {
      this.player = await startPlayer(canvas, project, {
        saves: work.saves,
        stranger: work.isStranger,
        inspector: true,
        onLog: ({ level, message }) => this.log.add(level, message),
      });
    } catch (error) {
      this.say("broken", "Lunette could not start", `The reason is: ${error.message}`);
      return;
    }
    this.afterLoad();
    if (work === this.work && project !== this.latest) this.reload(this.latest);
  }

  reload(project) {
    this.latest = project;
    if (!this.player) return;
    if (this.player.hasCrashed) {
      this.start(project, this.work);
      return;
    }
    this.log.clear();
    this.player.reload(project);
    this.afterLoad();
  }

  // Beside the editor, there is no room for both the inspector and the menu. So the two fill the page while it is open.
  toggleInspector() {
    if (!this.player) return;
    this.player.toggleInspector();
    if (this.player.isInspecting() && !isMenuExpanded()) {
      this.hasExpandedForInspector = true;
      expandMenu(true);
    }
    this.followInspector();
  }

  // It also closes by its own button, and by a restart.
  followInspector() {
    const isOpen = this.player.isInspecting();
    byId("inspect").setAttribute("aria-pressed", isOpen);
    if (isOpen || !this.hasExpandedForInspector) return;
    this.hasExpandedForInspector = false;
    expandMenu(false);
  }
}
