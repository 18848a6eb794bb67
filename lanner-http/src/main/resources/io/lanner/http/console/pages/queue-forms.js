// Creates, changes, purges and deletes a queue.

import { change, get } from "../core/api.js";
import { count } from "../core/format.js";
import { shortName } from "../core/paths.js";
import { go, href } from "../core/place.js";
import { ask } from "../ui/dialog.js";

const MIB = 1024 ** 2;
const DAY_MS = 86_400_000;

/** @typedef {import("../ui/fields.js").Field} Field */

/** @type {(queue?: Api.Queue) => Field[]} */
function settingFields(queue) {
  /** @type {(name: string, label: string, value: number | null | undefined, unit: number, placeholder: string) => Field} */
  const amount = (name, label, value, unit, placeholder) => ({
    name,
    label,
    kind: "number",
    half: true,
    value: value == null ? "" : Number((value / unit).toPrecision(6)),
    attributes: { min: 0, step: "any", placeholder },
  });
  return [
    { name: "label", label: "Label", value: queue?.label, attributes: { maxLength: 124 } },
    amount("quota", "Quota in MiB", queue?.quota, MIB, "None"),
    {
      name: "privacy",
      label: "Encrypted messages",
      kind: "select",
      half: true,
      value: queue?.privacy ?? "optional",
      choices: { optional: "Allowed", body: "Required", none: "Refused" },
    },
    { name: "authenticate", label: "Take only signed messages", kind: "checkbox", value: queue?.authenticate },
    { name: "journal", label: "Keep a journal of received messages", kind: "checkbox", value: queue?.journal },
    amount("journalQuota", "Journal's size in MiB", queue?.journalQuota, MIB, queue ? "No limit" : "Standard"),
    amount("journalAgeMs", "Journal's age in days", queue?.journalAgeMs, DAY_MS, "Standard"),
  ];
}

/** An amount that was left alone is not sent, since it is shown rounded. @param {import("../ui/fields.js").Values} values */
function settingsOf(values) {
  /** @type {(name: string, unit: number) => number | null | undefined} */
  const amount = (name, unit) => {
    const value = values.number(name);
    return values.untouched(name) ? undefined : value === null ? null : Math.round(value * unit);
  };
  return {
    label: values.exact("label"),
    quota: amount("quota", MIB),
    privacy: values.text("privacy"),
    authenticate: values.flag("authenticate"),
    journal: values.flag("journal"),
    journalQuota: amount("journalQuota", MIB),
    journalAgeMs: amount("journalAgeMs", DAY_MS),
  };
}

/** @param {string} on */
export const createQueue = (on) =>
  ask({
    title: "New queue",
    verb: "Create",
    fields: [
      { name: "name", label: "Name", required: true },
      {
        name: "transactional",
        label: "Transactional",
        kind: "checkbox",
        half: true,
        hint: "Keeps commit order. It cannot be changed.",
      },
      { name: "public", label: "Public", kind: "checkbox", half: true, hint: "Other machines can look it up." },
      ...settingFields(),
    ],
    async run(values) {
      const path = `./${values.flag("public") ? "" : "private$/"}${values.text("name")}`;
      await change(
        "PUT",
        "queue",
        { on, queue: path },
        { ...settingsOf(values), transactional: values.flag("transactional") },
      );
      go(href("queue", { on, path: (await get("queue", { on, queue: path })).path }));
      return `Created ${shortName(path)}.`;
    },
  });

/** @type {(on: string, queue: Api.Queue) => void} */
export const editQueue = (on, queue) =>
  ask({
    title: `Edit ${shortName(queue.path)}`,
    verb: "Save",
    fields: settingFields(queue),
    run: (values) => change("PATCH", "queue", { on, queue: queue.path }, settingsOf(values)).then(() => "Saved."),
  });

/** @type {(on: string, path: string) => void} */
export const purgeQueue = (on, path) =>
  ask({
    title: `Purge ${shortName(path)}`,
    verb: "Purge",
    danger: true,
    async count() {
      const { queues } = await get("measures", { on, include: path });
      const depth = queues.find((queue) => queue.path === path);
      if (!depth) throw new Error("its messages cannot be counted; open it again from the tree");
      return `This destroys ${count(depth.count - depth.locked, "message")}, and any that arrive before you answer. It cannot be undone.`;
    },
    run: async () => `Purged ${count((await change("POST", "queue/purge", { on, queue: path })).purged, "message")}.`,
  });

/** @type {(on: string, path: string) => void} */
export const deleteQueue = (on, path) =>
  ask({
    title: `Delete ${shortName(path)}`,
    verb: "Delete queue",
    danger: true,
    async count() {
      const queue = await get("queue", { on, queue: path });
      const journal = queue.journalCount ? `, and ${count(queue.journalCount, "message")} in its journal` : "";
      return `This destroys the queue with its ${count(queue.count, "message")}${journal}. It cannot be undone.`;
    },
    async run() {
      await change("DELETE", "queue", { on, queue: path });
      go(href("queues", { on }));
      return `Deleted ${shortName(path)}.`;
    },
  });
