// Writes a zip whose files are stored without compression. The layout is that of PKWARE's APPNOTE.
import { bytesOf } from "../player/mods.js";

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_HEADER = 0x02014b50;
const DIRECTORY_END = 0x06054b50;
const VERSION = 20;
const NAMES_ARE_UTF8 = 0x800;

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

// The bytes of each number, with the lowest first.
const u16 = (...numbers) => numbers.flatMap((number) => [number & 0xff, (number >>> 8) & 0xff]);
const u32 = (...numbers) => numbers.flatMap((number) => u16(number, number >>> 16));

function dosTime(date) {
  const time = (date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1);
  const day = ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
  return u16(time, day);
}

export function zipOf(files) {
  const parts = [];
  const directory = [];
  const now = dosTime(new Date());
  let offset = 0;
  for (const [path, file] of Object.entries(files)) {
    const name = bytesOf(path);
    const bytes = bytesOf(file);
    const sizes = [...u32(crc32(bytes), bytes.length, bytes.length), ...u16(name.length, 0)];
    const entry = [...u16(VERSION, NAMES_ARE_UTF8, 0), ...now, ...sizes];
    const header = Uint8Array.of(...u32(LOCAL_HEADER), ...entry, ...name);
    // The zeros say that it has no comment, is on the first disk, and has no attributes.
    directory.push(...u32(DIRECTORY_HEADER), ...u16(VERSION), ...entry, ...u16(0, 0, 0), ...u32(0, offset), ...name);
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const count = Object.keys(files).length;
  const end = [...u32(DIRECTORY_END), ...u16(0, 0, count, count), ...u32(directory.length, offset), ...u16(0)];
  return new Blob([...parts, Uint8Array.from(directory), Uint8Array.from(end)], { type: "application/zip" });
}
