// Bulk work that runs in the server.

import { announceChange, change } from "../core/api.js";
import { useFeed } from "../core/feed.js";
import { count, number, sentence, time, visible, words } from "../core/format.js";
import { shortName } from "../core/paths.js";
import { el, h, useEffect } from "../core/view.js";
import { page } from "../ui/page.js";
import { aside, badge, empty, rowButton, whenLoaded } from "../ui/parts.js";
import { actionsColumn, table } from "../ui/table.js";
import { announce, toast } from "../ui/toasts.js";

const PAST = { move: "Moved", copy: "Copied", delete: "Deleted", resend: "Resent" };

/** The ids of those that were last seen running. @type {Set<string>} */
const followed = new Set();

/** @param {Api.Job} job */
const titleOf = ({ action, queue, to, machine }) =>
  `${words(action)} from ${shortName(queue)}${to ? ` to ${shortName(to)}` : ""}${machine ? ` on ${machine}` : ""}`;

/** What it has left undone, and why. @param {Api.Job} job */
const remarksOn = ({ unknown, refused, problem }) =>
  [
    unknown > 0 && `Left ${number(unknown)} that may have been delivered.`,
    ...Object.entries(refused).map(([destination, why]) => `Those for ${destination} stay: ${sentence(why)}`),
    problem && sentence(problem),
  ]
    .filter(Boolean)
    .join(" ");

/** Tells how it has ended, now or when it does. @param {Api.Job} job */
export function follow(job) {
  if (job.state === "running") return void followed.add(job.id);
  const remarks = remarksOn(job);
  toast(
    `${job.state === "cancelled" ? "Cancelled. " : ""}${PAST[job.action]} ${count(job.done, "message")}. ${remarks}`,
    remarks !== "",
  );
}

/** @param {Api.Job} job */
const progressOf = (job) =>
  el("progress", { max: Math.max(1, job.total), value: job.examined, "aria-label": titleOf(job) });

/** @param {Api.Job} job */
const cancelButton = (job) =>
  rowButton("Cancel", titleOf(job), () =>
    announce(change("DELETE", "job", { job: job.id }), "It stops after the commit that is under way."),
  );

export function RunningJobs() {
  const running = useFeed("jobs", {}, 10_000).data?.jobs.some((job) => job.state === "running");
  return (running || followed.size > 0) && h(Tray, {});
}

function Tray() {
  const { data } = useFeed("jobs", {}, 500);
  useEffect(() => {
    const ended = data?.jobs.filter((job) => job.state !== "running" && followed.delete(job.id)) ?? [];
    followed.forEach((id) => data?.jobs.some((job) => job.id === id) === false && followed.delete(id));
    [...ended, ...(data?.jobs.filter((job) => job.state === "running") ?? [])].forEach(follow);
    if (ended.length > 0) announceChange();
  }, [data]);
  return data?.jobs
    .filter((job) => job.state === "running")
    .map((job) =>
      el(
        "div.toast.job",
        { key: job.id },
        el(
          "div",
          el("p", visible(titleOf(job))),
          progressOf(job),
          aside(`${PAST[job.action]} ${number(job.done)} so far`),
        ),
        cancelButton(job),
      ),
    );
}

export const JobsPage = () =>
  page(
    {
      title: "Jobs",
      about:
        "They go on if you close this page. One that is cancelled or cut short keeps what it has done, and loses nothing.",
    },
    el(
      "section.card",
      whenLoaded(useFeed("jobs", {}, 1000), ({ jobs }) =>
        jobs.length === 0
          ? empty(
              "job",
              "No jobs since the server started",
              "Moving, copying, deleting or resending messages starts one.",
            )
          : table("Jobs", jobs, (job) => job.id, [
              { title: "Job", kind: "main", cell: (job) => [el("div", visible(titleOf(job))), aside(remarksOn(job))] },
              {
                title: "State",
                cell: (job) =>
                  job.state === "running"
                    ? progressOf(job)
                    : badge(words(job.state), job.state === "done" ? "good" : job.state === "failed" ? "bad" : "plain"),
              },
              { title: "Messages", kind: "number", cell: (job) => job.done },
              { title: "By", kind: "tight wide", cell: (job) => job.user },
              { title: "Started", kind: "tight wide", cell: (job) => time(job.started) },
              actionsColumn((job) => job.state === "running" && cancelButton(job)),
            ]),
      ),
    ),
  );
