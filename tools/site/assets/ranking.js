// Finds and orders the entries of the index that tools/site/search.lua writes.
import { corrected, termsOf, wordsOf } from "./words.js";

const LACKING_A_TERM = 0.3;

const searchable = (text) => ` ${wordsOf(text).join(" ")}`;

function prepareEntries({ pages, entries }) {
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

function vocabularyOf(entries) {
  const counts = new Map();
  for (const entry of entries) {
    for (const word of (entry.titleWords + entry.textWords).split(" ")) counts.set(word, (counts.get(word) || 0) + 1);
  }
  return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
}

export function prepare(json) {
  const entries = prepareEntries(json);
  return { entries, vocabulary: vocabularyOf(entries) };
}

// "push" most likely means ui.push, and "send_input" can only be a name. "center" may well not mean Screen:center.
function bareNameScore(entry, query) {
  if (query.includes("_")) return 150;
  return entry.name.startsWith("ui.") ? 100 : 60;
}

// How well the whole query fits the entry's name or title.
function nameScore(entry, typed, terms) {
  const query = typed.toLowerCase();
  if (entry.isName && entry.title === typed) return 160;
  if (entry.isName && entry.name === query) return 120;
  if (entry.isName && entry.bareName === query) return bareNameScore(entry, query);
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

// Gives the entries, best first, and the terms that were sought. An entry may lack one of them.
export function search({ entries, vocabulary }, typed) {
  const query = corrected(typed.trim().replace(/\s*[({].*/, ""), vocabulary);
  const terms = termsOf(query);
  const phrase = searchable(query);
  const found = [];
  for (const entry of entries) {
    const scores = terms.map((term) => termScore(entry, term)).filter((score) => score > 0);
    if (scores.length === 0 || scores.length < terms.length - 1) continue;
    const bonus = nameScore(entry, query, terms) + (terms.length > 1 && entry.textWords.includes(phrase) ? 10 : 0);
    const score = scores.reduce((sum, each) => sum + each, bonus) * weight(entry);
    found.push({ entry, score: scores.length < terms.length ? score * LACKING_A_TERM : score });
  }
  return { terms, found: found.sort((a, b) => b.score - a.score).map((each) => each.entry) };
}
