// Where the person is. It is in the address after the #, so that links, bookmarks and the back button work.

import { queryOf } from "./api.js";
import { Shared } from "./view.js";

/**
 * @typedef {object} Place
 * @property {string} page
 * @property {string} on the machine; empty for the one that serves the console
 * @property {Record<string, string | undefined>} params
 */

/** @returns {Place} */
function read() {
  const [, page, query] = /^#\/([a-z-]*)\??(.*)/.exec(location.hash) ?? [];
  const params = Object.fromEntries(new URLSearchParams(query));
  return { page: page || "overview", on: params.on ?? "", params };
}

export const place = new Shared(read());
addEventListener("hashchange", () => place.set(read()));

/** @type {(page: string, params?: Params) => string} */
export const href = (page, params = {}) => `#/${page}${queryOf(params)}`;

/** The present page with some parameters changed. @type {(params: Params) => string} */
export const hrefWith = (params) => href(place.value.page, { ...place.value.params, ...params });

/** @param {string} target */
export const go = (target) => void (location.hash = target);
