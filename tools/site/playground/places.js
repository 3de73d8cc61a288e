// Finds the file and the line that a message is about.

// The file in a path such as "playground/views/slot.json", which starts with a mod's id, or "spec/main_spec.lua".
function fileAtEnd(text, project) {
  const names = Object.keys(project.files).filter((name) => text.endsWith(name));
  for (const name of names.sort((a, b) => b.length - a.length)) {
    const [whole, folder] = /(?:^|[\s'"(])(?:([^\s/]+)\/)?$/.exec(text.slice(0, -name.length)) || [];
    const isAnothers = folder === "lunette" || project.before.some((mod) => mod.id === folder);
    if (whole !== undefined && !isAnothers) return name;
  }
  return null;
}

// Gives { file, line, start, end } for each "file:line" in the message that is one of the project's.
export function placesIn(message, project) {
  const places = [];
  for (const match of message.matchAll(/:(\d+)(?::\d+)?/g)) {
    const file = fileAtEnd(message.slice(Math.max(0, match.index - 300), match.index), project);
    if (!file) continue;
    places.push({ file, line: Number(match[1]), start: match.index - file.length, end: match.index + match[0].length });
    if (places.length === 20) break;
  }
  return places;
}

// Gives { file, line, text } for the editor; or null if the message is about none of the project's lines.
export function problemOf(message, project) {
  const [place] = placesIn(message, project);
  if (!place) return null;
  const startsWithPlace = !/\s/.test(message.slice(0, place.start));
  const text = startsWithPlace ? message.slice(place.end).replace(/^:\s*/, "") : message;
  return { file: place.file, line: place.line, text: text.replace(/\n\s*(called from|stack traceback)[^]*/, "") };
}
