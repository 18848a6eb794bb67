// Who can sign in: users, their groups and their tokens.

import { change } from "../core/api.js";
import { useFeed } from "../core/feed.js";
import { time, visible, words } from "../core/format.js";
import { href } from "../core/place.js";
import { el, h } from "../core/view.js";
import { ask, showSecret } from "../ui/dialog.js";
import { page } from "../ui/page.js";
import { addButton, aside, badge, empty, rowButton, tabs, whenLoaded } from "../ui/parts.js";
import { actionsColumn, table } from "../ui/table.js";
import { announce } from "../ui/toasts.js";
import { membersTable } from "./members.js";

const DAY_MS = 86_400_000;

/** @typedef {import("../ui/fields.js").Field} Field */

/** @type {Field} */
const NAME = { name: "name", label: "Name", required: true };

/** @type {Field} */
const PASSWORD = {
  name: "password",
  label: "Password",
  kind: "password",
  attributes: { autocomplete: "new-password" },
};

/** @param {import("../core/place.js").Place} place */
export function UsersPage({ on, params }) {
  const kinds = [
    { tab: "users", noun: "user", List: Users, create: createUser },
    { tab: "groups", noun: "group", List: Groups, create: createGroup },
    { tab: "tokens", noun: "token", List: Tokens, create: createToken },
  ];
  const kind = kinds.find(({ tab }) => tab === params.tab) ?? kinds[0];
  return page(
    { title: "Users", on, actions: addButton(`New ${kind.noun}`, () => kind.create(on)) },
    tabs(
      "Kinds of account",
      kinds.map(({ tab }) => ({ text: words(tab), href: href("users", { on, tab }), current: tab === kind.tab })),
    ),
    el("section.card", h(kind.List, { on })),
  );
}

/** @param {string} on */
const createUser = (on) =>
  ask({
    title: "New user",
    verb: "Create",
    fields: [
      { ...NAME, hint: "Start it with enterprise: for one who can sign in on every machine." },
      { ...PASSWORD, hint: "Leave it empty for a program that will use a token." },
      { name: "admin", label: "Administrator", kind: "checkbox" },
    ],
    run: (values) =>
      change(
        "POST",
        "users",
        { on },
        { name: values.text("name"), password: values.exact("password") || null, admin: values.flag("admin") },
      ).then(() => "Created the user."),
  });

/** @param {{on: string}} props */
function Users({ on }) {
  /** @type {(name: string, body: object) => Promise<string>} */
  const patch = (name, body) => change("PATCH", "user", { on, name }, body).then(() => "Saved.");
  /** @param {Api.User} user */
  const controls = ({ name, disabled }) => [
    rowButton("Password", `of ${name}`, () =>
      ask({
        title: `New password for ${name}`,
        verb: "Save",
        fields: [{ ...PASSWORD, required: true }],
        run: (values) => patch(name, { password: values.exact("password") }),
      }),
    ),
    disabled
      ? rowButton("Enable", name, () => announce(patch(name, { disabled: false }), `${name} can sign in again.`))
      : rowButton("Disable", name, () =>
          ask({
            title: `Disable ${name}`,
            text: "Its connections end, and the messages that they hold go back. It keeps its rights.",
            verb: "Disable",
            danger: true,
            run: () => patch(name, { disabled: true }),
          }),
        ),
    rowButton(
      "Remove",
      name,
      () =>
        ask({
          title: `Remove ${name}`,
          text: "No message is destroyed. Its connections end, and its tokens and rights go with it.",
          verb: "Remove",
          danger: true,
          run: () => change("DELETE", "user", { on, name }).then(() => `Removed ${name}.`),
        }),
      "danger",
    ),
  ];
  return whenLoaded(useFeed("users", { on }), ({ users }) =>
    users.length === 0
      ? empty("user", "No users", "So far only the owner, who can read the data directory, can sign in.")
      : table("Users", users, (user) => user.name, [
          {
            title: "User",
            kind: "third",
            cell: (user) => [el("strong", visible(user.name)), aside(user.hasPassword ? "" : "No password")],
          },
          {
            title: "Groups",
            kind: "main",
            cell: (user) =>
              el(
                "div.badges",
                user.disabled && badge("Disabled", "bad"),
                user.groups.map((group) => badge(visible(group.replace(/^group:/, "")))),
              ),
          },
          actionsColumn(controls),
        ]),
  );
}

