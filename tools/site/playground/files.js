// The tabs of the project's files, and the dialog that adds, renames and removes them.
import { button, byId } from "./dom.js";
import { MAIN_FILE, MOST_BYTES, fileOf, hasFile, problemWithName } from "./project.js";

const NEW_SPEC = `local testing = require("lunette.testing")

describe("the mod", function()
  local screen, mod

  before_each(function()
    screen = testing.screen { width = 640, height = 400 }
    mod = assert(screen:load_mod("."))
  end)

  after_each(function()
    screen:close()
  end)

  it("opens without errors", function()
    screen:settle()
    assert.same({}, screen:errors())
    -- screen:click("Rest") plays the menu.
    -- assert.shows(screen, "15 gold") checks it.
    -- print(screen:dump()) lists its views.
  end)
end)
`;

function firstText(name) {
  if (name.endsWith("_spec.lua")) return NEW_SPEC;
  if (name.endsWith(".lua")) return 'local ui = require("lunette")\n\n';
  return name.endsWith(".json") ? "{\n}\n" : "";
}

// The main file, the other scripts beside it, and then the rest.
function inOrder(names) {
  const rank = (name) => (name === MAIN_FILE ? 0 : name.endsWith(".lua") ? 1 : name.endsWith(".json") ? 2 : 3);
  return names.sort((a, b) => rank(a) - rank(b) || a.includes("/") - b.includes("/") || a.localeCompare(b));
}

export class Files {
  // `onChange` is called when a file has been added, renamed or removed.
  constructor(editor, onChange) {
    this.editor = editor;
    this.onChange = onChange;
    this.files = {};
    this.current = MAIN_FILE;
    this.renamed = null; // the file that the dialog is about, unless it is a new one
    this.withProblems = new Set();

    byId("add-file").onclick = () => this.ask(null);
    byId("rename-file").onclick = () => this.ask(this.current);
    byId("file-form").onsubmit = (event) => this.submit(event);
    byId("remove-file").onclick = () => this.remove();
    byId("choose-file").onclick = () => byId("upload").click();
    byId("upload").onchange = () => this.upload(byId("upload").files[0]);
    byId("tabs").addEventListener("wheel", (event) => byId("tabs").scrollBy(event.deltaY, 0), { passive: true });
  }

  // The files are changed in place.
  open(files) {
    this.files = files;
    this.editor.forgetAll();
    this.show(MAIN_FILE);
  }

  show(name) {
    if (!hasFile(this.files, name)) return;
    this.current = name;
    this.editor.show(name, this.files[name]);
    byId("rename-file").disabled = name === MAIN_FILE;
    byId("tabs").replaceChildren(...inOrder(Object.keys(this.files)).map((other) => this.tabOf(other)));
    byId("tabs").querySelector("[aria-current]").scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  tabOf(name) {
    const choose = () => {
      this.show(name);
      // On a phone, the focus would bring up the keyboard over the file that was asked for.
      if (matchMedia("(pointer: fine)").matches) this.editor.focus();
    };
    const tab = button("tab", choose, name);
    tab.dataset.file = name;
    tab.classList.toggle("has-problem", this.withProblems.has(name));
    if (name === this.current) tab.setAttribute("aria-current", "true");
    return tab;
  }

  showProblems(problems) {
    this.withProblems = new Set(problems.map((problem) => problem.file));
    for (const tab of byId("tabs").children) {
      tab.classList.toggle("has-problem", this.withProblems.has(tab.dataset.file));
    }
    this.editor.showProblems(problems);
  }

  add(name, file = firstText(name)) {
    this.files[name] = file;
    this.show(name);
    this.onChange();
  }

  ask(name) {
    this.renamed = name;
    byId("file-dialog").dataset.purpose = name ? "rename" : "add";
    byId("file-name").value = name || "";
    byId("file-problem").textContent = "";
    byId("upload").value = "";
    byId("file-dialog").showModal();
    byId("file-name").select();
  }

  // Tells whether the name will do. If not, the dialog says why.
  accepts(name) {
    const others = Object.keys(this.files).filter((other) => other !== this.renamed);
    const problem = problemWithName(name, others);
    byId("file-problem").textContent = problem || "";
    return !problem;
  }

  takeOut(name) {
    const file = this.files[name];
    delete this.files[name];
    this.editor.forget(name);
    return file;
  }

  submit(event) {
    event.preventDefault();
    const name = byId("file-name").value.trim();
    if (!this.accepts(name)) return;
    byId("file-dialog").close();
    this.add(name, this.renamed ? this.takeOut(this.renamed) : firstText(name));
    this.editor.focus();
  }

  remove() {
    this.takeOut(this.renamed);
    byId("file-dialog").close();
    this.show(MAIN_FILE);
    this.onChange();
  }

  async upload(chosen) {
    if (!chosen) return;
    const name = byId("file-name").value.trim() || chosen.name;
    if (chosen.size > MOST_BYTES / 2) {
      byId("file-problem").textContent = `A file may have at most ${MOST_BYTES >> 11} KB here.`;
    } else if (this.accepts(name)) {
      const file = fileOf(new Uint8Array(await chosen.arrayBuffer()));
      byId("file-dialog").close();
      this.add(name, file);
    }
  }
}
