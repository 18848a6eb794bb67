// The small pieces that pages are made of.

import { sentence, visible } from "../core/format.js";
import { el } from "../core/view.js";
import { icon } from "./icons.js";

/** @typedef {import("./icons.js").IconName} IconName */
/** @typedef {"good" | "warn" | "bad" | "plain"} Tone */

/** @type {(label: Child, onClick: () => unknown, kind?: string, attributes?: Attributes) => Child} */
export const button = (label, onClick, kind = "", attributes = {}) =>
  el("button.button", { type: "button", class: kind, onClick, ...attributes }, label);

/** One in a table's row, whose name says which row for those who cannot see that. @type {(label: string, subject: string, onClick: () => unknown, kind?: string) => Child} */
export const rowButton = (label, subject, onClick, kind = "") =>
  button(label, onClick, `small ${kind}`, { "aria-label": `${label} ${subject}` });

/** @type {(label: string, onClick: () => unknown) => Child} */
export const addButton = (label, onClick) => button([icon("plus"), label], onClick, "primary");

/** @type {(name: IconName, label: string, onClick: () => unknown, attributes?: Attributes) => Child} */
export const iconButton = (name, label, onClick, attributes) =>
  button(icon(name), onClick, "quiet", { "aria-label": label, title: label, ...attributes });

/** @type {(text: string, href: string) => Child} */
export const link = (text, href) => el("a", { href }, visible(text));

/** @type {(text: string, tone?: Tone) => Child} */
export const badge = (text, tone = "plain") => el("span.badge", { class: tone }, text);

/** A second line under a name. @param {string | null | undefined} text */
export const aside = (text) => (text ? el("div.aside", visible(text)) : null);

/** @type {(title: string, content: Child, actions?: Child) => Child} */
export const card = (title, content, actions) =>
  el(
    "section.card",
    { "aria-label": title },
    el("header", el("h2", title), actions && el("div.actions", actions)),
    content,
  );

/** @type {(name: IconName, title: string, hint?: string) => Child} */
export const empty = (name, title, hint) => el("div.empty", icon(name), el("strong", title), hint && el("p", hint));

/** @param {import("../core/api.js").Problem} error */
export function refusal(error) {
  const title = {
    0: "No connection",
    403: "You lack the right to see this",
    404: "Not found",
    502: "That machine cannot be reached",
  }[error.status];
  return el(
    "div",
    { role: "alert" },
    empty(error.status === 403 ? "lock" : "alert", title ?? "This could not be shown", sentence(error.message)),
  );
}

/**
 * What has been loaded, or else why not.
 * @type {<T>(loaded: import("../core/feed.js").Loaded<T>, view: (data: T) => Child) => Child}
 */
export function whenLoaded({ data, error }, view) {
  if (data === undefined) return error ? refusal(error) : el("div.loading", { role: "status" }, "Loading…");
  return [
    error && el("p.notice.warn", { role: "status" }, `This may be out of date. ${sentence(error.message)}`),
    view(data),
  ];
}

/** Pairs whose value is missing are left out. @param {[string, string | number | null | undefined | false][]} pairs */
export const facts = (pairs) =>
  el(
    "dl.facts",
    pairs
      .filter(([, value]) => value || value === 0)
      .map(([name, value]) => el("div", el("dt", visible(name)), el("dd", visible(String(value))))),
  );

/** @type {(label: string, value: string, note?: Child) => Child} */
export const tile = (label, value, note) =>
  el("div.tile", el("span", label), el("strong", value), el("small", note ?? "\u00a0"));

/** @type {(label: string, items: {text: Child, href: string, current: boolean}[]) => Child} */
export const tabs = (label, items) =>
  el(
    "nav.tabs",
    { "aria-label": label },
    items.map(({ text, href, current }) => el("a", { href, "aria-current": current ? "page" : null }, text)),
  );
