// One machine at a glance: is anything wrong, and how much is going through.

import { useFeed } from "../core/feed.js";
import { age, count, duration, number, size } from "../core/format.js";
import { useHistory } from "../core/history.js";
import { isDeadLetters, isJournal, shortName } from "../core/paths.js";
import { href } from "../core/place.js";
import { el, h } from "../core/view.js";
import { charts } from "../ui/charts.js";
import { page } from "../ui/page.js";
import { card, empty, link, tile, whenLoaded } from "../ui/parts.js";
import { table } from "../ui/table.js";
import { Findings } from "./findings.js";

const DEEPEST = 6;

/** @type {[keyof Api.Measures["disk"], string, string][]} */
const PURPOSES = [
  ["queues", "Queues", "one"],
  ["outgoing", "Outgoing", "two"],
  ["deadLetters", "Dead letters", "three"],
  ["journals", "Journals", "four"],
  ["indexes", "Indexes", "five"],
  ["unreclaimed", "Headers and space to reclaim", "six"],
  ["reserve", "Reserve for a full disk", "seven"],
];

/** @param {import("../core/place.js").Place} place */
export function OverviewPage({ on }) {
  const status = useFeed("status", { on });
  const measures = useHistory(on);
  const about =
    status.data && `Running for ${age(status.data.startTime)} · ${count(status.data.connections, "connection")}`;
  return page(
    { title: status.data?.name ?? (on || "Overview"), on, about },
    whenLoaded(
      {
        data: status.data && measures.data && { status: status.data, measures: measures.data },
        error: status.error ?? measures.error,
      },
      (data) => {
        const live = data.measures.queues.filter(
          (queue) => queue.count > 0 && !isJournal(queue.path) && !isDeadLetters(queue.path),
        );
        return [
          h(Findings, { on, ...data }),
          tiles(on, data.status, data.measures, live),
          data.status.replicas.length > 0 && card("Replicas", replicas(data.status.replicas)),
          charts(measures.samples),
          el(
            "div.pair",
            card("Deepest queues", deepest(on, live)),
            card("Disk by purpose", disk(data.measures), el("span.aside", `${size(data.status.freeBytes)} free`)),
          ),
        ];
      },
    ),
  );
}

/** @type {(on: string, queue: Api.Depth) => Child} */
const linkTo = (on, { path, outgoing }) => link(shortName(path), href(outgoing ? "waiting" : "queue", { on, path }));

/** @type {(on: string, status: Api.Status, measures: Api.Measures, live: Api.Depth[]) => Child} */
function tiles(on, status, measures, live) {
  const [oldest] = live
    .filter((queue) => !queue.path.endsWith(";scheduled$"))
    .toSorted((one, other) => other.oldestAgeMs - one.oldestAgeMs);
  return el(
    "div.tiles",
    tile(
      "Waiting here",
      number(Math.max(0, measures.waiting - status.outgoing)),
      link(`in ${count(status.queues, "queue")}`, href("queues", { on })),
    ),
    tile("Oldest message", oldest ? duration(oldest.oldestAgeMs) : "None", oldest && linkTo(on, oldest)),
    tile(
      "Outgoing",
      number(status.outgoing),
      link(
        status.stuckQueues ? count(status.stuckQueues, "stuck queue") : "nothing is stuck",
        href("outgoing", { on }),
      ),
    ),
    tile(
      "Dead letters",
      number(status.deadLetters),
      status.deadLetters ? link("see why", href("dead-letters", { on })) : undefined,
    ),
  );
}

/** @type {(on: string, live: Api.Depth[]) => Child} */
function deepest(on, live) {
  if (live.length === 0) return empty("check", "Nothing is waiting");
  return table(
    "Deepest queues",
    live.toSorted((one, other) => other.count - one.count).slice(0, DEEPEST),
    (queue) => queue.path,
    [
      { title: "Queue", kind: "main", cell: (queue) => linkTo(on, queue) },
      { title: "Messages", kind: "number", cell: (queue) => queue.count },
      { title: "Oldest", kind: "number", cell: (queue) => duration(queue.oldestAgeMs) },
    ],
  );
}

/** @param {Api.Replica[]} all */
const replicas = (all) =>
  table("Replicas", all, (replica) => replica.address, [
    { title: "Replica", kind: "main", cell: (replica) => replica.address },
    { title: "State", cell: (replica) => replica.state },
    { title: "Clients at", cell: (replica) => replica.clientAddress },
    { title: "Commits behind", kind: "number", cell: (replica) => replica.lag },
  ]);

/** @param {Api.Measures} measures */
const disk = ({ disk }) =>
  el(
    "div.disk",
    el(
      "div.stack",
      { "aria-hidden": true },
      PURPOSES.map(([key, , colour]) => disk[key] > 0 && el("i", { class: colour, style: { flexGrow: disk[key] } })),
    ),
    PURPOSES.map(([key, label, colour]) =>
      el("div.key", el("i", { class: colour }), label, el("strong", size(disk[key]))),
    ),
  );
