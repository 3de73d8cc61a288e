// Runs a project in a canvas. mods.js says what a project is.
import createModule from "./lunette.js";
import { askingForAll, folderOf, modsOf, writeMod } from "./mods.js";
import { Saves } from "./saves.js";

const FRAME = 1 / 60;
const LONGEST_STEP = 0.25; // seconds; the clock does not make up for the time that a tab was hidden
const SETTLING_FRAMES = 120;

// What a frame takes beyond SLOW_FRAME is a debt, which quicker frames pay off. Both are milliseconds.
const SLOW_FRAME = 100;
const MOST_DEBT = 3000;

// A project with no design of its own shrinks until its largest menu fits, and never grows. If no menu has a size of
// its own, the screen of the manual's examples has to fit.
const EXAMPLE_SCREEN = [640, 400];
const MENU_MARGIN = 12; // units on each side
const LARGEST_MENU = 2000; // units; one that is wider than 100% would otherwise shrink without end
const INSPECTOR_WIDTH = 420; // units, as in lua/lunette/inspector/panel.lua
const FITTING_PERIOD = 0.25; // seconds

let canvasCount = 0;

export async function fetchProject(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched (${response.status})`);
  return response.json();
}

// A menu that fits gets no more margin than there is room for. One that follows the screen would otherwise run away.
function withMargins(side, room) {
  return Math.min(side + 2 * MENU_MARGIN, side > room ? LARGEST_MENU : room);
}

class Player {
  constructor(module, canvas, options) {
    this.module = module;
    this.canvas = canvas;
    this.options = options;
    this.problem = null; // why the project did not load
    this.pauseReason = null;
    this.hasCrashed = false;
    this.hasDependencies = false;
    this.debt = 0;
    this.nextFrame = 0;
    this.menuSize = null; // the largest since the last reload, so that the scale does not jump to and fro
    this.measuredBox = "";
    this.sinceFit = 0;
    this.lastDesign = "";
  }

  // Calls a function of player.c.
  call(name, resultType, ...values) {
    const types = values.map((value) => (typeof value === "string" ? "string" : "number"));
    return this.module.ccall(`player_${name}`, resultType, types, values);
  }

  // For the calls that run scripts. After a trap, such as for want of memory, the program cannot be called again.
  guard(action) {
    if (this.hasCrashed) return;
    try {
      action();
    } catch (error) {
      this.hasCrashed = true;
      this.pause(`the program failed: ${error.message || error}`);
    }
  }

  // A menu's size may be a share of the screen's, so a new script or a new canvas is measured from the same start.
  measureMenus() {
    const box = [this.canvas.clientWidth, this.canvas.clientHeight];
    if (this.measuredBox !== String(box)) {
      this.measuredBox = String(box);
      this.menuSize = null;
      this.setDesign(EXAMPLE_SCREEN, devicePixelRatio);
    }
    const size = [this.call("menu_width", "number"), this.call("menu_height", "number")];
    if (size[0] === 0 || box.includes(0)) return;
    const [width, height] = this.menuSize || EXAMPLE_SCREEN;
    const scale = Math.min(box[0] / width, box[1] / height, 1);
    const known = this.menuSize || [0, 0];
    this.menuSize = size.map((side, axis) => Math.max(known[axis], withMargins(side, box[axis] / scale)));
  }

  // The width and height in units that have to fit.
  neededSize() {
    const isUpright = this.canvas.clientHeight > this.canvas.clientWidth;
    const own = (isUpright && this.uprightDesign) || this.design;
    const [width, height] = own || this.menuSize || EXAMPLE_SCREEN;
    if (!this.isInspecting()) return [width, height];
    return isUpright ? [width, 2 * height] : [width + INSPECTOR_WIDTH, height];
  }

  fit() {
    this.sinceFit = 0;
    if (this.options.size) {
      this.setDesign(this.design || [0, 0], 0);
      return;
    }
    this.avoidInspector(); // which may have closed
    // A menu that the inspector has squeezed does not have its own size.
    if (!this.design && !this.isInspecting()) this.measureMenus();
    this.setDesign(this.neededSize(), this.design ? 0 : devicePixelRatio);
    this.avoidInspector();
  }

  // Scripts hear of each display that is set, so an unchanged one is not.
  setDesign([width, height], mostScale) {
    const key = `${width} ${height} ${mostScale}`;
    if (key !== this.lastDesign) this.call("fit", null, width, height, mostScale);
    this.lastDesign = key;
  }

  avoidInspector() {
    if (this.options.inspector) this.call("avoid_inspector", null);
  }

  load(call, mod) {
    const isStranger = Boolean(this.options.stranger);
    writeMod(this.module.FS, isStranger ? askingForAll(mod) : mod);
    return this.call(call, "string", folderOf(mod), isStranger) || null;
  }

  // Hot reload. If the project is broken, this gives the problem, and the last good version goes on.
  reload(project) {
    this.guard(() => {
      const mods = modsOf(project);
      const main = mods.pop();
      this.design = project.design;
      this.uprightDesign = project.uprightDesign;
      this.fit();
      const problems = this.hasDependencies ? [] : mods.map((mod) => this.load("load_dependency", mod));
      this.hasDependencies = true;
      problems.push(this.load("load", main));
      this.problem = problems.find(Boolean) || null;
      if (this.problem) return;
      this.resume();
      this.measuredBox = "";
      this.fit();
    });
    return this.problem;
  }

  pause(reason) {
    this.pauseReason = reason;
    if (this.options.onPause) this.options.onPause(reason);
  }

  resume() {
    this.pauseReason = null;
    this.debt = 0;
  }

  draw(must) {
    const problem = this.call("draw", "string", must);
    if (problem) this.pause(problem);
  }

  step(dt) {
    if (this.pauseReason) return;
    this.guard(() => {
      this.sinceFit += dt;
      if (this.sinceFit > FITTING_PERIOD) this.fit();
      const start = performance.now();
      this.call("update", null, dt);
      this.debt = Math.max(0, this.debt + performance.now() - start - SLOW_FRAME);
      if (this.debt > MOST_DEBT && !this.options.manual) {
        this.pause("it keeps the page too busy");
      } else {
        this.draw(false);
      }
    });
  }

  play() {
    let last = performance.now();
    const frame = (now) => {
      this.nextFrame = requestAnimationFrame(frame);
      this.step(Math.min(Math.max(now - last, 0) / 1000, LONGEST_STEP));
      last = now;
    };
    this.nextFrame = requestAnimationFrame(frame);
  }

  // Steps until the animations have ended, as `lunette shot` does. The clock stands still while fonts are fetched.
  async settle() {
    for (let frame = 0; frame <= SETTLING_FRAMES; frame++) {
      this.call("update", null, FRAME);
      while (this.call("is_fetching", "boolean")) {
        await new Promise((resolve) => setTimeout(resolve, 10));
        this.call("update", null, 0);
      }
      if (!this.call("is_animating", "boolean")) break;
    }
    this.call("update", null, 0);
    this.draw(true);
  }

  // A PNG, as a data URL.
  snapshot() {
    this.draw(true);
    return this.canvas.toDataURL();
  }

  showsSomething() {
    return !this.hasCrashed && this.call("shows_something", "boolean");
  }

  isInspecting() {
    return !this.hasCrashed && this.call("is_inspecting", "boolean");
  }

  toggleInspector() {
    this.guard(() => {
      this.call("toggle_inspector", null);
      this.fit();
    });
    this.step(0);
  }

  // The canvas cannot be used again.
  stop() {
    cancelAnimationFrame(this.nextFrame);
    this.guard(() => this.call("stop", null));
    // A page may have only a few contexts, and the collector would free this one too late.
    const extension = this.canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    if (extension) extension.loseContext();
  }
}

// The canvas must be in the page. Each option may be left out:
//   size       [width, height] in pixels. Without it, the canvas follows its box and the device's density.
//   manual     No frames run by themselves, and the clock moves only in `step` and `settle`.
//   saves      A Saves. Without one, they last as long as the player.
//   inspector  Loads the inspector.
//   stranger   Runs the mods as strangers, who have a budget in each frame.
//   timeLimit  The seconds that a call into a mod may take. It is 1 unless given.
//   onLog      Gets { level, message } for each line of the log.
//   onPause    Gets the reason when frames stop. They go on after a reload.
export async function startPlayer(canvas, project, options = {}) {
  const module = await createModule({ saves: options.saves || new Saves(), onLog: options.onLog || (() => {}) });
  const player = new Player(module, canvas, options);
  const [width, height] = options.size || [0, 0];
  if (options.size) Object.assign(canvas, { width, height });
  if (!canvas.id) canvas.id = `player-${++canvasCount}`;
  const problem =
    player.call("start", "string", `#${canvas.id}`, width, height) ||
    (options.inspector && player.call("load_inspector", "string"));
  if (problem) throw new Error(problem);
  if (options.timeLimit) player.call("set_time_limit", null, options.timeLimit);
  player.reload(project);
  if (!options.manual) player.play();
  return player;
}
