// What may be typed at the cursor. completions.lua writes the data, from the declarations that editors use:
// `classes` has { parent, members } by name, and a member is { name, type, text, takes }.
/* global CodeMirror */
import { element } from "./dom.js";
import { LUA_MODE } from "./lua_mode.js";

// What a variable of this name usually holds.
const CLASS_OF_VARIABLE = new Map([
  ["ui", "lunette"],
  ["screen", "lunette.Screen"],
  ["assert", "busted.Assert"],
  ["self", "ui.Menu"],
  ["menu", "ui.Menu"],
  ["event", "ui.Event"],
]);

export class Completion {
  // `paths` gives the names of the mod's files.
  constructor(classes, paths) {
    this.classes = new Map(Object.entries(classes));
    this.paths = paths;
  }

  membersOf(className) {
    const found = this.classes.get(className);
    return found ? [...found.members, ...this.membersOf(found.parent)] : [];
  }

  memberOf(className, name) {
    return this.membersOf(className).find((member) => member.name === name) || {};
  }

  // The class of an expression such as `ui.field`.
  classOf(path) {
    const [variable, ...names] = path.split(".");
    return names.reduce((owner, name) => this.memberOf(owner, name).type, CLASS_OF_VARIABLE.get(variable));
  }

  // The class of the table that a function such as `ui.slider` takes. One that an unknown function takes is
  // most likely a view's properties.
  classOfTable(block) {
    const [, path, name] = /^(.*)\.(\w+)$/.exec(block.owner) || [];
    return (path && this.memberOf(this.classOf(path), name).takes) || (block.owner === "=" ? null : "ui.Props");
  }

  // What may be in a string that is the value of this key: its keywords, or the path of a file.
  valuesOf(className, key) {
    const type = this.memberOf(className || "ui.Props", key).type || "";
    const words = key === "src" ? this.paths() : (type.match(/"[\w-]+"/g) || []).map((word) => word.slice(1, -1));
    return words.map((name) => ({ name }));
  }

  // Each of the next two gives { typed, members } for the text before the cursor; or null.
  inLua(before, token) {
    const { block } = token.state;
    const isInTable = block && block.opener === "{";
    const className = isInTable ? this.classOfTable(block) : null;
    if (token.type === "string") {
      const [, key, typed] = /(\w+)\s*=\s*["']([^"']*)$/.exec(before) || [];
      return key ? { typed, members: this.valuesOf(className, key) } : null;
    }
    const [, path, mark, typed] = /(?:([A-Za-z_][\w.]*)([.:]))?(\w*)$/.exec(before);
    if (path) {
      const known = this.membersOf(this.classOf(path));
      const guessed = mark === ":" ? [...this.membersOf("ui.State"), ...this.membersOf("ui.View")] : [];
      const members = known.length > 0 ? known : guessed;
      return { typed, members: members.filter((member) => Boolean(member.isMethod) === (mark === ":")) };
    }
    const isAtKey = isInTable && /(?:^|[{,;])\s*\w*$/.test(before);
    return isAtKey ? { typed, members: this.membersOf(className), ending: " = " } : null;
  }

  inJson(before) {
    const [match, key, typed] = /(?:"(\w+)"\s*:\s*|(?:^|[{,])\s*)"([^"]*)$/.exec(before) || [];
    if (!match) return null;
    return { typed, members: key ? this.valuesOf("ui.Props", key) : this.membersOf("ui.Props") };
  }

  // For CodeMirror's showHint.
  hint(editor) {
    const cursor = editor.getCursor();
    const token = editor.getTokenAt(cursor, true);
    const line = editor.getLine(cursor.line);
    const before = line.slice(Math.max(0, cursor.ch - 200), cursor.ch);
    const mode = editor.getMode().name;
    // Enter after `end` must start a new line, and not choose inset_end.
    if (token.type === "comment" || token.type === "keyword" || mode === "null") return null;
    const found = mode === LUA_MODE ? this.inLua(before, token) : this.inJson(before);
    if (!found) return null;

    const { typed, members } = found;
    const ending = /^\w*\s*=/.test(line.slice(cursor.ch)) ? "" : found.ending || "";
    const list = matching(members, typed).map((member) => ({ text: member.name + ending, member, render }));
    // Once the whole word is typed, Enter should start a new line.
    if (list.length === 0 || list[0].text === typed) return null;
    const hints = { list, from: CodeMirror.Pos(cursor.line, cursor.ch - typed.length), to: cursor };
    explainSelection(hints, editor);
    return hints;
  }
}

// Those that start with what was typed, and then those with a later word that does.
function matching(members, typed) {
  const unique = members.filter((member, index) => members.findIndex(({ name }) => name === member.name) === index);
  const starting = unique.filter(({ name }) => name.startsWith(typed));
  starting.sort((a, b) => (typed && a.name.length - b.name.length) || a.name.localeCompare(b.name));
  const hasLaterWord = ({ name }) => typed.length > 2 && (name.includes(`_${typed}`) || name.includes(`/${typed}`));
  return [...starting, ...unique.filter((member) => !starting.includes(member) && hasLaterWord(member))];
}

function render(row, hints, { member }) {
  const { type = "", parameters } = member;
  const detail = parameters === undefined ? type.replace("|ui.Source", "") : `(${parameters})`;
  row.append(element("b", {}, member.name), element("span", {}, detail));
}

// Shows the sentence about the selected member beside the list, and never over the line that is being typed.
function explainSelection(hints, editor) {
  const note = element("div", { className: "hint-note" });
  CodeMirror.on(hints, "select", ({ member }, row) => {
    const list = row.parentNode.getBoundingClientRect();
    note.textContent = (member.text || "").replace(/`|\[|\]\([^)]*\)/g, "");
    note.hidden = !member.text;
    Object.assign(note.style, { left: `${list.left}px`, width: `${list.width}px` });
    document.body.append(note);
    const line = editor.cursorCoords(null, "window");
    const fitsBelow = list.top > line.top && list.bottom + note.offsetHeight < innerHeight;
    note.style.top = `${fitsBelow ? list.bottom + 4 : Math.min(list.top, line.top) - note.offsetHeight - 4}px`;
  });
  for (const event of ["update", "close"]) CodeMirror.on(hints, event, () => note.remove());
}
