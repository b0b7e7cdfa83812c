// The game's files, in the browser's storage, or in memory where that fails.

export const QUICK = "quick.save";
/** The game as it was when an error ended it. */
export const RESCUED = "quick.save.rescued";

/** Files that storage has refused, and whether each has been downloaded since. */
const unkept = new Map<string, { bytes: Uint8Array<ArrayBuffer>; isDownloaded: boolean }>();

/** Other sites may share the origin. */
const keyOf = (name: string) => new URL(name, location.href).pathname;

function stored(name: string): string | null {
  try {
    return localStorage.getItem(keyOf(name));
  } catch {
    // Storage is switched off, so it holds nothing.
    return null;
  }
}

export const has = (name: string) => unkept.has(name) || stored(name) !== null;

export function read(name: string): Uint8Array<ArrayBuffer> {
  const [newer, text] = [unkept.get(name), stored(name)];
  if (newer) return newer.bytes;
  if (text === null) throw new Error("this browser has no saved game");
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** If it throws, storage still has the last file of that name, and `read` gives this one. */
export function write(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  try {
    const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    localStorage.setItem(keyOf(name), btoa(text));
    unkept.delete(name);
  } catch (cause) {
    unkept.set(name, { bytes, isDownloaded: false });
    const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
    throw new Error(`the browser's storage is ${isFull ? "full" : "blocked"}`, { cause });
  }
}

export function download(name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([read(name)], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Nothing says when the browser has read it.
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
  const file = unkept.get(name);
  if (file) file.isDownloaded = true;
}

/** Whether closing the page would lose a save. */
export const areAtRisk = () => [...unkept.values()].some((file) => !file.isDownloaded);
