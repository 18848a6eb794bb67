// Who may do what with a queue.

import { change } from "../core/api.js";
import { useFeed } from "../core/feed.js";
import { shortName } from "../core/paths.js";
import { el } from "../core/view.js";
import { ask } from "../ui/dialog.js";
import { addButton, badge, button, card, empty, rowButton, whenLoaded } from "../ui/parts.js";
import { actionsColumn, table } from "../ui/table.js";

const RIGHTS = { send: "Send", peek: "Peek", receive: "Receive", manage: "Manage" };

/** @type {import("../ui/fields.js").Field} */
const TRUSTEE = {
  name: "trustee",
  label: "Who",
  required: true,
  hint: "A user, group:NAME, machine:NAME, or MACHINE/USER.",
};

/** @param {{on: string, path: string}} props */
export function Rights({ on, path }) {
  const loaded = useFeed("queue/permissions", { on, queue: path });
  /** @param {object} body */
  const edit = (body) =>
    change("POST", "queue/permissions", { on, queue: path }, body).then(() => "The rights have changed.");
  const add = () =>
    ask({
      title: `Rights on ${shortName(path)}`,
      verb: "Add",
      fields: [
        TRUSTEE,
        {
          name: "action",
          label: "Effect",
          kind: "select",
          choices: { allow: "Allow", deny: "Deny, whatever is allowed" },
        },
        ...Object.entries(RIGHTS).map(
          ([name, label]) => /** @type {const} */ ({ name, label, kind: "checkbox", half: true }),
        ),
      ],
      async run(values) {
        const rights = Object.keys(RIGHTS).filter((name) => values.flag(name));
        if (rights.length === 0) throw new Error("Choose at least one right");
        return edit({ action: values.text("action"), trustee: values.text("trustee"), rights: rights.join(",") });
      },
    });
  const giveAway = () =>
    ask({
      title: "Change the owner",
      text: "The owner can always see and change these rights.",
      verb: "Change",
      fields: [{ ...TRUSTEE, hint: "A user." }],
      run: (values) => edit({ action: "own", trustee: values.text("trustee") }),
    });
  /** @param {string} trustee */
  const revoke = (trustee) =>
    ask({
      title: `Remove ${trustee}`,
      text: `This takes back all that ${trustee} is allowed or denied on ${shortName(path)}.`,
      verb: "Remove",
      danger: true,
      run: () => edit({ action: "revoke", trustee }),
    });

  return card(
    "Rights",
    whenLoaded(loaded, ({ owner, entries }) => [
      entries.length === 0
        ? empty("lock", "Only administrators may use this queue")
        : table("Rights", entries, (entry) => entry.trustee, [
            { title: "Who", kind: "main", cell: (entry) => entry.trustee },
            {
              title: "Allowed",
              cell: (entry) =>
                el(
                  "div.badges",
                  entry.allowed.map((name) => badge(name, "good")),
                ),
            },
            {
              title: "Denied",
              cell: (entry) =>
                el(
                  "div.badges",
                  entry.denied.map((name) => badge(name, "bad")),
                ),
            },
            actionsColumn(({ trustee }) => rowButton("Remove", trustee, () => revoke(trustee), "danger")),
          ]),
      el(
        "footer",
        `Owned by ${owner}. Administrators may do everything.`,
        button("Change the owner", giveAway, "small"),
      ),
    ]),
    addButton("Add rights", add),
  );
}
