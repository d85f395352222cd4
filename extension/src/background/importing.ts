/** Takes in what the user chose to keep from an export or a picture. */

import * as v from "valibot";
import type { Import } from "../domain/entry";
import { MessageSchema } from "../domain/message-schema";
import { MAX_IMPORTS_PER_REQUEST, MAX_PICTURE_LENGTH } from "../platform/app-api";
import { record } from "../record/adding";

const PICTURE = /^data:image\/(png|jpeg|webp);base64,/;

export async function importEntries(imports: Import[], picture?: string) {
  if (imports.length > MAX_IMPORTS_PER_REQUEST) {
    throw new Error(`At most ${MAX_IMPORTS_PER_REQUEST} messages can be added at once.`);
  }
  if (picture !== undefined && (!PICTURE.test(picture) || picture.length > MAX_PICTURE_LENGTH)) {
    throw new Error("A picture has to be a PNG, JPEG or WebP file of less than 15 MB.");
  }
  const additions = imports.map((chosen) => {
    const message = v.parse(MessageSchema, chosen.message);
    // Without an id a repeat would merge with the first, and a page's may be shared by itself.
    if (message.id === null || message.origin === "page") {
      throw new Error("An imported message needs an id, and has to say where it came from.");
    }
    return { ...chosen, message, change: { ...chosen.change, saved: true } };
  });
  const results = await record(additions, picture);
  return { ids: results.map(({ id }) => id), added: results.filter(({ isNew }) => isNew).length };
}
