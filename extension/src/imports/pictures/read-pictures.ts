import { layOut } from "./bubbles";
import { type Draft, pictureDraft, withoutOverlaps } from "./drafts";

const MAX_PICTURES = 60;
const MAX_MEGABYTES = 30;

export function isPicture({ type, name }: File): boolean {
  return type.startsWith("image/") || /\.(hei[cf]|jpe?g|png|webp)$/i.test(name);
}

/** One bad file does not cost the others: it is named in `problems`. */
export async function readPictures(
  files: File[],
  { signal, onProgress }: { signal: AbortSignal; onProgress(share: number): void },
): Promise<{ drafts: Draft[]; problems: string[] }> {
  if (files.length > MAX_PICTURES) {
    throw new Error(
      `Choose at most ${MAX_PICTURES} screenshots at a time. You can add more after.`,
    );
  }
  const finished = new AbortController();
  const drafts = new Map<string, Draft>();
  const problems: string[] = [];
  try {
    const { startOcr } = await import("./ocr");
    const scan = await startOcr(AbortSignal.any([signal, finished.signal]));
    for (const [done, file] of files.entries()) {
      onProgress(done / files.length);
      if (file.size > MAX_MEGABYTES * 2 ** 20) {
        problems.push(`${file.name} is larger than ${MAX_MEGABYTES} MB.`);
        continue;
      }
      const found = await scan(file);
      if (found) {
        const draft = await pictureDraft(file, found.copy, layOut(found.words, found));
        drafts.set(draft.id, draft);
      } else {
        problems.push(`${file.name} could not be opened. Use a PNG, JPEG or WebP screenshot.`);
      }
    }
  } finally {
    finished.abort();
  }
  return { drafts: withoutOverlaps([...drafts.values()]), problems };
}
