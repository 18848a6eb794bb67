// What is wrong on a machine, the worst first.

import { useFeed } from "../core/feed.js";
import { age, count, sentence, size, visible } from "../core/format.js";
import { isPoison, shortName } from "../core/paths.js";
import { href } from "../core/place.js";
import { el } from "../core/view.js";
import { icon } from "../ui/icons.js";
import { link } from "../ui/parts.js";
import { isStuck, troubleOf } from "./outgoing.js";

const MOST_OF_A_KIND = 3;
const LOW_DISK_BYTES = 1024 ** 3;
const NEARLY_FULL = 0.9;

/** A coordinator that is alive decides long before this. */
const IN_DOUBT_MS = 10_000;

/** @typedef {{tone: "bad" | "warn", title: string, detail: string, target?: string}} Finding */

/** @param {{on: string, status: Api.Status, measures: Api.Measures}} props */
export function Findings({ on, status, measures }) {
  const outgoing = useFeed("outgoing", { on });
  const machines = useFeed("machines", { on });
  const prepared = useFeed("prepared", { on });
  const triggers = useFeed("triggers", { on });
  const connectors = useFeed("connectors", { on });
  const directory = useFeed("directory", { on });
  const queues = useFeed("queues", { on });
  const checks = [outgoing, machines, prepared, triggers, connectors, directory, queues];
  const inDoubt = (prepared.data?.transactions ?? []).filter(
    (each) => each.state === "in-doubt" && Date.parse(measures.time) - Date.parse(each.prepared) > IN_DOUBT_MS,
  );

  /** @type {Finding[]} */
  const found = [];
  /** @type {<T>(things: T[] | undefined, tone: Finding["tone"], describe: (thing: T) => [string, string, string?], list?: string) => void} */
  const note = (things = [], tone, describe, list) => {
    const shown = things.length > MOST_OF_A_KIND + 1 ? things.slice(0, MOST_OF_A_KIND) : things;
    shown
      .map(describe)
      .forEach(([title, detail, target]) => found.push({ tone, title, detail, target: target ?? list }));
    if (shown !== things)
      found.push({ tone, title: `And ${things.length - shown.length} more like that`, detail: "", target: list });
  };
  /** @type {(holds: unknown, tone: Finding["tone"], title: string, detail: string, target?: string) => unknown} */
  const check = (holds, tone, title, detail, target) => holds && found.push({ tone, title, detail, target });

  check(
    status.diskFull,
    "bad",
    "The disk is full",
    "Sends are refused until there is room. Receiving and purging still work.",
  );
  check(
    !status.diskFull && status.freeBytes < LOW_DISK_BYTES,
    "warn",
    "The disk is nearly full",
    `${size(status.freeBytes)} is left.`,
  );
  note(
    status.replicas.filter((replica) => replica.state === "unreachable"),
    "bad",
    (replica) => [`The replica ${replica.address} cannot be reached`, sentence(replica.note)],
  );
  note(
    status.replicas.filter((replica) => replica.state === "copying"),
    "warn",
    (replica) => [`The replica ${replica.address} is being sent all the data`, sentence(replica.note)],
  );
  note(
    outgoing.data?.outgoing.filter(isStuck),
    "bad",
    (queue) => [
      queue.count
        ? `${count(queue.count, "message")} for ${queue.path} ${queue.state === "paused" ? "held back" : "cannot leave"}`
        : `${queue.path} has lost messages`,
      troubleOf(queue),
    ],
    href("outgoing", { on }),
  );
  check(
    outgoing.error && status.stuckQueues,
    "bad",
    `${count(status.stuckQueues, "outgoing queue")} stuck`,
    "A member of the group monitors can see why.",
  );
  check(
    status.deadLetters,
    "bad",
    count(status.deadLetters, "dead letter"),
    "They expired or were refused, and wait for you to resend or delete them.",
    href("dead-letters", { on }),
  );
  note(
    triggers.data?.triggers.filter((trigger) => trigger.problem),
    "bad",
    (trigger) => [`The trigger ${trigger.name} makes no headway`, sentence(trigger.problem ?? "")],
    href("triggers", { on }),
  );
  note(
    connectors.data?.connectors.filter((connector) => connector.problem),
    "bad",
    (connector) => [`The connector ${connector.name} makes no headway`, sentence(connector.problem ?? "")],
    href("connectors", { on }),
  );
  note(
    measures.queues.filter((queue) => isPoison(queue.path) && queue.count > 0),
    "warn",
    ({ path, count: set }) => [
      `${count(set, "poison message")} in ${shortName(path).replace(/;.*/, "")}`,
      "They were set aside after their receiver had failed again and again.",
      href("queue", { on, path }),
    ],
    href("queues", { on }),
  );
  check(
    inDoubt.length,
    "warn",
    `${count(inDoubt.length, "transaction")} in doubt`,
    inDoubt.length
      ? `One has waited ${age(inDoubt[0].prepared)} for its coordinator, and its messages stay locked.`
      : "",
    href("transactions", { on }),
  );
  note(
    queues.data?.queues.filter((queue) => queue.quota && queue.bytes >= NEARLY_FULL * queue.quota),
    "warn",
    ({ path, bytes, quota }) => [
      `${shortName(path)} is at or near its quota`,
      `It holds ${size(bytes)} of ${size(quota ?? 0)}.`,
      href("queue", { on, path }),
    ],
    href("queues", { on }),
  );
  note(
    machines.data?.machines.filter((machine) => machine.problem),
    "warn",
    (machine) => [
      machine.self ? "This machine has a problem" : `${machine.name} cannot be reached`,
      sentence(machine.problem ?? ""),
    ],
    href("enterprise"),
  );
  note(
    directory.data?.problems,
    "warn",
    (problem) => ["The directory has a problem", sentence(problem)],
    href("enterprise"),
  );

  const unchecked =
    checks.some((each) => each.error) && el("li.aside", "Some checks could not be made, or need rights that you lack.");
  const pending = checks.some((each) => !each.data && !each.error);
  return el(
    "section.card.findings",
    { "aria-label": "Health" },
    el(
      "ul",
      found.length
        ? found.map(row)
        : el(
            "li",
            { class: pending ? "plain" : "good" },
            icon(pending ? "job" : "check"),
            el("strong", pending ? "Checking…" : "Nothing is wrong"),
          ),
      unchecked,
    ),
  );
}

/** @param {Finding} finding */
const row = ({ tone, title, detail, target }) =>
  el(
    "li",
    { class: tone },
    icon("alert"),
    el("div", el("strong", target ? link(title, target) : visible(title)), detail && el("p", detail)),
  );
