// A list of messages on the page: the console, or the results of the specs.
import { button, element } from "./dom.js";
import { placesIn, problemOf } from "./places.js";

const MOST_ROWS = 300;
const LONGEST_MESSAGE = 4000;
const LINES_IN_SIGHT = 2; // of a long failure

export class Log {
  // The host has project(), goTo(file, line) and onProblems().
  constructor(list, host) {
    this.list = list;
    this.host = host;
    this.waiting = [];
    this.problems = []; // for the editor
    this.errorCount = 0;
  }

  clear() {
    this.list.replaceChildren();
    this.waiting = [];
    this.problems = [];
    this.errorCount = 0;
    this.host.onProblems();
  }

  // The kind is the row's class. A script may print a thousand lines at once, so rows are made once a frame.
  add(kind, message, title = "") {
    if (this.waiting.length === 0) requestAnimationFrame(() => this.flush());
    this.waiting.push({ kind, title, message: message.slice(0, LONGEST_MESSAGE) });
    if (this.waiting.length > MOST_ROWS) this.waiting.shift();
  }

  flush() {
    const { list } = this;
    const entries = this.waiting.splice(0);
    const wasAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
    list.append(...entries.map((entry) => this.rowOf(entry)));
    while (list.childElementCount > MOST_ROWS) list.firstChild.remove();
    // The list follows what is printed, but never past the start of its first error.
    const firstError = list.querySelector(".error, .failed");
    if (wasAtEnd) list.scrollTop = Math.max(list.scrollTop, firstError ? firstError.offsetTop : list.scrollHeight);
    const errors = entries.filter(({ kind }) => kind === "error" || kind === "failed");
    for (const error of errors) this.note(error.message);
    if (errors.length > 0) this.host.onProblems();
  }

  note(message) {
    const problem = problemOf(message, this.host.project());
    const isOnItsLine = (other) => other.file === problem.file && other.line === problem.line;
    if (problem && this.problems.length < MOST_ROWS && !this.problems.some(isOnItsLine)) this.problems.push(problem);
    this.errorCount++;
  }

  rowOf({ kind, title, message }) {
    const row = element("li", { className: kind });
    if (title) row.append(element("strong", {}, title));
    const lines = message.trimEnd().split("\n");
    // A failure may list all the views, which would push the next failure out of sight.
    if (kind === "failed" && lines.length > LINES_IN_SIGHT + 1) {
      const rest = lines.splice(LINES_IN_SIGHT);
      const summary = element("summary", {}, `${rest.length} more lines`);
      row.append(...this.withLinks(lines.join("\n")));
      row.append(element("details", {}, summary, ...this.withLinks(rest.join("\n"))));
    } else {
      row.append(...(kind === "info" ? [message] : this.withLinks(message)));
    }
    return row;
  }

  // The message in parts, with a button for each place in a file that it names.
  withLinks(message) {
    const parts = [];
    let shown = 0;
    for (const { file, line, start, end } of placesIn(message, this.host.project())) {
      // The mod's id, which comes before the file's name, says nothing here.
      parts.push(message.slice(shown, start).replace(/[^\s/]{1,64}\/$/, ""));
      parts.push(button("place", () => this.host.goTo(file, line), message.slice(start, end)));
      shown = end;
    }
    return [...parts, message.slice(shown)];
  }
}
