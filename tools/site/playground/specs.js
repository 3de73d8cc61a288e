// Runs a project's specs in a worker, and lists the results.
import { byId } from "./dom.js";

const MOST_SECONDS = 20;

function isSpec(name) {
  return /^spec\/.*_spec\.lua$/.test(name);
}

// The files that look like specs, but that busted passes over. A script that another requires is run by that one.
function misnamedSpecs({ files }) {
  const hasTests = (file) => typeof file === "string" && /^[ \t]*(?:describe|it)[ \t]*\(\s*["'[]/m.test(file);
  const isRequired = (name) => {
    const quoted = `"${name.replace(/\.lua$/, "").replace(/\//g, ".")}"`;
    const forms = [`require(${quoted})`, `require ${quoted}`];
    return Object.values(files).some((file) => typeof file === "string" && forms.some((form) => file.includes(form)));
  };
  const isMeantAsSpec = (name) => (/_spec\.lua$/i.test(name) || hasTests(files[name])) && !isRequired(name);
  return Object.keys(files).filter((name) => !isSpec(name) && isMeantAsSpec(name));
}

export function hasSpecs(project) {
  return Object.keys(project.files).some(isSpec) || misnamedSpecs(project).length > 0;
}

export class Specs {
  constructor(log) {
    this.log = log;
    this.worker = null;
    this.timer = 0;
    this.counts = { passed: 0, failed: 0, skipped: 0 };
    this.filesNotRun = 0;
  }

  isRunning() {
    return this.worker !== null;
  }

  summarize(state, text) {
    byId("spec-summary").className = state;
    byId("spec-summary").textContent = text;
    byId("run-specs-label").textContent = this.isRunning() ? "Stop" : "Run the specs";
  }

  run(project) {
    this.clear();
    for (const name of misnamedSpecs(project)) {
      this.filesNotRun++;
      const reason = "A spec must be in the folder spec, with a name that ends in _spec.lua. The pencil renames it.";
      this.log.add("failed", reason, `${name} was not run`);
    }
    if (this.filesNotRun > 0 && !Object.keys(project.files).some(isSpec)) {
      this.stop(null);
      return;
    }
    this.worker = new Worker("../player/spec_worker.js", { type: "module" });
    this.worker.onmessage = (event) => this.hear(event.data);
    this.worker.onerror = () => this.stop("The specs could not be started.");
    this.worker.postMessage(project);
    this.summarize("running", "Running…");
  }

  hear({ outcome, name, message }) {
    if (outcome === "started") {
      const reason = `The specs ran for ${MOST_SECONDS} seconds, and were stopped.`;
      this.timer = setTimeout(() => this.stop(reason), MOST_SECONDS * 1000);
    } else if (outcome === "ended") {
      this.stop(this.counts.passed + this.counts.failed === 0 ? "No test ran." : null);
    } else if (outcome === "printed") {
      this.log.add("info", message);
    } else {
      this.counts[outcome]++;
      this.log.add(outcome, message, name);
    }
  }

  terminate() {
    if (this.worker) this.worker.terminate();
    this.worker = null;
    clearTimeout(this.timer);
  }

  // With a reason, the run has failed.
  stop(reason) {
    this.terminate();
    if (reason) this.hear({ outcome: "failed", name: "", message: reason });
    const { passed, failed, skipped } = this.counts;
    const totals = [`${passed} passed`, `${failed} failed`];
    if (skipped > 0) totals.push(`${skipped} skipped`);
    if (this.filesNotRun > 0) totals.unshift(`${this.filesNotRun} ${this.filesNotRun > 1 ? "files" : "file"} not run`);
    this.summarize(failed + this.filesNotRun > 0 ? "failed" : "passed", totals.join(", "));
  }

  clear() {
    this.terminate();
    this.counts = { passed: 0, failed: 0, skipped: 0 };
    this.filesNotRun = 0;
    this.log.clear();
    this.summarize("", "");
  }
}
