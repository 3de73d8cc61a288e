// A project as the text of a link: its JSON, deflated, in the base64 of URLs. The deflated form ends with a checksum.
/* global CompressionStream, DecompressionStream */
import { bytesOf } from "../player/mods.js";
import { MOST_BYTES, readProject, toBase64 } from "./project.js";

const TOO_LARGE = `It is larger than ${MOST_BYTES >> 20} MB.`;
const DAMAGED = "The link is damaged. Its end may have been cut off when it was copied.";

// A piece inflates to a thousand times its size at most, so small pieces bound the work that is done before a refusal.
const PIECE = 1024;

export async function encodeProject(project) {
  const json = new Blob([JSON.stringify(project)]);
  if (json.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return toBase64(new Uint8Array(deflated)).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}

function streamOfPieces(bytes) {
  let start = 0;
  return new ReadableStream({
    pull(controller) {
      if (start >= bytes.length) {
        controller.close();
      } else {
        controller.enqueue(bytes.slice(start, start + PIECE));
        start += PIECE;
      }
    },
  });
}

// Null if it is too large.
async function inflate(bytes) {
  const reader = streamOfPieces(bytes).pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    pieces.push(next.value);
    size += next.value.length;
    if (size > MOST_BYTES) {
      await reader.cancel();
      return null;
    }
  }
  return new Blob(pieces).text();
}

// Throws an error whose message is for the user.
export async function decodeProject(code) {
  let json;
  let data;
  try {
    json = await inflate(bytesOf({ base64: code.replace(/-/g, "+").replace(/_/g, "/") }));
    data = JSON.parse(json);
  } catch (error) {
    throw new Error(DAMAGED);
  }
  if (json === null) throw new Error(TOO_LARGE);
  return readProject(data);
}
