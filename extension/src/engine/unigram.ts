/**
 * Splits a word into its likeliest pieces, as a Unigram tokenizer does. The library's own builds a
 * tree of every piece at each wake, and a graph of objects for each word; a test compares the two.
 */

const UNKNOWN_PENALTY = 10;
/** Most of any feed is the same few thousand words. */
const MAX_REMEMBERED_WORDS = 20_000;
/** A longer word may be a view into its post, and would keep all of that in memory. */
const MAX_REMEMBERED_LENGTH = 12;
const HASH_BITS = 20;
const [STARTS_A_PIECE, IS_A_PIECE] = [1, 2];

export interface UnigramModel {
  unk_id: number;
  /** Each piece with its log-probability, in order of id. */
  vocab: [string, number][];
}

export class Unigram {
  private readonly ids = new Map<string, number>();
  private readonly scores: Float64Array;
  private readonly unknown: number;
  /** By hash, what a run of characters may be. It spares nearly all searches of `ids`. */
  private readonly hints = new Uint8Array(2 ** HASH_BITS);
  private readonly remembered = new Map<string, number[]>();

  constructor({ vocab, unk_id }: UnigramModel) {
    this.scores = new Float64Array(vocab.length);
    let lowest = 0;
    vocab.forEach(([piece, score], id) => {
      this.ids.set(piece, id);
      this.scores[id] = score;
      this.addHints(piece);
      lowest = Math.min(lowest, score);
    });
    this.scores[unk_id] = lowest - UNKNOWN_PENALTY;
    this.unknown = unk_id;
  }

  idsOf(word: string): number[] {
    if (word.length > MAX_REMEMBERED_LENGTH) return this.split(word);
    let ids = this.remembered.get(word);
    if (!ids) {
      if (this.remembered.size === MAX_REMEMBERED_WORDS) this.remembered.clear();
      ids = this.split(word);
      this.remembered.set(word, ids);
    }
    return ids;
  }

  private addHints(piece: string): void {
    let hash = 0;
    for (let at = 0; at < piece.length; at++) {
      hash = extended(hash, piece.charCodeAt(at));
      const hint = at + 1 < piece.length ? STARTS_A_PIECE : IS_A_PIECE;
      this.hints[hash] = (this.hints[hash] ?? 0) | hint;
    }
  }

  /** For each place in the word, finds the best way to reach it. In a tie the longer piece wins. */
  private split(word: string): number[] {
    const best: ({ score: number; id: number; start: number } | undefined)[] = [];
    for (let start = 0, next = 0; start < word.length; start = next) {
      next = start + ((word.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
      const soFar = best[start]?.score ?? 0;
      for (let end = start + 1, hash = 0; end <= word.length; end++) {
        hash = extended(hash, word.charCodeAt(end - 1));
        const hint = this.hints[hash] ?? 0;
        if (!hint && end > next) break;
        const piece = hint & IS_A_PIECE ? this.ids.get(word.slice(start, end)) : undefined;
        const id = piece ?? (end === next ? this.unknown : undefined);
        if (id === undefined) continue;
        const score = soFar + (this.scores[id] ?? 0);
        if (score > (best[end]?.score ?? -Infinity)) best[end] = { score, id, start };
      }
    }
    const ids: number[] = [];
    for (let step = best[word.length]; step; step = best[step.start]) {
      if (step.id !== this.unknown || ids.at(-1) !== this.unknown) ids.push(step.id);
    }
    return ids.reverse();
  }
}

function extended(hash: number, character: number): number {
  return Math.imul(hash ^ (character << 11) ^ character, 0x9e3779b1) >>> (32 - HASH_BITS);
}
