// External transactions that wait for their coordinator.

import { change } from "../core/api.js";
import { useFeed } from "../core/feed.js";
import { age, count, visible, words } from "../core/format.js";
import { shortName } from "../core/paths.js";
import { el } from "../core/view.js";
import { ask } from "../ui/dialog.js";
import { page } from "../ui/page.js";
import { aside, badge, empty, rowButton, whenLoaded } from "../ui/parts.js";
import { actionsColumn, table } from "../ui/table.js";

const WARNING = "If its coordinator has decided otherwise, the queues and the database will disagree.";

/** @param {import("../core/place.js").Place} place */
export function TransactionsPage({ on }) {
  /** @type {(transaction: Api.Prepared, verb: string, decision: string, text: string) => Child} */
  const decide = ({ xid }, verb, decision, text) =>
    rowButton(verb, xid, () =>
      ask({
        title: `${verb} the transaction`,
        text,
        verb,
        danger: true,
        run: () => change("POST", "prepared/resolve", { on, xid, decision }).then(() => "Done."),
      }),
    );
  /** @param {Api.Prepared} each */
  const choices = (each) =>
    each.state === "in-doubt"
      ? [
          decide(
            each,
            "Commit",
            "commit",
            `This sends ${count(each.sends, "message")} and removes ${count(each.receives, "message")} for good. ${WARNING}`,
          ),
          decide(
            each,
            "Roll back",
            "rollback",
            `This destroys ${count(each.sends, "unsent message")} and puts ${count(each.receives, "message")} back. ${WARNING}`,
          ),
        ]
      : decide(
          each,
          "Forget",
          "forget",
          "No message is affected, but its coordinator can no longer learn how it was settled.",
        );
  return page(
    {
      title: "Transactions in doubt",
      on,
      about: "Prepared in a two-phase commit. Settle one yourself only if its coordinator is lost.",
    },
    el(
      "section.card",
      whenLoaded(useFeed("prepared", { on }), ({ transactions }) =>
        transactions.length === 0
          ? empty("check", "No transaction is in doubt")
          : table("Transactions", transactions, (each) => each.xid, [
              {
                title: "Xid",
                kind: "main",
                cell: (each) => [el("code", visible(each.xid)), aside(each.queues.map(shortName).join(", "))],
              },
              {
                title: "State",
                kind: "wide",
                cell: ({ state }) => badge(words(state), state === "in-doubt" ? "warn" : "plain"),
              },
              { title: "Age", kind: "number", cell: (each) => age(each.prepared) },
              { title: "Sends", kind: "number wide", cell: (each) => each.sends },
              { title: "Receives", kind: "number wide", cell: (each) => each.receives },
              actionsColumn(choices),
            ]),
      ),
    ),
  );
}
