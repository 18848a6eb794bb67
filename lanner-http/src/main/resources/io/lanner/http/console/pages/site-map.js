// Draws sites on a ring, and their links with cost and state.

import { count, number, visible } from "../core/format.js";
import { el } from "../core/view.js";

/** Past this a map helps nobody, so it has those nearest to this machine. */
const MOST_SITES = 20;

const BOX = { width: 156, height: 54, chars: 18 };

export const STATES = { good: "Up", bad: "Down", plain: "On demand" };

/** Each once. @param {Api.Site[]} sites */
export const linksOf = (sites) =>
  sites.flatMap(({ name, links, linksUp, linksDown }) =>
    Object.entries(links)
      .filter(([other]) => name < other)
      .map(([other, cost]) => ({
        name,
        other,
        cost,
        state: /** @type {keyof STATES} */ (
          linksUp.includes(other) ? "good" : linksDown.includes(other) ? "bad" : "plain"
        ),
      })),
  );

/** Neighbours come next to each other, so that few lines cross. @type {(sites: Api.Site[], home?: string | null) => Api.Site[]} */
function arrange(sites, home) {
  const byName = new Map(sites.map((site) => [site.name, site]));
  /** @param {string} name */
  const neighboursOf = (name) =>
    Object.entries(byName.get(name)?.links ?? {})
      .toSorted((one, other) => one[1] - other[1])
      .map(([other]) => other);
  const reached = new Set([home ?? sites[0].name]);
  for (const name of reached) neighboursOf(name).forEach((other) => reached.add(other));
  const nearest = new Set([...new Set([...reached, ...byName.keys()])].slice(0, MOST_SITES));
  /** @type {Set<string>} */
  const ring = new Set();
  /** @param {string} name */
  const visit = (name) =>
    void (nearest.has(name) && !ring.has(name) && ring.add(name) && neighboursOf(name).forEach(visit));
  nearest.forEach(visit);
  return [...ring].flatMap((name) => byName.get(name) ?? []);
}

/** @type {(sites: Api.Site[], machines: Api.Machine[]) => Child} */
export function siteMap(sites, machines) {
  const home = machines.find((machine) => machine.self)?.site;
  const ring = arrange(sites, home);
  const radius = {
    x: ring.length < 2 ? 0 : Math.max(300, 50 * ring.length),
    y: ring.length < 3 ? 0 : Math.max(110, 24 * ring.length),
  };
  const spots = new Map(
    ring.map(({ name }, index) => {
      const angle = Math.PI + (2 * Math.PI * index) / ring.length;
      return [name, { x: radius.x * Math.cos(angle), y: radius.y * Math.sin(angle) }];
    }),
  );
  const lines = linksOf(ring).flatMap((link) => {
    const [from, to] = [spots.get(link.name), spots.get(link.other)];
    return from && to ? [{ ...link, from, to }] : [];
  });
  const [width, height] = [2 * radius.x + BOX.width + 24, 2 * radius.y + BOX.height + 24];
  return [
    el(
      "div.map",
      el(
        "svg",
        {
          viewBox: `${-width / 2} ${-height / 2} ${width} ${height}`,
          width,
          role: "img",
          "aria-label": "Map of the sites and their links",
        },
        lines.map(({ from, to, state }) => el("line", { class: state, x1: from.x, y1: from.y, x2: to.x, y2: to.y })),
        lines.map(({ from, to, state, cost }) => {
          const text = state === "bad" ? `${number(cost)} · down` : number(cost);
          const half = 12 + 3.5 * text.length;
          // Off the middle, where two diagonals would meet.
          return el(
            "g.cost",
            { class: state, transform: `translate(${0.56 * from.x + 0.44 * to.x} ${0.56 * from.y + 0.44 * to.y})` },
            el("rect", { x: -half, y: -11, width: 2 * half, height: 22, rx: 11 }),
            el("text", text),
          );
        }),
        ring.map((site) => box(site, spots.get(site.name), site.name === home, machines)),
      ),
    ),
    el(
      "footer",
      el(
        "span",
        Object.entries(STATES).map(([state, label]) => el("span.key", el("i.stroke", { class: state }), label)),
      ),
      ring.length < sites.length
        ? `The nearest ${ring.length} of ${number(sites.length)} sites`
        : "As this machine last heard",
    ),
  ];
}

/** @type {(site: Api.Site, spot: {x: number, y: number} | undefined, isHome: boolean, machines: Api.Machine[]) => Child} */
function box(site, spot, isHome, machines) {
  const down = machines.filter((machine) => machine.site === site.name && machine.problem && !machine.self).length;
  const letters = [...visible(site.name)];
  return el(
    "g.site",
    { class: isHome ? "home" : "", transform: `translate(${spot?.x} ${spot?.y})` },
    el("title", site.name),
    el("rect", { x: -BOX.width / 2, y: -BOX.height / 2, width: BOX.width, height: BOX.height, rx: 10 }),
    el(
      "text.name",
      { y: -8 },
      letters.length > BOX.chars ? `${letters.slice(0, BOX.chars - 1).join("")}…` : letters.join(""),
    ),
    el(
      "text.note",
      { y: 11, class: down ? "bad" : "" },
      down ? `${down} of ${site.machines} unreachable` : count(site.machines, "machine"),
    ),
  );
}
