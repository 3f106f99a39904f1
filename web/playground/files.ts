// Files from and to the user's disk.

// The page copies the text at every key, which takes a tenth of a second at this size.
export const MOST_MIB = 16;
export const MOST_CHARACTERS = MOST_MIB * 2 ** 20;

function startsWith(bytes: Uint8Array, start: number[]): boolean {
  return start.every((byte, index) => bytes[index] === byte);
}

function encodingOf(bytes: Uint8Array): string {
  if (startsWith(bytes, [0xff, 0xfe])) return "utf-16le";
  return startsWith(bytes, [0xfe, 0xff]) ? "utf-16be" : "utf-8";
}

/** In a string or a quoted name, `\E9` is that byte. So the module stays the one that the file holds. */
function escapeBytes(bytes: Uint8Array): string {
  const spell = (byte: number): string =>
    byte < 0x80 ? String.fromCharCode(byte) : "\\" + byte.toString(16).toUpperCase();
  return Array.from(bytes, spell).join("");
}

/** Throws an error whose message names the cause. */
export async function readIr(file: File): Promise<{ text: string; warning: string }> {
  if (file.size > MOST_CHARACTERS) throw new Error(`it has over ${MOST_MIB} MiB; use the command line`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (startsWith(bytes, [0x42, 0x43, 0xc0, 0xde]) || startsWith(bytes, [0xde, 0xc0, 0x17, 0x0b]))
    throw new Error(
      "it is LLVM bitcode, and the playground reads only text; add -S to clang, or use llvm-dis",
    );
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0"))
    throw new Error("it is a binary file, or UTF-32, or UTF-16 without a byte-order mark; save it as UTF-8");
  const isUtf8Lost = encoding === "utf-8" && text.includes("\uFFFD");
  if (!isUtf8Lost) return { text, warning: "" };
  const mark = startsWith(bytes, [0xef, 0xbb, 0xbf]) ? 3 : 0;
  return {
    text: escapeBytes(bytes.subarray(mark)),
    warning: `${file.name} is not UTF-8, so its bytes beyond ASCII are written as \\XX.`,
  };
}

export function saveFile(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** The name without its ending. What is saved gets ours, since a link could name it `x.html` or `x.bat`. */
export function stemOf(name: string): string {
  return name.replace(/\.[^.]*$/, "") || "input";
}
