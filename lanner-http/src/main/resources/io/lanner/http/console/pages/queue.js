// One queue, with its subqueues and its journal.

import { useFeed } from "../core/feed.js";
import { compact, duration, number, size, time, visible, words } from "../core/format.js";
import { useHistory } from "../core/history.js";
import { homeOf, isOrdinary, isPoison, shortName } from "../core/paths.js";
import { href } from "../core/place.js";
import { el, h } from "../core/view.js";
import { Browser } from "../messages/browser.js";
import { compose } from "../messages/compose.js";
import { Reasons } from "../messages/reasons.js";
import { charts } from "../ui/charts.js";
import { page } from "../ui/page.js";
import { button, card, facts, tabs, tile, whenLoaded } from "../ui/parts.js";
import { deleteQueue, editQueue } from "./queue-forms.js";
import { kindsOf } from "./queues.js";
import { Rights } from "./rights.js";

/** @param {import("../core/place.js").Place} place */
export function QueuePage({ on, params }) {
  const { path: typed = "", tab = "" } = params;
  const loaded = useFeed("queue", { on, queue: homeOf(typed) });
  // The address may spell it in another letter case, or by its short name.
  const home = loaded.data?.path ?? homeOf(typed);
  const path = home + typed.slice(homeOf(typed).length);
  const { data: measures, samples } = useHistory(on, path);
  const depth = measures?.queues.find((each) => each.path === path);
  const queue = loaded.data;
  const actions = queue &&
    isOrdinary(home) && [
      button("Edit", () => editQueue(on, queue)),
      button("Delete queue", () => deleteQueue(on, home), "danger"),
      button("Send a message", () => compose(on, home), "primary"),
    ];
  return page(
    {
      title: shortName(home),
      on,
      within: ["Queues", "queues"],
      actions,
      about: queue && [queue.label && el("span", visible(queue.label)), kindsOf(queue)],
    },
    whenLoaded(loaded, (queue) => [
      tabs("Parts of the queue", partsOf(on, queue, measures?.queues ?? [], path, tab)),
      tab === "activity"
        ? [figures(queue, depth), charts(samples), card("Properties", properties(queue))]
        : tab === "rights"
          ? h(Rights, { on, path: home })
          : [
              isPoison(path) && h(Reasons, { on, path }),
              h(Browser, { on, path, depth: depth?.count, held: depth?.locked, params }),
            ],
    ]),
  );
}

/** @type {(on: string, queue: Api.Queue, depths: Api.Depth[], path: string, tab: string) => Parameters<typeof tabs>[1]} */
function partsOf(on, queue, depths, path, tab) {
  const journal = `${queue.path}/journal$`;
  const subqueues = depths
    .filter((each) => each.path.startsWith(`${queue.path};`) && each.count > 0)
    .map((each) => each.path);
  const parts = new Set([queue.path, ...subqueues, ...(queue.journal || queue.journalCount ? [journal] : []), path]);
  /** @param {string} part */
  const nameOf = (part) =>
    part === queue.path
      ? "Messages"
      : part === journal
        ? "Journal"
        : visible(words(part.slice(queue.path.length + 1).replace(/\$$/, "") || "?"));
  return [
    ...[...parts].map((part) => {
      const waiting = depths.find((each) => each.path === part)?.count;
      const mark = waiting ? el("span.count", { class: isPoison(part) ? "warn" : "" }, compact(waiting)) : null;
      return { text: [nameOf(part), mark], href: href("queue", { on, path: part }), current: !tab && part === path };
    }),
    ...["activity", "rights"].map((name) => ({
      text: words(name),
      href: href("queue", { on, path: queue.path, tab: name }),
      current: tab === name,
    })),
  ];
}

/** @type {(queue: Api.Queue, depth?: Api.Depth) => Child} */
const figures = (queue, depth) =>
  el(
    "div.tiles",
    tile("Messages", number(queue.count), "with its subqueues"),
    tile("Being received", number(queue.locked), "not yet committed"),
    tile("Oldest message", depth?.count ? duration(depth.oldestAgeMs) : "None"),
    tile("Size", size(queue.bytes), queue.quota === null ? "no quota" : `of ${size(queue.quota)}`),
  );

/** @param {Api.Queue} queue */
const properties = (queue) =>
  facts([
    ["Path", queue.path],
    ["Format name", queue.formatName],
    ["Id", queue.id],
    ["Category", /[^0-]/.test(queue.category) && queue.category],
    ["Base priority", queue.basePriority],
    [
      "Journal",
      queue.journal
        ? `Up to ${duration(queue.journalAgeMs)}${queue.journalQuota === null ? "" : ` and ${size(queue.journalQuota)}`}`
        : "Off",
    ],
    ["Created", time(queue.createTime)],
    ["Changed", time(queue.lastModifyTime)],
  ]);
