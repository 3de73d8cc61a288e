// Finds and orders the entries of the index that tools/site/search.lua writes.

// "ui.set_language" is three words, so that any of them finds it.
function wordsOf(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) || [];
}

// A term matches the beginning of a word, so cutting its ending off finds its other forms too.
function stem(word) {
  const cut = word.replace(/(ing|ion|ed|es|e|s)$/, "");
  return cut.length >= 4 ? cut : word.replace(/^(...)s$/, "$1");
}

const FILLERS = new Set(wordsOf("a an and can do how i in is my of the to what with"));

export function termsOf(query) {
  const words = wordsOf(query);
  const meaningful = words.filter((word) => !FILLERS.has(word));
  return (meaningful.length > 0 ? meaningful : words).map(stem);
}

const searchable = (text) => ` ${wordsOf(text).join(" ")}`;

export function prepare({ pages, entries }) {
  return entries.map((entry) => {
    const page = pages[entry.page];
    const name = entry.title.toLowerCase().replace(/[ ({,].*/, "");
    return {
      ...entry,
      page,
      name,
      // The name without `ui.`, `View:` or `lun_`.
      bareName: name.replace(/^(\w*[.:]|lun_)/, ""),
      isName: entry.section !== undefined || /^\S*[_.:]\S+$/.test(entry.title),
      titleWords: searchable(entry.title),
      pageWords: searchable(`${page.title} ${entry.section || ""}`),
      textWords: searchable(entry.text),
    };
  });
}

// How well the whole query fits the entry's name or title.
function nameScore(entry, typed, terms) {
  const query = typed.toLowerCase();
  if (entry.isName && entry.title === typed) return 150;
  if (entry.isName && entry.name === query) return 120;
  if (entry.isName && entry.bareName === query) return 100;
  if (termsOf(entry.title).join(" ") === terms.join(" ")) return 80;
  if (entry.isName && (entry.name.startsWith(query) || entry.bareName.startsWith(query))) return 30;
  return !entry.isName && terms.every((term) => entry.titleWords.includes(` ${term}`)) ? 35 : 0;
}

// Zero if the entry lacks the term.
function termScore(entry, term) {
  const count = entry.textWords.split(` ${term}`).length - 1;
  const inText = (12 * count) / (count + 1 + entry.textWords.length / 1000);
  const inTitle = entry.titleWords.includes(` ${term}`) ? 12 + (12 * term.length) / entry.titleWords.length : 0;
  const inPage = entry.pageWords.includes(` ${term}`) ? 6 : 0;
  return inText + inTitle + inPage;
}

// Among equals, a whole page comes first, and then what the references define. A row of the guide only mentions a name.
function weight(entry) {
  const isRow = entry.section !== undefined;
  const address = entry.page.address;
  if (address === "changelog.html") return 0.3;
  if (entry.anchor === "") return 1.4;
  if (address.endsWith("properties.html")) return isRow ? 1 : 0.6;
  if (address.endsWith("reference-lua.html")) return isRow ? 0.5 : 1;
  if (address.endsWith("reference-c.html")) return 0.7;
  return isRow ? 0.35 : 1;
}

// The entries that have every term, best first.
export function search(entries, typed) {
  const query = typed.trim().replace(/\s*[({].*/, "");
  const terms = termsOf(query);
  if (terms.length === 0) return [];
  const found = [];
  for (const entry of entries) {
    const scores = terms.map((term) => termScore(entry, term));
    if (scores.includes(0)) continue;
    const phrase = terms.length > 1 && entry.textWords.includes(searchable(query)) ? 10 : 0;
    const score = scores.reduce((sum, each) => sum + each, nameScore(entry, query, terms) + phrase);
    found.push({ entry, score: score * weight(entry) });
  }
  return found.sort((a, b) => b.score - a.score).map((each) => each.entry);
}
