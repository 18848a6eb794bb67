// Every machine, and how it is.

import { change, get } from "../core/api.js";
import { useFeed } from "../core/feed.js";
import { count, sentence, visible } from "../core/format.js";
import { href } from "../core/place.js";
import { el, h } from "../core/view.js";
import { ask, show, showSecret } from "../ui/dialog.js";
import { choicesOf } from "../ui/fields.js";
import { page } from "../ui/page.js";
import { addButton, aside, badge, button, card, link, rowButton, whenLoaded } from "../ui/parts.js";
import { actionsColumn, table } from "../ui/table.js";
import { siteMap } from "./site-map.js";

/** Asking a machine opens a link to it, so in a large enterprise the rest are asked only when they are visited. */
const MOST_ASKED = 24;

const HOUR_MS = 3_600_000;

export function EnterprisePage() {
  const loaded = useFeed("machines", {});
  const sites = useFeed("sites", {}).data?.sites ?? [];
  const directory = useFeed("directory", {}).data;
  const about =
    loaded.data &&
    directory &&
    [
      count(loaded.data.machines.length, "machine"),
      count(sites.length, "site"),
      count(directory.publicQueues, "public queue"),
    ].join(" · ");
  return page(
    { title: "Machines", about, actions: addButton("Invite a machine", invite) },
    directory?.problems.map((problem) => el("p.notice.warn", sentence(problem))),
    el(
      "section.card",
      whenLoaded(loaded, ({ machines }) =>
        table("Machines", machines, (machine) => machine.name, [
          {
            title: "Machine",
            kind: "main",
            cell: ({ name, self, problem }) => [
              link(name, href("overview", { on: !self && name })),
              aside(problem ? sentence(problem) : self ? "Serves this console" : ""),
            ],
          },
          { title: "Site", kind: "tight wide", cell: (machine) => machine.site ?? "–" },
          {
            title: "Role",
            kind: "wide",
            cell: (machine) =>
              el("div.badges.unwrapped", machine.controller && badge("Controller"), machine.router && badge("Router")),
          },
          {
            title: "Health",
            cell: (machine) =>
              machine.problem && !machine.self
                ? badge("Unreachable", "bad")
                : machines.indexOf(machine) < MOST_ASKED
                  ? h(Health, { on: machine.self ? "" : machine.name })
                  : badge(machine.connected ? "Connected" : "Idle"),
          },
          actionsColumn((machine) => [
            !machine.self &&
              rowButton("Route", `to ${machine.name}`, () =>
                show(`The way to ${machine.name}`, "", (close) => h(Route, { machine: machine.name, close })),
              ),
            rowButton("Edit", machine.name, () => edit(machine, sites)),
            !machine.self && rowButton("Remove", machine.name, () => remove(machine.name), "danger"),
          ]),
        ]),
      ),
    ),
    sites.length > 0 &&
      card("Sites", siteMap(sites, loaded.data?.machines ?? []), link("Edit sites and links", href("sites"))),
  );
}

/** @param {{on: string}} props */
function Health({ on }) {
  const { data, error } = useFeed("status", { on }, 15_000);
  if (error || !data) return error ? badge("Unreachable", "bad") : badge("Asking…");
  const troubles = [
    data.diskFull && "Disk full",
    data.stuckQueues > 0 && count(data.stuckQueues, "stuck queue"),
    data.deadLetters > 0 && count(data.deadLetters, "dead letter"),
  ].filter((text) => text !== false);
  return el("div.badges", troubles.length ? troubles.map((text) => badge(text, "warn")) : badge("Running", "good"));
}

/** @param {{machine: string, close: () => void}} props */
const Route = ({ machine, close }) => [
  whenLoaded(useFeed("route", { machine }), ({ path, cost, reasons }) => [
    el(
      "ol.route",
      path.map((hop) => el("li", el("strong", visible(hop.machine)), aside(hop.site))),
    ),
    el("p.question", visible([cost > 0 ? `It costs ${cost}.` : "", ...reasons].join(" "))),
  ]),
  el("footer", button("Done", close, "primary")),
];

const invite = () =>
  ask({
    title: "Invite a machine",
    text: "Whoever has the invitation can add one machine to the enterprise.",
    verb: "Invite",
    fields: [
      { name: "hours", label: "Valid for hours", kind: "number", required: true, value: 24, attributes: { min: 1 } },
      {
        name: "addresses",
        label: "Addresses to dial",
        kind: "lines",
        hint: "One host:port a line, if not those that this machine listens on.",
        attributes: { rows: 2 },
      },
    ],
    async run(values) {
      const { token } = await change(
        "POST",
        "invite",
        {},
        { validForMs: (values.number("hours") ?? 1) * HOUR_MS, addresses: values.lines("addresses") },
      );
      showSecret("The invitation", "Run this on the new machine. It cannot be shown again.", `lanner join ${token}`);
    },
  });

/** @type {(machine: Api.Machine, sites: Api.Site[]) => void} */
const edit = (machine, sites) =>
  ask({
    title: `Edit ${machine.name}`,
    verb: "Save",
    fields: [
      {
        name: "site",
        label: "Site",
        kind: "select",
        value: machine.site ?? "",
        choices: { "": "None", ...choicesOf(sites.map((site) => site.name)) },
      },
      {
        name: "router",
        label: "Routing server",
        kind: "checkbox",
        value: machine.router,
        hint: "It relays what enters and leaves its site.",
      },
    ],
    run: (values) =>
      change(
        "PATCH",
        "machine",
        { name: machine.name },
        { site: values.text("site"), router: values.flag("router") },
      ).then(() => "Saved."),
  });

/** @param {string} name */
const remove = (name) =>
  ask({
    title: `Remove ${name}`,
    verb: "Remove",
    danger: true,
    async count() {
      const queues = (await get("outgoing", {})).outgoing.filter((queue) =>
        queue.destination.toLowerCase().startsWith(`${name.toLowerCase()}/`),
      );
      const waiting = queues.reduce((sum, queue) => sum + queue.count, 0);
      return `Every member shuts it out, and it can only come back as a new machine. That strands ${count(waiting, "message")} on this machine, and any for it on others, until you redirect them.`;
    },
    run: () => change("DELETE", "machine", { name }).then(() => `Removed ${name}.`),
  });
