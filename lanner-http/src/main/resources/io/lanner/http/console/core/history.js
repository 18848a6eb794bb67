// Remembers the last minutes of each machine's counters, for the charts. They last as long as the browser's tab.

import { useFeed } from "./feed.js";

const KEPT_SECONDS = 600;
const EVERY_MS = 2000;

/** @typedef {{seconds: number, depth: number, entered: number, received: number}} Sample */

/** By machine and path; the empty path is the whole machine. @type {Map<string, Sample[]>} */
const histories = new Map();

/**
 * A machine's measures, with the samples of one of its queues or of all together.
 * @param {string} on
 */
export function useHistory(on, path = "") {
  const measures = useFeed("measures", { on, include: path }, EVERY_MS);
  if (measures.data) record(on, measures.data);
  return { ...measures, samples: histories.get(`${on}\n${path}`) ?? [] };
}

/** @type {(on: string, measures: Api.Measures) => void} */
function record(on, measures) {
  const seconds = Date.parse(measures.time) / 1000;
  if (seconds - (histories.get(`${on}\n`)?.at(-1)?.seconds ?? 0) < 1) return;
  /** @type {(path: string, depth: number, entered: number, received: number) => void} */
  const add = (path, depth, entered, received) => {
    const kept = (histories.get(`${on}\n${path}`) ?? []).filter((sample) => sample.seconds > seconds - KEPT_SECONDS);
    histories.set(`${on}\n${path}`, [...kept, { seconds, depth, entered, received }]);
  };
  add("", measures.waiting, measures.arrived, measures.received);
  measures.queues.forEach((queue) => add(queue.path, queue.count, queue.entered, queue.received));
}

/**
 * Messages a second since the sample before. There is none for the first, or across a restart.
 * @type {(samples: Sample[], counter: "entered" | "received") => (number | null)[]}
 */
export const ratesOf = (samples, counter) =>
  samples.map((sample, index) => {
    const before = samples[index - 1];
    return before && sample[counter] >= before[counter]
      ? (sample[counter] - before[counter]) / (sample.seconds - before.seconds)
      : null;
  });
