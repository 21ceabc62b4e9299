// Which lines of the story have been taken back. They stay in it, as they stay in the log.

/** @import { Telling } from "./story.js" */

/** @type {Map<number, number>} For each action that was taken back, the event that did it. */
export const undone = new Map();

/** @type {(seq: number, heads: number[]) => void} */
export function noteUndo(seq, heads) {
  for (const head of heads) undone.set(head, seq);
}

/** @type {(seq: number, telling: Pick<Telling, "first" | "lineAt">) => number | undefined} */
export function undoneBy(seq, telling) {
  if (undone.size === 0) return undefined;
  let head = seq;
  while (head > telling.first && !telling.lineAt(head).head) head--;
  return undone.get(head);
}
