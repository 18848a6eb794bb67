// What waits for other machines, and why.

import { change, get } from "../core/api.js";
import { useFeed } from "../core/feed.js";
import { age, count, duration, sentence } from "../core/format.js";
import { href } from "../core/place.js";
import { el, h } from "../core/view.js";
import { Browser } from "../messages/browser.js";
import { ask, show } from "../ui/dialog.js";
import { page } from "../ui/page.js";
import { aside, badge, button, empty, link, rowButton, whenLoaded } from "../ui/parts.js";
import { actionsColumn, table } from "../ui/table.js";
import { announce } from "../ui/toasts.js";

/** @param {Api.Outgoing} queue */
export const isStuck = (queue) => queue.lost > 0 || (queue.count > 0 && queue.state !== "sending");

/** @param {Api.Outgoing} queue */
export const troubleOf = ({ state, reason, since, address, nextAttempt, lost }) =>
  [
    state === "paused" && "It is paused.",
    reason && sentence(reason),
    since && `It has waited ${age(since)}.`,
    address && !reason?.includes(address) && `It last dialled ${address}.`,
    nextAttempt && `The next attempt is in ${duration(Date.parse(nextAttempt) - Date.now())}.`,
    lost > 0 &&
      `Its destination has lost at least ${count(lost, "message")} that it had confirmed, as after a restore. Resume clears this.`,
  ]
    .filter(Boolean)
    .join(" ");

/** @param {Api.Outgoing} queue */
const stateOf = (queue) =>
  queue.state === "paused"
    ? badge("Paused", "warn")
    : isStuck(queue)
      ? badge("Stuck", "bad")
      : queue.count > 0
        ? badge("Sending", "good")
        : badge("Empty");

/** @param {import("../core/place.js").Place} place */
export function OutgoingPage({ on }) {
  return page(
    { title: "Outgoing queues", on, about: "Messages wait here until their own machine has them on disk." },
    el(
      "section.card",
      whenLoaded(useFeed("outgoing", { on }), ({ outgoing }) =>
        outgoing.length === 0
          ? empty(
              "outgoing",
              "Nothing has been sent to another machine",
              "An outgoing queue appears with the first message for it.",
            )
          : table(
              "Outgoing queues",
              outgoing.toSorted((one, other) => Number(isStuck(other)) - Number(isStuck(one))),
              (queue) => queue.path,
              [
                {
                  title: "Destination",
                  kind: "main",
                  cell: (queue) => [
                    link(queue.path, href("waiting", { on, path: queue.path })),
                    aside(queue.destination === queue.path ? "" : `Redirected to ${queue.destination}`),
                    aside(troubleOf(queue)),
                  ],
                },
                { title: "State", kind: "wide", cell: stateOf },
                { title: "Messages", kind: "number", cell: (queue) => queue.count },
                { title: "Oldest", kind: "number wide", cell: ({ oldest }) => (oldest ? age(oldest) : "–") },
                actionsColumn((queue) =>
                  controls(on, queue).map(([label, act, kind]) => rowButton(label, queue.path, act, kind)),
                ),
              ],
            ),
      ),
    ),
  );
}

/** The messages of one outgoing queue. @param {import("../core/place.js").Place} place */
export function WaitingPage({ on, params }) {
  const { path = "" } = params;
  const queue = useFeed("outgoing", { on }).data?.outgoing.find((each) => each.path === path);
  return page(
    {
      title: path,
      on,
      within: ["Outgoing queues", "outgoing"],
      about: queue && stateOf(queue),
      actions: queue && controls(on, queue).map(([label, act, kind]) => button(label, act, kind)),
    },
    queue && troubleOf(queue) && el("p.notice.warn", troubleOf(queue)),
    h(Browser, { on, path, depth: queue?.count, params, outgoing: true }),
  );
}

/** @type {(on: string, queue: Api.Outgoing) => [string, () => unknown, string?][]} */
function controls(on, queue) {
  /** @type {(verb: string, news: string) => () => unknown} */
  const steer = (verb, news) => () =>
    announce(change("POST", `outgoing/${verb}`, { on, queue: queue.path }), `${news} ${queue.path}.`);
  /** @type {[string, () => unknown][]} */
  const nudge =
    queue.state !== "paused" && isStuck(queue) ? [[queue.lost ? "Resume" : "Try now", steer("resume", "Trying")]] : [];
  return [
    ...nudge,
    queue.state === "paused" ? ["Resume", steer("resume", "Resumed")] : ["Pause", steer("pause", "Paused")],
    ["Redirect", () => redirect(on, queue.path)],
    ["Purge", () => purge(on, queue.path), "danger"],
  ];
}

/** @type {(on: string, path: string) => Promise<string>} */
const waitingFor = async (on, path) =>
  count((await get("outgoing", { on })).outgoing.find((queue) => queue.path === path)?.count ?? 0, "waiting message");

/** @type {(on: string, path: string) => void} */
const redirect = (on, path) =>
  ask({
    title: `Redirect ${path}`,
    verb: "Redirect",
    count: async () =>
      `This sends ${await waitingFor(on, path)} elsewhere, in order, and all later ones too. Any that had left unconfirmed may then be on both machines; you will be told which.`,
    fields: [
      {
        name: "to",
        label: "To",
        required: true,
        hint: "Another machine, or a queue of one. Its own address ends a redirect.",
      },
    ],
    async run(values) {
      const { outgoing } = await change("POST", "outgoing/redirect", { on, queue: path, to: values.text("to") });
      const inDoubt = outgoing.flatMap((each) => each.inDoubt ?? []);
      if (inDoubt.length > 0) {
        show("These may arrive twice", "", (close) => [
          el("p.question", `The first machine may also have ${count(inDoubt.length, "message")}. Keep this list.`),
          el("pre.body", { tabIndex: 0 }, inDoubt.join("\n")),
          el("footer", button("Done", close, "primary")),
        ]);
      }
      return `Redirected to ${values.text("to")}.`;
    },
  });

/** @type {(on: string, path: string) => void} */
const purge = (on, path) =>
  ask({
    title: `Purge ${path}`,
    verb: "Purge",
    danger: true,
    count: async () =>
      `This destroys ${await waitingFor(on, path)}, and any that are sent before you answer. It cannot be undone.`,
    run: async () =>
      `Purged ${count((await change("POST", "outgoing/purge", { on, queue: path })).outgoing[0].purged ?? 0, "message")}.`,
  });
