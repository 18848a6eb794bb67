// Sites, and the links between them.

import { change } from "../core/api.js";
import { useFeed } from "../core/feed.js";
import { el } from "../core/view.js";
import { ask } from "../ui/dialog.js";
import { choicesOf } from "../ui/fields.js";
import { page } from "../ui/page.js";
import { addButton, aside, badge, button, card, empty, rowButton, whenLoaded } from "../ui/parts.js";
import { actionsColumn, table } from "../ui/table.js";
import { linksOf, siteMap, STATES } from "./site-map.js";

/** @type {import("../ui/fields.js").Field} */
const COST = {
  name: "cost",
  label: "Cost",
  kind: "number",
  required: true,
  value: 1,
  hint: "Messages take the path whose costs add up to the least.",
  attributes: { min: 1, max: 999_999 },
};

export function SitesPage() {
  const loaded = useFeed("sites", {});
  const machines = useFeed("machines", {}).data?.machines ?? [];
  const names = loaded.data?.sites.map((site) => site.name) ?? [];
  return page(
    {
      title: "Sites and links",
      actions: [names.length > 1 && button("Link two sites", () => addLink(names)), addButton("New site", addSite)],
    },
    whenLoaded(loaded, ({ sites }) =>
      sites.length === 0
        ? el(
            "section.card",
            empty(
              "map",
              "No sites",
              "Machines dial each other directly. Sites are for networks in which they cannot, or some lines cost more.",
            ),
          )
        : [
            card("Map", siteMap(sites, machines)),
            el("div.pair", card("Sites", siteTable(sites)), card("Links", linkTable(sites))),
          ],
    ),
  );
}

/** @param {Api.Site[]} sites */
const siteTable = (sites) =>
  table("Sites", sites, (site) => site.name, [
    {
      title: "Site",
      kind: "main",
      cell: (site) => [
        el("div", site.name),
        aside(site.routers.length ? `Routed by ${site.routers.join(", ")}` : "No routing server"),
      ],
    },
    { title: "Machines", kind: "number", cell: (site) => site.machines },
    actionsColumn(({ name }) =>
      rowButton(
        "Remove",
        name,
        () =>
          ask({
            title: `Remove ${name}`,
            text: "No message is affected. Its links go with it.",
            verb: "Remove",
            danger: true,
            run: () => change("DELETE", "site", { name }).then(() => `Removed ${name}.`),
          }),
        "danger",
      ),
    ),
  ]);

/** @param {Api.Site[]} sites */
function linkTable(sites) {
  const links = linksOf(sites);
  if (links.length === 0) return empty("map", "No links");
  return table("Links", links, ({ name, other }) => `${name}\n${other}`, [
    { title: "Between", kind: "main", cell: ({ name, other }) => `${name} – ${other}` },
    { title: "State", cell: ({ state }) => badge(STATES[state], state) },
    { title: "Cost", kind: "number", cell: (link) => link.cost },
    actionsColumn(({ name, other, cost }) => [
      rowButton("Edit", `the link from ${name} to ${other}`, () =>
        ask({
          title: `${name} – ${other}`,
          verb: "Save",
          fields: [{ ...COST, value: cost }],
          run: (values) => link(name, other, values),
        }),
      ),
      rowButton(
        "Remove",
        `the link from ${name} to ${other}`,
        () =>
          ask({
            title: `Unlink ${name} and ${other}`,
            text: "No message is lost. They take the next cheapest path.",
            verb: "Unlink",
            danger: true,
            run: () => change("DELETE", "site/link", { name, other }).then(() => "Unlinked."),
          }),
        "danger",
      ),
    ]),
  ]);
}

/** @type {(name: string, other: string, values: import("../ui/fields.js").Values) => Promise<string>} */
const link = (name, other, values) =>
  change("PUT", "site/link", { name, other, cost: values.number("cost") }).then(() => `Linked ${name} and ${other}.`);

const addSite = () =>
  ask({
    title: "New site",
    verb: "Create",
    fields: [{ name: "name", label: "Name", required: true }],
    run: (values) => change("POST", "site", { name: values.text("name") }).then(() => "Created the site."),
  });

/** @param {string[]} names */
const addLink = (names) =>
  ask({
    title: "Link two sites",
    verb: "Link",
    fields: [
      { name: "one", label: "One site", kind: "select", half: true, choices: choicesOf(names), value: names[0] },
      { name: "other", label: "The other", kind: "select", half: true, choices: choicesOf(names), value: names[1] },
      COST,
    ],
    run: (values) => link(values.exact("one"), values.exact("other"), values),
  });
