// Asks, and then has the server move, copy, delete or resend messages.

import { change } from "../core/api.js";
import { count, number } from "../core/format.js";
import { homeOf, isDeadLetters, isPoison, shortName } from "../core/paths.js";
import { follow } from "../pages/jobs.js";
import { purgeQueue } from "../pages/queue-forms.js";
import { ask } from "../ui/dialog.js";
import { button } from "../ui/parts.js";
import { tally } from "./tally.js";

const MAY_HAVE_ARRIVED = "OUTCOME_UNKNOWN";

/**
 * Which messages: those that are selected, or if none is, all that pass the filter.
 * @typedef {{on: string, path: string, filter: Params, selected: Api.Message[]}} Scope
 */

/** @param {Scope} scope */
export function bulkButtons(scope) {
  const everything = scope.selected.length === 0 && Object.keys(scope.filter).length === 0;
  return [
    (isDeadLetters(scope.path) || isPoison(scope.path)) && button("Resend", () => resend(scope), "small"),
    button("Move", () => transfer(scope, "move"), "small"),
    button("Copy", () => transfer(scope, "copy"), "small"),
    everything
      ? button("Purge", () => purgeQueue(scope.on, scope.path), "small danger")
      : button("Delete", () => destroy(scope), "small danger"),
  ];
}

/** Dead letters go to their destinations, and poison back to its queue. @param {Scope} scope */
export function resend(scope) {
  if (isPoison(scope.path)) {
    const home = homeOf(scope.path);
    return order(
      scope,
      { title: "Resend", verb: "Resend" },
      (these) => `This puts ${these} back in ${shortName(home)}, each in its old place.`,
      () => ({ action: "move", to: home }),
    );
  }
  const doubtful =
    scope.filter.reason === MAY_HAVE_ARRIVED ||
    Boolean(scope.filter.id) ||
    scope.selected.some((message) => message.acknowledgment === MAY_HAVE_ARRIVED);
  const warning = doubtful ? " Some may have been delivered after all, and would then arrive twice." : "";
  order(
    scope,
    { title: "Resend", verb: "Resend", danger: doubtful },
    (these) => `This sends ${these} again, each to its destination and under its old id.${warning}`,
    () => ({ action: "resend" }),
  );
}

/** @param {Scope} scope */
export const destroy = (scope) =>
  order(
    scope,
    { title: "Delete messages", verb: "Delete", danger: true },
    (these) => `This destroys ${these} of ${shortName(scope.path)}. It cannot be undone.`,
    () => ({ action: "delete" }),
  );

/** @type {(scope: Scope, action: "move" | "copy") => void} */
function transfer(scope, action) {
  const moves = action === "move";
  const hint = `A queue on any machine${moves ? ", or a subqueue such as orders;held" : ""}.`;
  order(
    scope,
    {
      title: `${moves ? "Move" : "Copy"} messages`,
      verb: moves ? "Move" : "Copy",
      fields: [{ name: "to", label: "To", required: true, hint }],
    },
    (these) =>
      moves
        ? `This moves ${these} out of ${shortName(scope.path)}, in order and with their ids.`
        : `This sends a copy of ${these}, under new ids.`,
    (values) => ({ action, to: values.text("to") }),
  );
}

/**
 * The job takes none that was sent since the count, and refuses to start if more match by then.
 * @param {Scope} scope
 * @param {Omit<import("../ui/dialog.js").Question, "run">} question
 * @param {(these: string) => string} describe
 * @param {(values: import("../ui/fields.js").Values) => Params} paramsOf
 */
function order({ on, path, filter, selected }, question, describe, paramsOf) {
  /** @type {Params} */
  let choice = {};
  ask({
    ...question,
    async count(report, signal) {
      if (selected.length > 0) return describe(count(selected.length, "message"));
      report("Counting…");
      const sum = await tally({ on, queue: path, ...filter }, signal, ({ matched }) =>
        report(`Counting… ${number(matched)} so far.`),
      );
      if (sum.matched === 0) throw new Error("there is no such message now");
      choice = { ...filter, counted: sum.matched, notAfter: sum.newest };
      return describe(count(sum.matched, "message"));
    },
    async run(values) {
      const body = selected.length > 0 ? { lookupIds: selected.map((message) => message.lookupId) } : undefined;
      follow(await change("POST", "jobs", { on, queue: path, ...choice, ...paramsOf(values) }, body));
    },
  });
}
