import { database, type Row } from "./database";

/** The rows that a batch of messages might match, read at once and kept current as it is added. */
export class Candidates {
  private readonly rows = new Map<string, Row>();
  private readonly idsByKey = new Map<string, Set<string>>();

  static async load(keys: string[]): Promise<Candidates> {
    const index = (await database()).transaction("entries").store.index("keys");
    const found = await Promise.all([...new Set(keys)].map((key) => index.getAll(key)));
    const candidates = new Candidates();
    for (const row of found.flat()) candidates.set(row);
    return candidates;
  }

  set(row: Row): void {
    for (const key of this.rows.get(row.id)?.keys ?? []) this.idsByKey.get(key)?.delete(row.id);
    for (const key of row.keys) this.idsByKey.set(key, this.idsAt(key).add(row.id));
    this.rows.set(row.id, row);
  }

  at(key?: string): Row[] {
    return [...this.idsAt(key ?? "")].flatMap((id) => this.rows.get(id) ?? []);
  }

  private idsAt(key: string): Set<string> {
    return this.idsByKey.get(key) ?? new Set();
  }
}
