// A list of named things that have members, as groups and distribution lists do.

import { visible } from "../core/format.js";
import { el } from "../core/view.js";
import { ask } from "../ui/dialog.js";
import { aside, iconButton, rowButton } from "../ui/parts.js";
import { actionsColumn, table } from "../ui/table.js";

/**
 * @typedef {object} Kind
 * @property {string} noun
 * @property {string} hint what a member can be
 * @property {string} loss what is lost with one
 * @property {Map<string, string>} [builtIn] those that are always there, with what each is for
 * @property {(method: string, name: string, member: string) => Promise<unknown>} setMember
 * @property {(name: string) => Promise<unknown>} remove
 */

/** @type {(kind: Kind, rows: {name: string, address?: string, members: string[]}[]) => Child} */
export function membersTable({ noun, hint, loss, builtIn, setMember, remove }, rows) {
  /** @param {string} name */
  const add = (name) =>
    ask({
      title: `Add to ${name}`,
      verb: "Add",
      fields: [{ name: "member", label: "Member", required: true, hint }],
      run: (values) => setMember("PUT", name, values.text("member")).then(() => `Added to ${name}.`),
    });
  /** @type {(name: string, member: string) => void} */
  const takeOut = (name, member) =>
    ask({
      title: `Take ${member} out of ${name}`,
      text: "No message is affected.",
      verb: "Take out",
      danger: true,
      run: () => setMember("DELETE", name, member).then(() => `Taken out of ${name}.`),
    });
  /** @param {string} name */
  const destroy = (name) =>
    ask({
      title: `Delete ${name}`,
      text: `No message is destroyed. ${loss}`,
      verb: "Delete",
      danger: true,
      run: () => remove(name).then(() => `Deleted ${name}.`),
    });
  return table(`${noun}s`, rows, (row) => row.name, [
    {
      title: noun,
      kind: "third",
      cell: ({ name, address }) => [el("strong", visible(name)), aside(builtIn?.get(name) ?? address)],
    },
    {
      title: "Members",
      kind: "main",
      cell: ({ name, members }) =>
        members.length === 0
          ? aside("None")
          : el(
              "div.badges",
              members.map((member) =>
                el(
                  "span.chip",
                  visible(member),
                  iconButton("close", `Take ${member} out of ${name}`, () => takeOut(name, member)),
                ),
              ),
            ),
    },
    actionsColumn(({ name }) => [
      rowButton("Add a member", `to ${name}`, () => add(name)),
      !builtIn?.has(name) && rowButton("Delete", name, () => destroy(name), "danger"),
    ]),
  ]);
}
