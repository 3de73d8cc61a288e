// The code editor. It has a document for each file that has been shown, with its own cursor and history.
/* global CodeMirror */
import { element } from "./dom.js";
import { LUA_MODE } from "./lua_mode.js";

// CodeMirror lays out the whole of a line at once, so a much longer one would hold up the page.
const LONGEST_LINE = 20000;
const MOST_MARKS = 50;

const PICTURE_TYPES = new Map([
  ["png", "image/png"],
  ["jpg", "image/jpeg"],
  ["jpeg", "image/jpeg"],
  ["webp", "image/webp"],
]);

function extensionOf(name) {
  return name.slice(name.lastIndexOf(".") + 1).toLowerCase();
}

function modeOf(name) {
  const extension = extensionOf(name);
  return extension === "lua" ? LUA_MODE : extension === "json" ? "application/json" : "null";
}

function isEditable(file) {
  return typeof file === "string" && file.split("\n").every((line) => line.length <= LONGEST_LINE);
}

// What is shown in place of a file that cannot be edited.
function previewOf(name, file) {
  const type = file.base64 && PICTURE_TYPES.get(extensionOf(name));
  if (type) return element("img", { src: `data:${type};base64,${file.base64}`, alt: name });
  const reason = file.base64 === undefined ? "has a line that is too long to edit here" : "is not text";
  return element("p", {}, `This file ${reason}. The mod can use it as it is.`);
}

function indent(editor) {
  editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab");
}

function isSearching(editor) {
  return Boolean(editor.state.search && editor.state.search.query);
}

// The later rows of a line that wraps start further in than its first.
function hangIndent(editor, line, row) {
  const columns = Math.min(CodeMirror.countColumn(line.text, null, 2), 16) + 4;
  row.style.textIndent = `-${columns}ch`;
  row.style.paddingLeft = `calc(${columns}ch + 4px)`;
}

export class Editor {
  // The actions are onChange(name, text), onSave, onRestart, onRunSpecs and onLeave. `completion` is a Completion.
  constructor(parent, completion, actions) {
    this.documents = new Map();
    this.problems = [];
    this.marks = [];
    this.name = null;
    this.preview = element("div", { className: "file-preview", hidden: true });
    parent.append(this.preview);

    const hintOptions = { hint: (editor) => completion.hint(editor), completeSingle: false };
    this.view = CodeMirror(parent, {
      lineNumbers: true,
      indentUnit: 2,
      tabSize: 2,
      matchBrackets: true,
      lineWrapping: true,
      styleActiveLine: true,
      cursorScrollMargin: 48,
      screenReaderLabel: "The script. Escape leaves the editor.",
      hintOptions,
      extraKeys: {
        Tab: indent,
        "Shift-Tab": "indentLess",
        Esc: (editor) => (isSearching(editor) ? editor.execCommand("clearSearch") : actions.onLeave()),
        "Ctrl-H": "replace",
        "Ctrl-Space": "autocomplete",
        ...withCtrlOrCommand({
          "/": (editor) => editor.toggleComment({ indent: true }),
          F: "findPersistent",
          S: () => actions.onSave(),
          Enter: () => actions.onRestart(),
          "Shift-Enter": () => actions.onRunSpecs(),
        }),
      },
    });
    this.view.on("changes", () => actions.onChange(this.name, this.view.getValue()));
    this.view.on("inputRead", (editor, change) => {
      const isTyped = change.origin === "+input" && /^[\w.:"]$/.test(change.text.join("\n"));
      if (isTyped && !this.isCompleting()) editor.showHint();
    });
    this.view.on("renderLine", hangIndent);
    new ResizeObserver(() => this.view.refresh()).observe(parent);
    document.fonts.addEventListener("loadingdone", () => this.view.refresh());
  }

  isCompleting() {
    return Boolean(this.view.state.completionActive && this.view.state.completionActive.widget);
  }

  forgetAll() {
    this.documents.clear();
  }

  forget(name) {
    this.documents.delete(name);
  }

  show(name, file) {
    const canEdit = this.documents.has(name) || isEditable(file);
    this.name = name;
    this.preview.hidden = canEdit;
    this.view.getWrapperElement().hidden = !canEdit;
    if (!canEdit) {
      this.preview.replaceChildren(previewOf(name, file));
      return;
    }
    if (!this.documents.has(name)) this.documents.set(name, CodeMirror.Doc(file, modeOf(name)));
    if (this.view.getDoc() !== this.documents.get(name)) this.view.swapDoc(this.documents.get(name));
    this.view.refresh();
    this.showProblems(this.problems);
  }

  focus() {
    this.view.focus();
  }

  goToLine(line) {
    this.view.setCursor(line - 1);
    this.view.scrollIntoView(null, 120);
    this.view.focus();
  }

  // Each is { file, line, text }. Those of the file in view are shown under their lines.
  showProblems(problems) {
    this.problems = problems;
    const doc = this.view.getDoc();
    this.view.operation(() => {
      for (const clear of this.marks) clear();
      const own = problems.filter((problem) => problem.file === this.name).slice(0, MOST_MARKS);
      this.marks = own.map((problem) => mark(doc, problem));
    });
  }
}

function withCtrlOrCommand(keys) {
  const isMac = CodeMirror.keyMap.default === CodeMirror.keyMap.macDefault;
  const chords = Object.entries(keys).map(([key, action]) => [`${isMac ? "Cmd" : "Ctrl"}-${key}`, action]);
  return CodeMirror.normalizeKeyMap(Object.fromEntries(chords));
}

// Gives a function that takes the mark away.
function mark(doc, problem) {
  const number = Math.min(Math.max(problem.line - 1, 0), doc.lastLine());
  const line = doc.addLineClass(number, "wrap", "has-problem");
  const note = element("div", { className: "problem" }, problem.text);
  const widget = doc.addLineWidget(line, note, { coverGutter: true, noHScroll: true });
  return () => {
    doc.removeLineClass(line, "wrap", "has-problem");
    widget.clear();
  };
}
