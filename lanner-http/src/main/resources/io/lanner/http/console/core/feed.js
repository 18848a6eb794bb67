// Keeps what a page shows fresh. Parts that show the same thing share one request.

import { changes, get, Problem, queryOf } from "./api.js";
import { Shared, useEffect, useMemo } from "./view.js";

/**
 * Neither is set until the first answer. After a failure the last data stays, if it may only be out of date.
 * @template T
 * @typedef {{data?: T, error?: Problem}} Loaded
 */

/** @extends {Shared<Loaded<unknown>>} */
class Feed extends Shared {
  users = 0;
  #timer = 0;
  #busy = false;
  #overtaken = false;
  #seenChanges = -1;

  /**
   * @param {() => Promise<unknown>} fetcher
   * @param {number} everyMs
   */
  constructor(fetcher, everyMs) {
    super({});
    this.fetcher = fetcher;
    this.everyMs = everyMs;
  }

  catchUp() {
    if (this.#seenChanges !== changes.value) {
      this.#seenChanges = changes.value;
      this.refresh();
    }
  }

  async refresh() {
    clearTimeout(this.#timer);
    this.#overtaken = this.#busy;
    // Asking again for what was refused would only fill the audit log.
    if (this.#busy || this.users === 0 || this.value.error?.status === 403) return;
    this.#busy = true;
    try {
      this.set({ data: await this.fetcher() });
    } catch (failure) {
      const error = Problem.of(failure);
      this.set({ data: error.status === 403 || error.status === 404 ? undefined : this.value.data, error });
    }
    this.#busy = false;
    this.#timer = setTimeout(() => document.hidden || this.refresh(), this.#overtaken ? 0 : this.everyMs);
  }
}

/** @type {Map<string, Feed>} */
const feeds = new Map();
document.addEventListener("visibilitychange", () => document.hidden || feeds.forEach((feed) => feed.refresh()));

/**
 * @template {keyof Api.Reads} R
 * @param {R} route
 * @param {Params} params
 */
export function useFeed(route, params, everyMs = 4000) {
  const key = `${everyMs} ${route}${queryOf(params)}`;
  const feed = useMemo(() => {
    const found = feeds.get(key) ?? new Feed(() => get(route, params), everyMs);
    feeds.set(key, found);
    found.users++;
    return found;
  }, [key]);
  useEffect(() => () => void (--feed.users === 0 && feeds.delete(key)), [feed]);
  useEffect(() => feed.catchUp(), [feed, changes.use()]);
  return /** @type {Loaded<Api.Reads[R]>} */ (feed.use());
}
