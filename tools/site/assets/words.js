// Turns a text into the words that a search compares.

// Other spellings and names, and the word that stands for each.
const SAME_AS = new Map([
  ["centre", "center"],
  ["centred", "centered"],
  ["centres", "centers"],
  ["colour", "color"],
  ["colours", "colors"],
  ["controller", "gamepad"],
  ["joystick", "gamepad"],
  ["pad", "gamepad"],
  ["pads", "gamepads"],
  ["i18n", "translation"],
  ["localisation", "translation"],
  ["localization", "translation"],
  ["localize", "translate"],
  ["license", "licence"],
  ["combobox", "dropdown"],
  ["textbox", "edit"],
  ["rounded", "radius"],
]);

const FILLERS = new Set("a an and can do hot how i in is my of the to what with".split(" "));

// "ui.set_language" is three words, so that any of them finds it.
export function wordsOf(text) {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) || []).map((word) => SAME_AS.get(word) || word);
}

// A term matches the beginning of a word, so cutting its ending off finds its other forms too.
function stem(word) {
  const cut = word.replace(/(ing|ion|ed|es|e|s)$/, "");
  return cut.length >= 4 ? cut : word.replace(/^(...)s$/, "$1");
}

export function termsOf(query) {
  const words = wordsOf(query);
  const meaningful = words.filter((word) => !FILLERS.has(word));
  return (meaningful.length > 0 ? meaningful : words).map(stem);
}

// Whether one letter is missing, added or wrong, or two are swapped.
function isOneSlipApart(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restsMatch = (skipA, skipB) => a.slice(at + skipA) === b.slice(at + skipB);
  const isSwapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restsMatch(2, 2);
  return restsMatch(0, 1) || restsMatch(1, 0) || restsMatch(1, 1) || isSwapped;
}

// Replaces each word that the manual lacks with one that is a slip away. The vocabulary has its commonest words first.
export function corrected(query, vocabulary) {
  return query.replace(/\p{L}{4,}/gu, (typed) => {
    const [term] = termsOf(typed);
    if (vocabulary.some((word) => word.startsWith(term))) return typed;
    return vocabulary.find((word) => isOneSlipApart(word, typed.toLowerCase())) || typed;
  });
}
