// Counts a queue's messages by reason, a stretch at a time.

import { get } from "../core/api.js";

/** The first answer is for this many, so that it comes as soon from a deep queue as from a shallow one. */
const FIRST_STRETCH = 5000;

const MOST_GROUPS = 100;

/** @param {Api.Group} group */
export const keyOf = (group) => JSON.stringify([group.destination, group.acknowledgment, group.reason]);

/**
 * Reports each sum so far, and returns the last. Its next is null once the whole queue has been counted.
 * @type {(query: Params, signal: AbortSignal, report: (sum: Api.Reads["tally"]) => void) => Promise<Api.Reads["tally"]>}
 */
export async function tally(query, signal, report) {
  let sum = await get("tally", { ...query, examine: FIRST_STRETCH });
  while (sum.next !== null && !signal.aborted) {
    report(sum);
    const step = await get("tally", { ...query, after: sum.next });
    const groups = new Map(sum.groups.map((group) => [keyOf(group), group]));
    for (const group of step.groups) {
      const known = groups.get(keyOf(group));
      if (known || groups.size < MOST_GROUPS)
        groups.set(keyOf(group), { ...group, count: group.count + (known?.count ?? 0) });
    }
    const newest = BigInt(step.newest) > BigInt(sum.newest) ? step.newest : sum.newest;
    sum = {
      groups: [...groups.values()],
      matched: sum.matched + step.matched,
      examined: sum.examined + step.examined,
      newest,
      next: step.next,
    };
  }
  return sum;
}
