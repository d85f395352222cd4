/** The files inside what the user chose. Media is never unpacked. */

import { BlobReader, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import EXPORTS from "../../../../core/feedveil/contract/exports.json";
import { Refusal } from "../refusal";
import { pattern } from "./formats";
import type { Pause } from "./pace";

const LIMITS = EXPORTS.limits;

export interface Source {
  /** With its folders, and the archives that it is in. */
  path: string;
  size: number;
  /** Each call starts again. */
  open(): ReadableStream<Uint8Array<ArrayBuffer>>;
}

export function isWorthOpening(path: string): boolean {
  return pattern(EXPORTS.worth_opening).test(path.replace(/\.\w+$/, (end) => end.toLowerCase()));
}

/** Yields each source that is not itself an archive, with its share of the progress bar. */
export class Unpacker {
  /** Attachments that could not be opened. Anyone can send one, so they stop nothing. */
  readonly problems: Refusal[] = [];
  private bytesLeft: number;
  private archivesLeft = LIMITS.inner_archives;

  constructor(
    size: number,
    private readonly pause: Pause,
  ) {
    this.bytesLeft = Math.max(LIMITS.free_expansion_bytes, LIMITS.expansion * size);
  }

  async *sources(blob: Blob, path: string, share = 1, depth = 0): AsyncGenerator<[Source, number]> {
    const start = String.fromCharCode(...new Uint8Array(await blob.slice(0, 16).arrayBuffer()));
    const is = (kind: keyof typeof EXPORTS.signatures) =>
      pattern(EXPORTS.signatures[kind]).test(start);
    if (is("picture")) throw new Refusal("picture", path);
    if (is("other-archive")) throw new Refusal("other-archive", path);
    if (!is("archive")) return yield [{ path, size: blob.size, open: () => blob.stream() }, share];
    if (depth >= LIMITS.nesting) throw new Refusal("nested", path);

    const inside = await this.list(blob, path);
    const total = inside.reduce((sum, { size }) => sum + size, 1);
    for (const source of inside) {
      const part = (share * source.size) / total;
      if (!/\.zip$/i.test(source.path)) yield [source, part];
      else yield* this.inner(source, part, depth + 1);
    }
  }

  private async *inner(source: Source, share: number, depth: number) {
    if (this.archivesLeft-- <= 0)
      return void this.problems.push(new Refusal("nested", source.path));
    try {
      const parts: Blob[] = [];
      for await (const bytes of chunksOf(source, this.pause)) parts.push(new Blob([bytes]));
      yield* this.sources(new Blob(parts), source.path, share, depth);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.problems.push(error);
    }
  }

  private async list(blob: Blob, path: string): Promise<Source[]> {
    const wanted: FileEntry[] = [];
    let [count, size, unread] = [0, 0, 0];
    const entries = new ZipReader(new BlobReader(blob), { filenameValidation: "tolerant" });
    const listing = entries.getEntriesGenerator();
    for (;;) {
      await this.pause();
      const next = await listing.next().catch(() => Promise.reject(new Refusal("damaged", path)));
      if (next.done) break;
      const entry = next.value;
      if (++count > LIMITS.entries) throw new Refusal("too-large", path);
      if (entry.directory) continue;
      if (entry.encrypted) throw new Refusal("password", path);
      if (isWorthOpening(entry.filename)) {
        wanted.push(entry);
        size += entry.uncompressedSize;
      } else unread += entry.uncompressedSize;
    }
    if ((wanted.length > 0 ? size : unread) > this.bytesLeft) throw new Refusal("expanding", path);
    this.bytesLeft -= size;
    return wanted.map((entry) => ({
      path: `${path}/${entry.filename.replaceAll("\\", "/")}`,
      size: entry.uncompressedSize,
      open: () => unpacked(entry),
    }));
  }
}

function unpacked(entry: FileEntry): ReadableStream<Uint8Array<ArrayBuffer>> {
  let fail: (cause: unknown) => void = () => {};
  const { readable, writable } = new TransformStream({
    start(controller) {
      fail = (cause) => controller.error(cause);
    },
  });
  entry.getData(writable, { useWebWorkers: false, checkSignature: true }).catch(fail);
  return readable;
}

export async function* chunksOf(source: Source, pause: Pause) {
  const reader = source.open().getReader();
  const damaged = () => Promise.reject(new Refusal("damaged", source.path));
  try {
    for (;;) {
      await pause();
      const { done, value } = await reader.read().catch(damaged);
      if (done) return;
      yield value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

export async function* textOf(source: Source, pause: Pause, onBytes?: (count: number) => void) {
  const decoder = new TextDecoder();
  for await (const bytes of chunksOf(source, pause)) {
    onBytes?.(bytes.length);
    yield decoder.decode(bytes, { stream: true });
  }
  yield decoder.decode();
}
