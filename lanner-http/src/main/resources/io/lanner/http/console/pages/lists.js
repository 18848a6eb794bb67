// Distribution lists.

import { change } from "../core/api.js";
import { useFeed } from "../core/feed.js";
import { el } from "../core/view.js";
import { ask } from "../ui/dialog.js";
import { page } from "../ui/page.js";
import { addButton, empty, whenLoaded } from "../ui/parts.js";
import { membersTable } from "./members.js";

/** @type {import("./members.js").Kind} */
const LISTS = {
  noun: "List",
  hint: "A queue, such as warehouse/private$/picks, or another list.",
  loss: "Sends to the list will fail.",
  setMember: (method, name, queue) => change(method, "list/member", { name, queue }),
  remove: (name) => change("DELETE", "list", { name }),
};

const create = () =>
  ask({
    title: "New distribution list",
    verb: "Create",
    fields: [{ name: "name", label: "Name", required: true }],
    run: (values) => change("POST", "list", { name: values.text("name") }).then(() => "Created the list."),
  });

export const ListsPage = () =>
  page(
    {
      title: "Distribution lists",
      about: "One send to a list reaches each of its queues.",
      actions: addButton("New list", create),
    },
    el(
      "section.card",
      whenLoaded(useFeed("lists", {}), ({ lists }) =>
        lists.length ? membersTable(LISTS, lists) : empty("list", "No distribution lists"),
      ),
    ),
  );
