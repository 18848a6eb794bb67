// The heading that every page has.

import { useFeed } from "../core/feed.js";
import { visible } from "../core/format.js";
import { href } from "../core/place.js";
import { el, h, useEffect } from "../core/view.js";
import { link } from "./parts.js";

/**
 * @typedef {object} Heading
 * @property {string} title
 * @property {string} [on] the machine that it is about, if it is about one
 * @property {[string, string]} [within] the name and the page of a list that it belongs to
 * @property {Child} [about]
 * @property {Child} [actions]
 */

/** @type {(heading: Heading, ...content: Child[]) => Child} */
export const page = (heading, ...content) => [h(Header, heading), ...content];

/** @param {Heading} heading */
function Header({ title, on, within, about, actions }) {
  const home = useFeed("status", {}).data?.name ?? "";
  const machine = on === undefined || (on || home) === title ? "" : on || home;
  useEffect(() => void (document.title = [title, machine, "Lanner"].filter(Boolean).join(" · ")), [title, machine]);
  const trail = [
    link("Enterprise", href("enterprise")),
    machine && link(machine, href("overview", { on })),
    within && link(within[0], href(within[1], { on })),
  ];
  return el(
    "header.heading",
    el(
      "div",
      el("nav.trail", { "aria-label": "Breadcrumb" }, trail),
      el("h1", visible(title)),
      about && el("div.about", about),
    ),
    actions && el("div.actions", actions),
  );
}
