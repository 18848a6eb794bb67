// A machine's queues.

import { useFeed } from "../core/feed.js";
import { size } from "../core/format.js";
import { isDeadLetters, isOrdinary, shortName } from "../core/paths.js";
import { href, hrefWith } from "../core/place.js";
import { el } from "../core/view.js";
import { page } from "../ui/page.js";
import { addButton, aside, badge, empty, link, whenLoaded } from "../ui/parts.js";
import { table } from "../ui/table.js";
import { createQueue } from "./queue-forms.js";

/** @param {import("../core/place.js").Place} place */
export function QueuesPage({ on, params }) {
  const loaded = useFeed("queues", { on, after: params.after });
  return page(
    { title: "Queues", on, actions: addButton("New queue", () => createQueue(on)) },
    el(
      "section.card",
      whenLoaded(loaded, ({ queues, next }) => [
        queues.length === 0
          ? empty("queue", "No queues", "Those that you create, or have a right on, appear here.")
          : list(on, queues),
        (next || params.after) &&
          el(
            "footer",
            params.after && link("First page", hrefWith({ after: null })),
            next && link("Next page", hrefWith({ after: next })),
          ),
      ]),
    ),
  );
}

/** @param {Api.Queue} queue */
export const kindsOf = ({ path, transactional, journal, authenticate, privacy }) =>
  isOrdinary(path) && [
    !path.startsWith("./private$/") && badge("Public"),
    transactional && badge("Transactional"),
    journal && badge("Journal"),
    authenticate && badge("Signed only"),
    privacy === "body" && badge("Encrypted only"),
  ];

/** @type {(on: string, queues: Api.Queue[]) => Child} */
const list = (on, queues) =>
  table("Queues", queues, (queue) => queue.path, [
    {
      title: "Queue",
      kind: "main",
      cell: ({ path, label }) => [
        link(shortName(path), href(isDeadLetters(path) ? "dead-letters" : "queue", { on, path })),
        isOrdinary(path) && aside(label),
      ],
    },
    {
      title: "Kind",
      kind: "wide",
      cell: (queue) => el("div.badges", kindsOf(queue) || badge(queue.path.includes(";") ? "Subqueue" : "System")),
    },
    { title: "Messages", kind: "number", cell: (queue) => queue.count },
    { title: "Being received", kind: "number wide", cell: (queue) => queue.locked },
    { title: "Size", kind: "number", cell: (queue) => size(queue.bytes) },
    { title: "Quota", kind: "number wide", cell: ({ quota }) => (quota === null ? "–" : size(quota)) },
  ]);
