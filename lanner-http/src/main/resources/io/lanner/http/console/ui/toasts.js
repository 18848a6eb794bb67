// Short news in a corner.

import { Problem } from "../core/api.js";
import { sentence, visible } from "../core/format.js";
import { el, Shared } from "../core/view.js";
import { icon } from "./icons.js";
import { iconButton } from "./parts.js";

const SHOWN_MS = 6000;

/** @typedef {{text: string, bad: boolean}} Toast */
const toasts = new Shared(/** @type {Toast[]} */ ([]));

/** @param {Toast} toast */
const dismiss = (toast) => toasts.set(toasts.value.filter((each) => each !== toast));

/** Bad news stays until it is dismissed. @param {string} text */
export function toast(text, bad = false) {
  const news = { text, bad };
  toasts.set([...toasts.value.slice(-3), news]);
  if (!bad) setTimeout(() => dismiss(news), SHOWN_MS);
}

/** For a change that needs no question. @type {(work: Promise<unknown>, news: string) => Promise<void>} */
export const announce = (work, news) =>
  work.then(
    () => toast(news),
    (failure) => toast(sentence(Problem.of(failure).message), true),
  );

export const Toasts = () =>
  el(
    "div.toasts",
    { role: "status" },
    toasts.use().map((each) =>
      el(
        "div.toast",
        { class: each.bad ? "bad" : "good" },
        icon(each.bad ? "alert" : "check"),
        el("p", visible(each.text)),
        iconButton("close", "Dismiss", () => dismiss(each)),
      ),
    ),
  );
