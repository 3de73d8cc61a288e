// Replaces the picture of a demo or an example with the thing itself. The WebAssembly is fetched only then.
import { address, element } from "./page.js";

const WATCH_PERIOD = 300; // milliseconds
// These scripts are the site's own and unedited, so one that takes long is on a slow device, and not in a loop.
const TIME_LIMIT = 20; // seconds

// One runs at a time, since each has a WebAssembly instance and a WebGL context of its own.
let stopCurrent = () => {};

function button(label, onClick, className = "") {
  const made = element("button", className, label);
  made.addEventListener("click", onClick);
  return made;
}

// The stage covers the window by its style, which works on an iPhone too. Where it can, the browser also hides its
// bars and turns a phone on its side. It may refuse either, and the stage is of use without them.
async function enterFullScreen(stage) {
  stage.classList.add("fills-window");
  if (!document.fullscreenEnabled) return;
  try {
    await stage.requestFullscreen();
    if (!stage.classList.contains("stands-upright")) await screen.orientation.lock("landscape");
  } catch (refusal) {
    // The bar asks the reader to turn the phone.
  }
}

function leaveFullScreen(stage) {
  stage.classList.remove("fills-window");
  if (document.fullscreenElement) document.exitFullscreen();
}

async function startIn(stage, canvas, onLog) {
  const name = stage.dataset.project;
  const { startPlayer, fetchProject } = await import(address("player/player.js"));
  const project = await fetchProject(address(`playground/mods/${name}.json`));
  if (!name.startsWith("demo-")) {
    const art = await fetchProject(address("playground/art.json"));
    project.files = { ...art, ...project.files };
  }
  const onPause = (reason) => onLog({ level: "error", message: `It is paused, because ${reason}.` });
  return startPlayer(canvas, project, { onLog, onPause, timeLimit: TIME_LIMIT });
}

async function run(stage) {
  stopCurrent();
  const canvas = element("canvas", "");
  const message = element("p", "", "Loading…");
  const bar = element("div", "stage-bar", message, button("Restart", () => run(stage)), button("Stop", stop, "stop"));
  if (stage.classList.contains("wide")) {
    bar.append(button("Full screen", () => enterFullScreen(stage), "enter"));
    bar.append(button("Leave full screen", () => leaveFullScreen(stage), "leave"));
  }
  let player = null;
  let watch = 0;

  function stop() {
    const hadFocus = stage.contains(document.activeElement);
    if (player) player.stop();
    clearInterval(watch);
    canvas.remove();
    bar.remove();
    delete stage.dataset.state;
    stage.classList.remove("is-empty");
    stopCurrent = () => {};
    if (hadFocus) stage.querySelector(".stage-start").focus({ preventScroll: true });
  }

  function show(text, isError) {
    message.textContent = text;
    message.classList.toggle("error", isError);
  }

  stopCurrent = stop;
  canvas.setAttribute("aria-label", stage.querySelector("img").alt);
  message.setAttribute("role", "status");
  stage.append(canvas, bar);
  stage.dataset.state = "loading";
  try {
    player = await startIn(stage, canvas, (entry) => show(entry.message, entry.level === "error"));
  } catch (error) {
    if (canvas.isConnected) stage.dataset.state = "failed";
    show(`It could not start: ${error.message}`, true);
    return;
  }
  if (!canvas.isConnected) {
    player.stop();
    return;
  }
  stage.dataset.state = "running";
  if (player.problem) show(player.problem, true);
  else if (message.textContent === "Loading…") show("Running", false);
  canvas.focus({ preventScroll: true });
  watch = setInterval(() => {
    stage.classList.toggle("is-empty", !player.problem && !player.showsSomething());
  }, WATCH_PERIOD);
}

export function setUpStages() {
  for (const stage of document.querySelectorAll(".stage[data-project]")) {
    stage.querySelector(".stage-start").addEventListener("click", () => run(stage));
  }
  document.addEventListener("fullscreenchange", () => {
    const stage = document.querySelector(".fills-window");
    if (stage && !document.fullscreenElement) leaveFullScreen(stage);
  });
  const demo = document.querySelector(".stage.starts");
  if (!demo) return;
  document.querySelector(".full-screen").addEventListener("click", () => {
    if (!demo.dataset.state) run(demo);
    enterFullScreen(demo);
    demo.querySelector("canvas").focus();
  });
  run(demo);
}
