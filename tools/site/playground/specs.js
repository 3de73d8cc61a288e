// Runs a project's specs in a worker, and lists the results.
import { byId } from "./dom.js";

const MOST_SECONDS = 20;

export function hasSpecs(project) {
  return Object.keys(project.files).some((name) => /^spec\/.*_spec\.lua$/.test(name));
}

export class Specs {
  constructor(log) {
    this.log = log;
    this.worker = null;
    this.timer = 0;
    this.counts = { passed: 0, failed: 0, skipped: 0 };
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
    const totals = `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`;
    this.summarize(failed > 0 ? "failed" : "passed", totals);
  }

  clear() {
    this.terminate();
    this.counts = { passed: 0, failed: 0, skipped: 0 };
    this.log.clear();
    this.summarize("", "");
  }
}
