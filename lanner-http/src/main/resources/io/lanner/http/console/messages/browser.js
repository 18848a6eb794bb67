// Pages and searches through a queue's messages. Looking changes nothing.

import { announceChange, changes, get, Problem, queryOf } from "../core/api.js";
import { count, number, size, time, visible } from "../core/format.js";
import { go, hrefWith } from "../core/place.js";
import { el, useEffect, useRef, useState } from "../core/view.js";
import { badge, button, empty, refusal } from "../ui/parts.js";
import { table } from "../ui/table.js";
import { bulkButtons } from "./bulk.js";
import { filterOf, searchForm } from "./search-form.js";
import { viewMessage } from "./viewer.js";

const PAGE = 50;

/** @typedef {Api.Reads["search"] & {busy: boolean, error?: Problem}} Found */

/** @type {Found} */
const NOTHING_YET = { messages: [], examined: 0, previous: null, next: null, busy: true };

/** Asks until it has a page or the queue ends, since the server looks only for a moment at a time. @param {Params} query */
function useSearch(query) {
  const [found, setFound] = useState(NOTHING_YET);
  const stop = useRef(() => {});
  const key = queryOf(query);
  useEffect(() => setFound(NOTHING_YET), [key]);
  useEffect(() => {
    let [current, stopped, sum] = [true, false, NOTHING_YET];
    stop.current = () => void (stopped = true);
    (async () => {
      while (current && sum.busy) {
        try {
          const step = await get("search", {
            ...query,
            after: sum.next ?? query.after,
            limit: PAGE - sum.messages.length,
          });
          const messages = [...sum.messages, ...step.messages];
          sum = {
            ...step,
            messages,
            examined: sum.examined + step.examined,
            busy: !stopped && step.next !== null && messages.length < PAGE,
          };
        } catch (failure) {
          sum = { ...sum, busy: false, error: Problem.of(failure) };
        }
        if (current) setFound(sum);
      }
    })();
    return () => void (current = false);
  }, [key, changes.use()]);
  return { found, stop: () => stop.current() };
}

/** @param {{on: string, path: string, depth?: number, held?: number, outgoing?: boolean, params: import("./search-form.js").Asked}} props */
export function Browser({ on, path, depth, held, outgoing = false, params }) {
  const filter = filterOf(params);
  const filtered = Object.keys(filter).length > 0;
  const { found, stop } = useSearch({
    on,
    queue: path,
    outgoing,
    after: params.after,
    before: params.before,
    ...filter,
  });
  const [ticked, setTicked] = useState(/** @type {string[]} */ ([]));
  const selected = found.messages.filter((message) => ticked.includes(message.lookupId));
  const scope = selected.length
    ? `${number(selected.length)} selected`
    : filtered
      ? "All that match"
      : depth === undefined
        ? "All"
        : `All ${number(depth)}`;
  useEffect(() => setTicked([]), [params]);

  /** @type {import("../ui/table.js").Column<Api.Summary>} */
  const ticks = {
    kind: "tick",
    title: el("input", {
      type: "checkbox",
      "aria-label": "Select this page",
      checked: selected.length === found.messages.length,
      onChange: (event) =>
        setTicked(event.currentTarget.checked ? found.messages.map((message) => message.lookupId) : []),
    }),
    cell: ({ lookupId, label, id }) =>
      el("input", {
        type: "checkbox",
        "aria-label": `Select ${label || id}`,
        checked: ticked.includes(lookupId),
        onChange: (event) =>
          setTicked(event.currentTarget.checked ? [...ticked, lookupId] : ticked.filter((each) => each !== lookupId)),
      }),
  };
  const list = () =>
    table("Messages", found.messages, (message) => message.lookupId, [
      ...(outgoing ? [] : [ticks]),
      {
        title: "Message",
        kind: "main",
        cell: (message) => summary(message, () => viewMessage({ on, path, outgoing }, message)),
      },
      { title: "From", kind: "tight wide", cell: (message) => message.sender },
      { title: "Priority", kind: "number wide", cell: (message) => message.priority },
      { title: "Size", kind: "number", cell: (message) => size(message.bodySize) },
      { title: "Arrived", kind: "number wide", cell: (message) => time(message.arrivedTime) },
    ]);
  const nothing = () =>
    found.busy
      ? el("div.loading", "Looking…")
      : filtered
        ? empty(
            "search",
            found.next ? "Nothing has matched so far" : "No message matches",
            `Looked at ${count(found.examined, "message")}.`,
          )
        : empty(
            "queue",
            params.after ? "There are no more" : "No messages",
            held ? `Receivers hold ${count(held, "message")}, which cannot be shown.` : undefined,
          );

  return el(
    "section.card.browser",
    { "aria-label": "Messages", "aria-busy": found.busy },
    searchForm(params),
    !outgoing &&
      found.messages.length > 0 &&
      el("div.bulk", el("span", scope), bulkButtons({ on, path, filter, selected })),
    found.error ? refusal(found.error) : found.messages.length ? list() : nothing(),
    !found.error &&
      pager(found, stop, {
        filtered,
        depth,
        reversible: !filtered && !outgoing,
        moved: Boolean(params.after || params.before),
      }),
  );
}

/** @type {(message: Api.Summary, open: () => void) => Child} */
const summary = ({ label, id, preview, reason, deliveryCount, ciphertext, bodySize }, open) => [
  el(
    "div.line",
    el("button.opener", { onClick: open, class: label ? "" : "unnamed" }, visible(label || id)),
    deliveryCount > 1 && badge(`Delivery ${deliveryCount}`, "warn"),
  ),
  el(
    "div.aside.line",
    { class: reason ? "" : "preview" },
    el(
      "span",
      visible(reason ?? preview ?? (ciphertext ? "(encrypted)" : bodySize > 1024 ** 2 ? "(large)" : "(binary)")) ||
        "(empty)",
    ),
  ),
];

/** @type {(found: Found, stop: () => void, state: {filtered: boolean, depth?: number, reversible: boolean, moved: boolean}) => Child} */
function pager(found, stop, { filtered, depth, reversible, moved }) {
  /** @type {(label: string, possible: unknown, place: Params) => Child} */
  const turn = (label, possible, place) =>
    button(label, () => go(hrefWith({ after: null, before: null, ...place })), "small", { disabled: !possible });
  const progress = `Looked at ${number(found.examined)}${depth === undefined ? "" : ` of ${number(depth)}`}`;
  if (found.busy)
    return (
      filtered &&
      el(
        "footer",
        el("span.line", el("progress", { max: depth ?? 1, value: found.examined, "aria-label": "Search" }), progress),
        button("Stop", stop, "small"),
      )
    );
  return el(
    "footer",
    el(
      "span",
      { role: "status" },
      filtered
        ? `Found ${number(found.messages.length)}. ${progress}.`
        : `${number(found.messages.length)} shown, in the order of delivery`,
    ),
    el(
      "div.actions",
      button("Refresh", announceChange, "small"),
      turn("First", moved, {}),
      reversible && turn("Previous", found.previous, { before: found.previous }),
      turn(filtered ? "Search on" : "Next", found.next, { after: found.next }),
      reversible && turn("Last", found.next, { before: "end" }),
    ),
  );
}
