// A worker that is sent a project, and runs its specs. Specs are not sandboxed, so the page ends it after a time.
//
// It posts { outcome, name, message }. The outcome is "started", "printed", "passed", "failed", "skipped" or "ended".
import createModule from "./lunette.js";
import { folderOf, modsOf, writeMod } from "./mods.js";

// The page has to read each message, so a loop that prints must not send them without end.
const MOST_MESSAGES = 1000;
const LONGEST_TEXT = 8000;

function boundedPoster() {
  let count = 0;
  return ({ outcome, name = "", message }) => {
    count++;
    if (count <= MOST_MESSAGES) {
      postMessage({ outcome, name: name.slice(0, LONGEST_TEXT), message: message.slice(0, LONGEST_TEXT) });
    } else if (count === MOST_MESSAGES + 1) {
      const kind = outcome === "printed" ? outcome : "failed";
      postMessage({ outcome: kind, name: "", message: `Only the first ${MOST_MESSAGES} are shown.` });
    }
  };
}

async function run(project) {
  const postLine = boundedPoster();
  const print = (message) => postLine({ outcome: "printed", message });
  const module = await createModule({ print, printErr: print, onSpec: boundedPoster() });
  const mods = modsOf(project);
  for (const mod of mods) writeMod(module.FS, mod);
  module.FS.chdir(folderOf(mods.pop()));
  postMessage({ outcome: "started" });
  module.ccall("player_run_specs");
}

onmessage = async (event) => {
  try {
    await run(event.data);
  } catch (error) {
    // busted exits when a spec has failed, which emscripten carries out by throwing.
    const isExit = error.name === "ExitStatus";
    if (!isExit) postMessage({ outcome: "failed", name: "", message: `The specs could not go on: ${error.message}` });
  }
  postMessage({ outcome: "ended" });
};
