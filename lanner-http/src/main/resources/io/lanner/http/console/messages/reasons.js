// Dead letters or poison, grouped by why they are there.

import { changes } from "../core/api.js";
import { number, visible, words } from "../core/format.js";
import { isDeadLetters, shortName } from "../core/paths.js";
import { go, hrefWith } from "../core/place.js";
import { el, useEffect, useState } from "../core/view.js";
import { aside, card, rowButton } from "../ui/parts.js";
import { actionsColumn, table } from "../ui/table.js";
import { destroy, resend } from "./bulk.js";
import { keyOf, tally } from "./tally.js";

const MOST_SHOWN = 12;

/** @param {{on: string, path: string}} props */
export function Reasons({ on, path }) {
  const [sum, setSum] = useState(/** @type {Api.Reads["tally"] | null} */ (null));
  useEffect(() => {
    const leaving = new AbortController();
    /** @param {typeof sum} value */
    const report = (value) => leaving.signal.aborted || setSum(value);
    tally({ on, queue: path }, leaving.signal, report).then(report, () => report(null)); // The list below tells of a failure.
    return () => leaving.abort();
  }, [on, path, changes.use()]);
  if (!sum?.matched) return null;

  const groups = sum.groups.toSorted((one, other) => other.count - one.count).slice(0, MOST_SHOWN);
  const others = sum.matched - groups.reduce((total, group) => total + group.count, 0);
  /** @param {Api.Group} group */
  const controls = ({ destination, acknowledgment, reason }) => {
    const scope = {
      on,
      path,
      selected: [],
      filter: { destination, reason: acknowledgment, property: `reason=${reason}` },
    };
    const subject = `those for ${shortName(destination)}: ${reason}`;
    return [
      rowButton("Show", subject, () =>
        go(
          hrefWith({
            q: reason,
            in: "reason",
            failure: acknowledgment,
            destination,
            older: null,
            after: null,
            before: null,
          }),
        ),
      ),
      rowButton("Resend", subject, () => resend(scope)),
      rowButton("Delete", subject, () => destroy(scope), "danger"),
    ];
  };
  return card(
    "By reason",
    [
      table("Reasons", groups, keyOf, [
        {
          title: "Reason",
          kind: "main",
          cell: ({ reason, acknowledgment }) => [
            el("div", visible(reason) || "None was given"),
            aside(acknowledgment && words(acknowledgment)),
          ],
        },
        ...(isDeadLetters(path)
          ? [
              {
                title: "Destination",
                kind: "third wide",
                cell: (/** @type {Api.Group} */ group) => visible(shortName(group.destination)),
              },
            ]
          : []),
        { title: "Messages", kind: "number", cell: (group) => group.count },
        actionsColumn(controls),
      ]),
      others > 0 && el("footer", `And ${number(others)} for other reasons.`),
    ],
    sum.next && el("span.aside", { role: "status" }, `Counted ${number(sum.examined)} so far…`),
  );
}
