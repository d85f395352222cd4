/** Watches the document and every shadow root in it, and keeps the hold's style sheet on them. */

import { isWidget } from "./ui/widget";
import { adopt, holdSheets, type Root, unadopt, untracked } from "./veil/sheet";

export class Observer {
  private readonly roots = new Set<Root>();
  private readonly changedRoots = new Set<Root>();
  private readonly observer: MutationObserver;
  private readonly sheets: ReturnType<typeof holdSheets>;
  private readonly heldSelector: string;
  private heard: MutationRecord[] = [];

  constructor(textSelectors: string[], onChanges: () => void) {
    this.sheets = holdSheets(textSelectors);
    this.heldSelector = untracked(textSelectors);
    this.observer = new MutationObserver((records) => {
      this.heard = this.heard.concat(records);
      onChanges();
    });
  }

  watch(root: Root): void {
    adopt(root, this.sheetFor(root));
    if (this.roots.has(root)) return;
    this.roots.add(root);
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    this.observer.observe(root, everything);
  }

  /** With those not yet reported: the parser can fire an event before observers hear of them. */
  takeChanges(): MutationRecord[] {
    const records = this.heard.splice(0).concat(this.observer.takeRecords());
    this.noteRoots(records);
    return records;
  }

  /** Called after Feedveil's own changes. Keeps only what the page did in answer to them. */
  takeReactions(): MutationRecord[] {
    // A record's lists of nodes are built when they are asked for, and there may be thousands.
    const isOwn = (record: MutationRecord) =>
      record.type === "attributes" || isWidget(record.addedNodes[0] ?? record.removedNodes[0]);
    return this.observer.takeRecords().filter((record) => !isOwn(record));
  }

  /**
   * Elements that the sheet holds though nothing was added near them: a change elsewhere, such as
   * an ancestor's class, made them match. Left alone they would stay hidden.
   */
  stragglers(): Element[] {
    const found = [...this.changedRoots].flatMap((root) => [
      ...root.querySelectorAll(this.heldSelector),
    ]);
    this.changedRoots.clear();
    for (const root of this.roots) if (!root.isConnected) this.forget(root);
    return found;
  }

  stop(): void {
    this.observer.disconnect();
    for (const root of this.roots) this.forget(root);
  }

  private forget(root: Root): void {
    this.roots.delete(root);
    unadopt(root, this.sheetFor(root));
  }

  private noteRoots(records: MutationRecord[]): void {
    const roots = new Set<Node>();
    let last: Node | null = null;
    for (const { target } of records) {
      if (target !== last) roots.add(target.getRootNode());
      last = target;
    }
    for (const root of roots as Set<Root>) {
      if (!this.roots.has(root)) continue;
      this.changedRoots.add(root);
      // The page may have replaced the list of adopted sheets.
      adopt(root, this.sheetFor(root));
    }
  }

  private sheetFor(root: Root): CSSStyleSheet {
    return root === document ? this.sheets.page : this.sheets.shadow;
  }
}
