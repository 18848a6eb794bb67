// Programs and webhooks that run for a queue's messages.

import { change, get } from "../core/api.js";
import { useFeed } from "../core/feed.js";
import { count, sentence, visible } from "../core/format.js";
import { shortName } from "../core/paths.js";
import { href } from "../core/place.js";
import { el } from "../core/view.js";
import { ask } from "../ui/dialog.js";
import { page } from "../ui/page.js";
import { addButton, badge, card, empty, link, rowButton, whenLoaded } from "../ui/parts.js";
import { actionsColumn, table } from "../ui/table.js";
import { announce } from "../ui/toasts.js";

/** @typedef {import("../ui/fields.js").Field} Field */
/** @typedef {import("../ui/fields.js").Values} Values */

/** @type {Record<string, string>} */
const PROCESSING = { receive: "Receives", transactional: "Receives in a transaction", peek: "Only peeks" };

/** @type {Field[]} */
const RULE = [
  {
    name: "when",
    label: "Conditions",
    kind: "lines",
    hint: "One a line, such as: label contains refund. With none, it runs for every message.",
    attributes: { rows: 2 },
  },
  {
    name: "action",
    label: "Webhook or program",
    kind: "lines",
    required: true,
    hint: "A URL; or a program on the server, with each argument on a line of its own.",
    attributes: { rows: 2 },
  },
];

/** @param {Values} values */
function ruleOf(values) {
  const action = values.lines("action");
  return {
    when: values.lines("when"),
    ...(action.length === 1 && /^https?:\/\//i.test(action[0]) ? { webhook: action[0] } : { exec: action }),
  };
}

/** @type {(trigger?: Api.Trigger) => Field[]} */
const settingFields = (trigger) => [
  {
    name: "processing",
    label: "Processing",
    kind: "select",
    half: true,
    value: trigger?.processing,
    choices: PROCESSING,
  },
  {
    name: "parallel",
    label: "Messages at once",
    kind: "number",
    half: true,
    required: true,
    value: trigger?.parallel ?? 1,
    attributes: { min: 1, max: 64 },
  },
  {
    name: "retries",
    label: "Retries",
    kind: "number",
    half: true,
    required: true,
    value: trigger?.retries ?? 5,
    attributes: { min: 0 },
  },
  {
    name: "timeout",
    label: "Timeout in seconds",
    kind: "number",
    half: true,
    required: true,
    value: (trigger?.timeoutMs ?? 60_000) / 1000,
    attributes: { min: 0, step: "any" },
  },
  {
    name: "halt",
    label: "Halt at a message that keeps failing",
    kind: "checkbox",
    value: trigger?.halt,
    hint: "Otherwise that message is set aside as poison.",
  },
];

/** @param {Values} values */
const settingsOf = (values) => ({
  processing: values.text("processing"),
  parallel: values.number("parallel"),
  retries: values.number("retries"),
  timeoutMs: Math.round((values.number("timeout") ?? 0) * 1000),
  halt: values.flag("halt"),
});

/** @param {import("../core/place.js").Place} place */
export function TriggersPage({ on }) {
  const add = () =>
    ask({
      title: "New trigger",
      verb: "Create",
      fields: [
        { name: "name", label: "Name", required: true, half: true },
        { name: "queue", label: "Queue", required: true, half: true },
        ...RULE,
        ...settingFields(),
      ],
      run: (values) =>
        change(
          "POST",
          "triggers",
          { on },
          { name: values.text("name"), queue: values.text("queue"), rules: [ruleOf(values)], ...settingsOf(values) },
        ).then(() => "Created the trigger."),
    });
  return page(
    { title: "Triggers", on, actions: addButton("New trigger", add) },
    whenLoaded(useFeed("triggers", { on }), ({ triggers }) =>
      triggers.length === 0
        ? el(
            "section.card",
            empty("trigger", "No triggers", "A trigger runs a program or calls a webhook for each message of a queue."),
          )
        : triggers.map((trigger) => triggerCard(on, trigger)),
    ),
  );
}

/** @type {(on: string, trigger: Api.Trigger) => Child} */
function triggerCard(on, trigger) {
  const { name, queue, enabled, problem, rules } = trigger;
  /** @param {object} body */
  const patch = (body) => change("PATCH", "trigger", { on, name }, body).then(() => "Saved.");
  const edit = () =>
    ask({
      title: `Edit ${name}`,
      verb: "Save",
      fields: settingFields(trigger),
      run: (values) => patch(settingsOf(values)),
    });
  const addRule = () =>
    ask({
      title: `New rule of ${name}`,
      verb: "Add",
      fields: RULE,
      run: (values) => change("POST", "trigger/rules", { on, name }, ruleOf(values)).then(() => "Added the rule."),
    });
  /** @param {number} place */
  const removeRule = (place) =>
    ask({
      title: `Remove rule ${place} of ${name}`,
      text: "Messages that match no other rule will stay in the queue.",
      verb: "Remove",
      danger: true,
      async run() {
        // After a lost answer, or somebody else's change, another rule has that place.
        const now = (await get("triggers", { on })).triggers.find((each) => each.name === name);
        if (JSON.stringify(now?.rules) !== JSON.stringify(rules)) throw new Error("the rules have changed; look again");
        return patch({ removeRule: place });
      },
    });
  const remove = () =>
    ask({
      title: `Remove ${name}`,
      text: `No message is destroyed. They will stay in ${shortName(queue)}.`,
      verb: "Remove",
      danger: true,
      run: () => change("DELETE", "trigger", { on, name }).then(() => `Removed ${name}.`),
    });
  return card(
    name,
    [
      el(
        "p.summary",
        problem ? badge("Stuck", "bad") : enabled ? badge("On", "good") : badge("Off"),
        el(
          "span",
          `${PROCESSING[trigger.processing]} from `,
          link(shortName(queue), href("queue", { on, path: queue })),
          `, ${count(trigger.parallel, "message")} at a time, and tries ${count(trigger.retries + 1, "time")}.`,
        ),
      ),
      problem && el("p.notice.bad", sentence(problem)),
      table(
        `Rules of ${name}`,
        rules.map((rule, index) => ({ ...rule, place: index + 1 })),
        (rule) => String(rule.place),
        [
          {
            title: "When",
            kind: "half",
            cell: (rule) =>
              rule.when.length ? rule.when.map((condition) => el("div", el("code", visible(condition)))) : "Always",
          },
          { title: "Then", kind: "main", cell: (rule) => rule.action },
          actionsColumn(
            ({ place }) =>
              rules.length > 1 && rowButton("Remove", `rule ${place} of ${name}`, () => removeRule(place), "danger"),
          ),
        ],
      ),
    ],
    [
      rowButton(enabled ? "Disable" : "Enable", name, () =>
        announce(patch({ enabled: !enabled }), `${name} is ${enabled ? "off" : "on"}.`),
      ),
      enabled && problem && rowButton("Restart", name, () => announce(patch({ enabled }), `${name} starts afresh.`)),
      rowButton("Edit", name, edit),
      rowButton("Add a rule", `to ${name}`, addRule),
      rowButton("Remove", name, remove, "danger"),
    ],
  );
}
