// A state as the fragment of an address: "#v1=", and then its JSON, compressed by zlib, in base64url.
import { BLANK, readState, type State } from "./state";

const VERSION = 1;
// Firefox refuses addresses of over a million characters.
const LONGEST_FRAGMENT = 500_000;
// Compression can shrink a thousandfold, so a short link could fill the memory.
const MOST_MIB = 4;
const MOST_BYTES = MOST_MIB * 2 ** 20;

/** Its message is a sentence for the user. */
export class LinkError extends Error {}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(bytes, (character) => character.charCodeAt(0));
}

/** Null if the state is too large for a link. */
export async function toFragment(state: State): Promise<string | null> {
  const changed = Object.entries(state).filter(([name, value]) => value !== BLANK[name as keyof State]);
  const json = new Blob([JSON.stringify(Object.fromEntries(changed))]);
  if (json.size > MOST_BYTES) return null;
  const compressed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const fragment = `#v${VERSION}=${toBase64Url(new Uint8Array(await compressed.arrayBuffer()))}`;
  return fragment.length > LONGEST_FRAGMENT ? null : fragment;
}

async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  // A browser inflates a whole piece at once, so only small pieces let the limit hold.
  const PIECE = 1024;
  const pieces = new ReadableStream<BufferSource>({
    start(stream) {
      for (let at = 0; at < bytes.length; at += PIECE) stream.enqueue(bytes.subarray(at, at + PIECE));
      stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_BYTES) {
      await reader.cancel();
      throw new LinkError(`This link was not opened: it unpacks to more than ${MOST_MIB} MiB.`);
    }
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

export async function fromFragment(fragment: string): Promise<State> {
  // What follows may be the full stop of the sentence that held the link.
  const [, version, data] = /^#v(\d{1,9})=([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > VERSION)
    throw new LinkError(`This link has version ${version}, and needs a newer release of the playground.`);
  try {
    if (Number(version) !== VERSION) throw new Error("it has no version");
    return readState(JSON.parse(await inflate(fromBase64Url(data))));
  } catch (error) {
    if (error instanceof LinkError) throw error;
    throw new LinkError("This link is damaged. It may have been cut short when it was copied.");
  }
}
