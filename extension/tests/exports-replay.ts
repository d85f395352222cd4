/** Reads chat exports for tests/core/inputs/, which compares the result with Python's. */

import { openAsBlob, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Answers, conversationsOf } from "../src/imports/conversations";
import { readExport } from "../src/imports/read-export";
import { Refusal } from "../src/imports/refusal";

async function filesAt(path: string): Promise<File[]> {
  if (statSync(path).isFile()) return [new File([await openAsBlob(path)], basename(path))];
  const names = readdirSync(path, { recursive: true, encoding: "utf8" }).sort();
  return names
    .filter((name) => statSync(join(path, name)).isFile())
    .map((name) =>
      Object.assign(new File([readFileSync(join(path, name))], basename(name)), {
        webkitRelativePath: `${basename(path)}/${name}`,
      }),
    );
}

async function read({ paths, ...answers }: Answers & { paths: string[] }) {
  try {
    const found = await readExport((await Promise.all(paths.map(filesAt))).flat());
    const { me, needsZone } = found;
    const warnings = found.warnings.length;
    const dateOrders = found.dateOrders.map(({ order }) => order);
    const chats = conversationsOf(found, { ...answers, me, dateOrder: dateOrders[0] });
    return { me, needsZone, warnings, dateOrders, messages: chats.flatMap((c) => c.messages) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: error.code };
  }
}

const [asked = "", answered = ""] = process.argv.slice(2);
const results = [];
for (const each of JSON.parse(readFileSync(asked, "utf8"))) results.push(await read(each));
writeFileSync(answered, JSON.stringify(results));
