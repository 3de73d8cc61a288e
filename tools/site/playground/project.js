// Checks a project that has come from outside, and the names of its files. ../player/mods.js says what a project is.

export const MAIN_FILE = "init.lua";
export const MOST_BYTES = 1 << 20; // of its JSON

const MOST_FILES = 200;
const MOST_DEPENDENCIES = 2;
const LONGEST_NAME = 200;
const LONGEST_TITLE = 80;
const LARGEST_DESIGN = 8192;

function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function hasFile(files, name) {
  return Object.prototype.hasOwnProperty.call(files, name);
}

// As on Windows, letter case does not tell names apart. Nor can a file be another's folder.
export function namesClash(first, second) {
  const [a, b] = [first, second].map((name) => `${name.toLowerCase()}/`);
  return a.startsWith(b) || b.startsWith(a);
}

// Why a mod that has the other files cannot have this one too; or null. A name that passes stays in the mod's folder.
export function problemWithName(name, others) {
  const parts = name.split("/");
  if (name === "") return "A file needs a name.";
  if (name.length > LONGEST_NAME) return `A name may have at most ${LONGEST_NAME} characters.`;
  if (parts[0] === "" || parts.includes("..")) return "A file must be inside the mod’s folder.";
  if (/[\\:*?"<>|\p{Cc}\p{Cs}]/u.test(name)) return 'A name cannot hold any of \\ : * ? " < > |';
  if (parts.some((part) => /^$|[. ]$/.test(part))) return "A name cannot end with a slash, a dot or a space.";
  if (parts.includes("__proto__")) return "Nothing can be called __proto__ in a browser.";
  if (others.length >= MOST_FILES) return `A mod may have at most ${MOST_FILES} files here.`;
  const clash = others.find((other) => namesClash(name, other));
  return clash ? `The mod has ${clash} already.` : null;
}

function readFile(name, file) {
  if (typeof file === "string") return file;
  const base64 = isRecord(file) ? file.base64 : null;
  const isValid = typeof base64 === "string" && base64.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(base64);
  if (!isValid) throw new Error(`Its file “${name}” is damaged.`);
  return { base64 };
}

function readMod(mod) {
  if (!isRecord(mod) || !isRecord(mod.files)) throw new Error("It holds no files.");
  const files = {};
  for (const [name, file] of Object.entries(mod.files)) {
    const problem = problemWithName(name, Object.keys(files));
    if (problem) throw new Error(`It has a file called “${name.slice(0, LONGEST_NAME)}”. ${problem}`);
    files[name] = readFile(name, file);
  }
  if (typeof files[MAIN_FILE] !== "string") throw new Error(`It has no ${MAIN_FILE}.`);
  const isId = typeof mod.id === "string" && /^[a-z0-9][\w-]{0,63}$/i.test(mod.id);
  if (!isId && mod.id !== undefined) throw new Error("A mod’s id may have only letters, digits, - and _.");
  return { id: mod.id, files };
}

function readDesign(design) {
  if (design === undefined) return undefined;
  const isSide = (side) => Number.isFinite(side) && side >= 16 && side <= LARGEST_DESIGN;
  if (!Array.isArray(design) || design.length !== 2 || !design.every(isSide)) throw new Error("Its design is no size.");
  return design;
}

// Gives a copy with only what a project may have, or throws an error whose message is for the user.
export function readProject(data) {
  const project = readMod(data);
  const before = data.before === undefined ? [] : data.before;
  if (!Array.isArray(before) || before.length > MOST_DEPENDENCIES) {
    throw new Error(`It may depend on at most ${MOST_DEPENDENCIES} other mods.`);
  }
  project.before = before.map(readMod);
  if (project.before.some((mod) => !mod.id)) throw new Error("A mod that it depends on has no id.");
  project.design = readDesign(data.design);
  project.uprightDesign = readDesign(data.uprightDesign);
  project.title = typeof data.title === "string" ? data.title.slice(0, LONGEST_TITLE) : "Untitled";
  return project;
}

export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

// A file as a project holds it: its text if it is UTF-8, and otherwise its bytes.
export function fileOf(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    return { base64: toBase64(bytes) };
  }
}

// The project with the manual's pictures, except where its own files are in their way.
export function withArt(project, art) {
  const own = Object.keys(project.files);
  const free = Object.entries(art).filter(([name]) => !own.some((other) => namesClash(name, other)));
  return { ...project, files: { ...project.files, ...Object.fromEntries(free) } };
}
