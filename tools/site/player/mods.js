// Puts a project's mods into the file system that the WebAssembly program has in its memory.
//
// A project is { title, id, design, files, before }, and only `files` is needed. It gives each file's text, or
// { base64 }, by its name. `before` lists the mods that load first, each as { id, files }. `uprightDesign` takes the
// place of `design` in a canvas that is higher than it is wide.

export const DEFAULT_ID = "playground";

const PERMISSIONS = ["menus", "theme", "preferences"];

export function bytesOf(file) {
  if (typeof file === "string") return new TextEncoder().encode(file);
  return Uint8Array.from(atob(file.base64), (character) => character.charCodeAt(0));
}

// In the order in which they load, so the project's own is the last.
export function modsOf(project) {
  return [...(project.before || []), { id: project.id || DEFAULT_ID, files: project.files }];
}

export function folderOf(mod) {
  return `/mods/${mod.id}`;
}

// A stranger has only the permissions that it asks for. With all of them it can do what the game's own mod can.
export function askingForAll(mod) {
  let manifest;
  try {
    manifest = JSON.parse(mod.files["mod.json"] || "{}");
  } catch (error) {
    return mod; // Lunette names the mistake, with its line.
  }
  const text = JSON.stringify({ ...manifest, permissions: PERMISSIONS }, null, 2);
  return { ...mod, files: { ...mod.files, "mod.json": text } };
}

function removeContents(FS, folder) {
  for (const name of FS.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.stat(path).mode)) {
      removeContents(FS, path);
      FS.rmdir(path);
    } else {
      FS.unlink(path);
    }
  }
}

// Leaves exactly the mod's files in its folder.
export function writeMod(FS, mod) {
  const folder = folderOf(mod);
  FS.mkdirTree(folder);
  removeContents(FS, folder);
  for (const [name, file] of Object.entries(mod.files)) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytesOf(file));
  }
}