/** @param {string} on */
const createGroup = (on) =>
  ask({
    title: "New group",
    verb: "Create",
    fields: [NAME],
    run: (values) => change("POST", "groups", { on }, { name: values.text("name") }).then(() => "Created the group."),
  });

/** @param {{on: string}} props */
function Groups({ on }) {
  /** @type {import("./members.js").Kind} */
  const kind = {
    noun: "Group",
    hint: "A user, machine:NAME, or MACHINE/USER.",
    loss: "Its members lose the rights that it gave them.",
    builtIn: new Map([
      ["administrators", "May do everything on this machine"],
      ["enterprise:administrators", "May do everything on every machine"],
      ["creators", "May create queues"],
      ["monitors", "May see every count, and no message"],
      ["forwarders", "May name any response queue"],
    ]),
    setMember: (method, name, member) => change(method, "group/member", { on, name, member }),
    remove: (name) => change("DELETE", "group", { on, name }),
  };
  return whenLoaded(useFeed("groups", { on }), ({ groups }) => membersTable(kind, groups));
}

/** @param {string} on */
const createToken = (on) =>
  ask({
    title: "New token",
    verb: "Create",
    fields: [
      NAME,
      { name: "user", label: "It acts as the user", required: true, half: true },
      {
        name: "days",
        label: "Valid for days",
        kind: "number",
        required: true,
        half: true,
        value: 90,
        attributes: { min: 1 },
      },
      {
        name: "scope",
        label: "Only for these queues",
        kind: "lines",
        hint: "One a line, such as: orders=send,peek. With none, it has all of its user's rights.",
      },
    ],
    async run(values) {
      const scope = values.lines("scope").map((line) => /^(.+?)\s*=\s*([^=]+)$/.exec(line)?.slice(1));
      if (scope.includes(undefined)) throw new Error("write each line as QUEUE=RIGHTS");
      const body = {
        name: values.text("name"),
        user: values.text("user"),
        validForMs: (values.number("days") ?? 0) * DAY_MS,
        scope: Object.fromEntries(scope.filter((pair) => pair !== undefined)),
      };
      showSecret(
        "The token",
        "Copy it now. It cannot be shown again.",
        (await change("POST", "tokens", { on }, body)).token,
      );
    },
  });

/** @param {{on: string}} props */
function Tokens({ on }) {
  /** @param {string} name */
  const revoke = (name) =>
    ask({
      title: `Revoke ${name}`,
      text: "Its connections end, and the messages that they hold go back.",
      verb: "Revoke",
      danger: true,
      run: () => change("DELETE", "token", { on, name }).then(() => `Revoked ${name}.`),
    });
  return whenLoaded(useFeed("tokens", { on }), ({ tokens }) =>
    tokens.length === 0
      ? empty("lock", "No tokens", "A token is a program's credential. It expires, and can be limited to some queues.")
      : table("Tokens", tokens, (token) => token.name, [
          {
            title: "Token",
            kind: "main",
            cell: ({ name, scope }) => [
              el("strong", visible(name)),
              aside(
                Object.entries(scope)
                  .map((pair) => pair.join(": "))
                  .join("; "),
              ),
            ],
          },
          { title: "User", cell: (token) => token.user },
          {
            title: "Expires",
            kind: "tight wide",
            cell: ({ expires }) => (Date.parse(expires) < Date.now() ? badge("Expired", "bad") : time(expires)),
          },
          actionsColumn(({ name }) => rowButton("Revoke", name, () => revoke(name), "danger")),
        ]),
  );
}
