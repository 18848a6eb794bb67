// What could not be delivered, and why.

import { useFeed } from "../core/feed.js";
import { compact } from "../core/format.js";
import { DEAD_LETTERS, isDeadLetters, TRANSACTIONAL_DEAD_LETTERS } from "../core/paths.js";
import { href } from "../core/place.js";
import { el, h, useRef } from "../core/view.js";
import { Browser } from "../messages/browser.js";
import { Reasons } from "../messages/reasons.js";
import { page } from "../ui/page.js";
import { tabs, whenLoaded } from "../ui/parts.js";

const QUEUES = [
  [DEAD_LETTERS, "Sent alone"],
  [TRANSACTIONAL_DEAD_LETTERS, "Sent in a transaction"],
];

/** @param {import("../core/place.js").Place} place */
export function DeadLettersPage({ on, params }) {
  const chosen = useRef(isDeadLetters(params.path ?? "") ? params.path : undefined);
  return page(
    { title: "Dead letters", on, about: "Messages that expired, or that a queue or a receiver refused." },
    whenLoaded(useFeed("measures", { on, include: chosen.current }, 2000), ({ queues }) => {
      /** @param {string} path */
      const depthOf = (path) => queues.find((queue) => queue.path === path)?.count ?? 0;
      // It is chosen once, or the page would turn to the other queue under the person's hands.
      const path = (chosen.current ??= QUEUES.find(([each]) => depthOf(each) > 0)?.[0] ?? DEAD_LETTERS);
      return [
        tabs(
          "Dead-letter queues",
          QUEUES.map(([each, name]) => ({
            text: [name, depthOf(each) > 0 && el("span.count.bad", compact(depthOf(each)))],
            href: href("dead-letters", { on, path: each }),
            current: each === path,
          })),
        ),
        h(Reasons, { on, path }),
        h(Browser, { on, path, depth: depthOf(path), params }),
      ];
    }),
  );
}
