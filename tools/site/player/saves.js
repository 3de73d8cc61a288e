// The saves of one project, which the browser keeps under one key.

// A site has about five million characters in all, which the drafts need too.
const MOST_CHARACTERS = 256 * 1024;

export class Saves {
  // `storage` is localStorage or sessionStorage. Without one, the saves last as long as this object.
  constructor(storage, key) {
    this.storage = storage;
    this.key = key;
    this.texts = new Map(storage ? JSON.parse(storage.getItem(key)) : []);
  }

  read(mod, name) {
    return this.texts.get(JSON.stringify([mod, name]));
  }

  // All or nothing. Tells whether there was room.
  write(mod, name, text) {
    return this.keep(new Map(this.texts).set(JSON.stringify([mod, name]), text));
  }

  clear() {
    this.texts = new Map();
    if (this.storage) this.storage.removeItem(this.key);
  }

  // Nothing more is written to the storage.
  detach() {
    this.storage = null;
  }

  moveTo(storage, key) {
    const texts = this.texts;
    this.clear();
    Object.assign(this, { storage, key, texts });
    this.keep(texts);
  }

  keep(texts) {
    const json = JSON.stringify([...texts]);
    if (json.length > MOST_CHARACTERS) return false;
    try {
      if (this.storage) this.storage.setItem(this.key, json);
    } catch (error) {
      return false; // The storage is full.
    }
    this.texts = texts;
    return true;
  }
}
