// The enterprise, its sites, their machines and those machines' queues.

import { useFeed } from "../core/feed.js";
import { compact, number, visible } from "../core/format.js";
import { homeOf, isOrdinary, shortName } from "../core/paths.js";
import { href } from "../core/place.js";
import { el, h, useEffect, useState } from "../core/view.js";
import { icon } from "../ui/icons.js";

/** Of machines in a site, and of queues on a machine. The filter finds the rest. */
const MOST_SHOWN = 40;

/** @typedef {import("../core/place.js").Place} Place */

/**
 * @typedef {object} Node
 * @property {string} text
 * @property {string} target
 * @property {import("../ui/icons.js").IconName} [symbol]
 * @property {boolean} [current]
 * @property {Child} [mark]
 * @property {() => Child} [below]
 * @property {boolean} [opens] it unfolds whenever this becomes true
 */

/** @param {Node} node */
const node = (node) => h(Branch, { ...node, key: node.target + node.text });

/** @param {Node} node */
function Branch({ text, target, symbol, current, mark, below, opens = false }) {
  const [isOpen, setOpen] = useState(opens);
  useEffect(() => void (opens && setOpen(true)), [opens]);
  return el(
    "li",
    el(
      "div.row",
      { class: current ? "current" : "" },
      below
        ? el(
            "button.fold",
            { tabIndex: -1, "aria-label": `Inside ${text}`, "aria-expanded": isOpen, onClick: () => setOpen(!isOpen) },
            icon("chevron"),
          )
        : el("span.fold"),
      el(
        "a",
        { href: target, title: text, "aria-current": current ? "page" : null },
        symbol && icon(symbol),
        el("span.name", visible(text)),
        mark,
      ),
    ),
    below && isOpen && el("ul", below()),
  );
}

/** @param {{here: Place, sought: string}} props */
export function Tree({ here, sought }) {
  useEffect(() => void document.querySelector(".tree [aria-current]")?.scrollIntoView({ block: "nearest" }), [here]);
  const home = useFeed("status", {}).data?.name;
  const listed = useFeed("machines", {}).data?.machines ?? [];
  const others = listed.filter(
    (machine) => !machine.self && (machine.name.toLowerCase().includes(sought) || machine.name === here.on),
  );
  const self = {
    name: home ?? "This machine",
    self: true,
    site: listed.find((machine) => machine.self)?.site ?? null,
    problem: null,
  };
  const all = [self, ...others];
  const sites = [...new Set(all.map((machine) => machine.site))];

  /** @param {string | null} site */
  const machinesIn = (site) =>
    all
      .filter((machine) => machine.site === site)
      .filter((machine, index) => index < MOST_SHOWN || machine.name === here.on)
      .map((machine) => {
        const on = machine.self ? "" : machine.name;
        return node({
          text: machine.name,
          symbol: "machine",
          target: href("overview", { on }),
          current: here.page === "overview" && here.on === on,
          mark: machine.problem && el("span.count.bad", "down"),
          opens: here.on === on,
          below: () => h(Contents, { on, here, sought }),
        });
      });

  /** @type {(text: string, name: string, symbol: Node["symbol"]) => Child} */
  const leaf = (text, name, symbol) => node({ text, symbol, target: href(name), current: here.page === name });
  return el(
    "nav.tree",
    { "aria-label": "Tree", onKeyDown },
    el(
      "ul",
      node({
        text: "Enterprise",
        symbol: "enterprise",
        target: href("enterprise"),
        current: here.page === "enterprise",
        opens: true,
        below: () =>
          sites.map((site) =>
            site === null
              ? machinesIn(site)
              : node({
                  text: site,
                  symbol: "site",
                  target: href("sites"),
                  opens:
                    sites.length <= 4 ||
                    sought !== "" ||
                    all.some((machine) => machine.site === site && (machine.self || machine.name === here.on)),
                  below: () => machinesIn(site),
                }),
          ),
      }),
      leaf("Sites and links", "sites", "map"),
      leaf("Distribution lists", "lists", "list"),
      leaf("Jobs", "jobs", "job"),
    ),
  );
}

/** @param {{on: string, here: Place, sought: string}} props */
function Contents({ on, here, sought }) {
  const status = useFeed("status", { on }).data;
  const queues = (useFeed("queues", { on }).data?.queues ?? []).filter(
    (queue) => isOrdinary(queue.path) && queue.path.toLowerCase().includes(sought),
  );
  /** @param {string[]} pages */
  const at = (...pages) => here.on === on && pages.includes(here.page);
  /** @type {(value: number | undefined, tone?: string) => Child} */
  const mark = (value, tone) =>
    value ? el("span.count", { class: tone, title: number(value) }, compact(value)) : null;
  /** @type {(text: string, name: string, symbol: Node["symbol"], more?: Partial<Node>) => Child} */
  const leaf = (text, name, symbol, more) =>
    node({ text, symbol, target: href(name, { on }), current: at(name), ...more });
  const queueNodes = () => [
    queues.slice(0, MOST_SHOWN).map(({ path, count }) =>
      node({
        text: shortName(path),
        target: href("queue", { on, path }),
        current: at("queue") && homeOf(here.params.path ?? "") === path,
        mark: mark(count),
      }),
    ),
    queues.length > MOST_SHOWN && node({ text: "More…", target: href("queues", { on }) }),
  ];
  return [
    leaf("Queues", "queues", "queue", { opens: true, below: queues.length ? queueNodes : undefined }),
    leaf("Outgoing", "outgoing", "outgoing", {
      current: at("outgoing", "waiting"),
      mark: mark(status?.outgoing, status?.stuckQueues ? "warn" : ""),
    }),
    leaf("Dead letters", "dead-letters", "deadLetter", { mark: mark(status?.deadLetters, "bad") }),
    leaf("Triggers", "triggers", "trigger"),
    leaf("Connectors", "connectors", "connector"),
    leaf("Transactions", "transactions", "transaction"),
    leaf("Users", "users", "user"),
  ];
}

/** The arrows move through it, and fold and unfold. @type {NonNullable<Attributes["onKeyDown"]>} */
function onKeyDown(event) {
  const links = [...event.currentTarget.querySelectorAll("a")];
  const index = links.findIndex((link) => link === event.target);
  const moves = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: links.length - 1 };
  const folds = { ArrowRight: "false", ArrowLeft: "true" };
  if (event.altKey || index < 0 || !(event.key in moves || event.key in folds)) return;
  event.preventDefault();
  links[moves[/** @type {keyof moves} */ (event.key)]]?.focus();
  /** @type {HTMLElement | null | undefined} */ (
    event.target.parentElement?.querySelector(`[aria-expanded=${folds[/** @type {keyof folds} */ (event.key)]}]`)
  )?.click();
}
