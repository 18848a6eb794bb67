// Mail, and bridges to other brokers. The server says which settings each kind has.

import { change } from "../core/api.js";
import { useFeed } from "../core/feed.js";
import { sentence } from "../core/format.js";
import { shortName } from "../core/paths.js";
import { href } from "../core/place.js";
import { el } from "../core/view.js";
import { ask } from "../ui/dialog.js";
import { page } from "../ui/page.js";
import { badge, button, card, empty, facts, link, rowButton, whenLoaded } from "../ui/parts.js";
import { announce } from "../ui/toasts.js";

/** @typedef {import("../ui/fields.js").Field} Field */
/** @typedef {import("../ui/fields.js").Values} Values */

/** @type {Record<string, string>} */
const TITLES = { "smtp-out": "mail sender", "smtp-in": "mail listener", imap: "mailbox reader", jms: "bridge" };

/** @param {string} name */
const labelOf = (name) =>
  name === "tls" || name === "xa"
    ? name.toUpperCase()
    : name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`);

/** @param {string | string[] | undefined} value */
const linesOf = (value) => [value ?? []].flat().join("\n");

/** @type {(settings: Api.ConnectorSetting[], connector?: Api.Connector) => Field[]} */
function fieldsOf(settings, connector) {
  /** @type {Field[]} */
  const all = settings.map(({ name, description, required, repeats }) => ({
    name,
    label: labelOf(name),
    kind: repeats ? "lines" : "text",
    value: linesOf(connector?.settings[name]),
    hint: description + (repeats ? " One a line." : ""),
    required,
    half: true,
    attributes: repeats ? { rows: 2 } : {},
  }));
  const hint = connector?.hasPassword ? "Left empty, it stays as it is." : "It is never shown again.";
  /** @type {Field} */
  const password = { name: "password", label: "Password", kind: "password", hint, half: true };
  return all.flatMap((field) => (field.name === "user" ? [field, password] : [field]));
}

/** @type {(settings: Api.ConnectorSetting[], values: Values) => object} */
function bodyOf(settings, values) {
  const given = Object.fromEntries(
    settings.map(({ name, repeats }) => [name, repeats ? values.lines(name) : values.exact(name).trim()]),
  );
  if (!("user" in given)) return given;
  // Without anybody to sign in as, the password goes too.
  return { ...given, password: values.exact("password") || (given.user || given.passwordProperty ? undefined : "") };
}

/** @param {import("../core/place.js").Place} place */
export function ConnectorsPage({ on }) {
  const loaded = useFeed("connectors", { on });
  const actions = Object.entries(loaded.data?.kinds ?? {}).map(([kind, settings]) =>
    button(`New ${TITLES[kind]}`, () => add(on, kind, settings)),
  );
  return page(
    { title: "Connectors", on, actions },
    whenLoaded(loaded, ({ connectors, kinds }) =>
      connectors.length === 0
        ? el(
            "section.card",
            empty(
              "connector",
              "No connectors",
              "A connector carries a queue's messages to or from mail, or another broker.",
            ),
          )
        : connectors.map((connector) => connectorCard(on, connector, kinds[connector.kind])),
    ),
  );
}

/** @type {(on: string, kind: string, settings: Api.ConnectorSetting[]) => void} */
const add = (on, kind, settings) =>
  ask({
    title: `New ${TITLES[kind]}`,
    verb: "Create",
    large: true,
    fields: [
      { name: "name", label: "Name", required: true, half: true },
      { name: "queue", label: "Queue", required: true, half: true },
      ...fieldsOf(settings),
    ],
    async run(values) {
      const body = { name: values.text("name"), kind, queue: values.text("queue"), ...bodyOf(settings, values) };
      await change("POST", "connectors", { on }, body);
      return "Created the connector.";
    },
  });

/** @type {(on: string, connector: Api.Connector, settings: Api.ConnectorSetting[]) => Child} */
function connectorCard(on, connector, settings) {
  const { name, queue, enabled, problem } = connector;
  /** @param {object} body */
  const patch = (body) => change("PATCH", "connector", { on, name }, body).then(() => "Saved.");
  const edit = () =>
    ask({
      title: `Edit ${name}`,
      verb: "Save",
      large: true,
      fields: fieldsOf(settings, connector),
      run: (values) => patch(bodyOf(settings, values)),
    });
  const remove = () =>
    ask({
      title: `Remove ${name}`,
      text: "No message is destroyed.",
      verb: "Remove",
      danger: true,
      run: () => change("DELETE", "connector", { on, name }).then(() => `Removed ${name}.`),
    });
  return card(
    name,
    [
      el(
        "p.summary",
        !enabled ? badge("Off") : problem ? badge("Stuck", "bad") : badge("On", "good"),
        el(
          "span",
          `A ${TITLES[connector.kind]} that ${connector.outward ? "takes from" : "puts in"} `,
          link(shortName(queue), href("queue", { on, path: queue })),
          ".",
        ),
      ),
      problem && el("p.notice.bad", sentence(problem)),
      facts(Object.entries(connector.settings).map(([key, value]) => [labelOf(key), [value].flat().join(", ")])),
    ],
    [
      rowButton(enabled ? "Disable" : "Enable", name, () =>
        announce(patch({ enabled: !enabled }), `${name} is ${enabled ? "off" : "on"}.`),
      ),
      enabled && problem && rowButton("Restart", name, () => announce(patch({ enabled }), `${name} starts afresh.`)),
      rowButton("Edit", name, edit),
      rowButton("Remove", name, remove, "danger"),
    ],
  );
}
