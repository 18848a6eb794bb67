// One message: its body and all of its properties.

import { get, Problem, request } from "../core/api.js";
import { fromBase64, textOf, toHex } from "../core/bytes.js";
import { duration, sentence, size, time, visible, words } from "../core/format.js";
import { fromHere, isDeadLetters, isPoison } from "../core/paths.js";
import { el, h, useEffect, useMemo, useState } from "../core/view.js";
import { show } from "../ui/dialog.js";
import { button, facts, whenLoaded } from "../ui/parts.js";
import { Body } from "./body.js";
import { destroy, resend } from "./bulk.js";
import { compose } from "./compose.js";

/** @typedef {{on: string, path: string, outgoing: boolean}} Source */

/** @type {(source: Source, message: Api.Message) => void} */
export const viewMessage = (source, { label, id, lookupId }) =>
  show(label || id, "drawer", (close) => h(Viewer, { source, lookupId, close }));

/** @param {{source: Source, lookupId: string, close: () => void}} props */
function Viewer({ source, lookupId, close }) {
  const { on, path, outgoing } = source;
  const [loaded, setLoaded] = useState(/** @type {import("../core/feed.js").Loaded<Api.View>} */ ({}));
  const [problem, setProblem] = useState("");
  useEffect(
    () =>
      void get("message/view", { on, queue: path, lookupId, outgoing }).then(
        (data) => setLoaded({ data }),
        (failure) => setLoaded({ error: Problem.of(failure) }),
      ),
    [],
  );
  const bytes = useMemo(() => fromBase64(loaded.data?.bodyBase64 ?? ""), [loaded]);
  return whenLoaded(loaded, (message) => {
    const whole = bytes.length === message.bodySize;
    /** @param {typeof destroy} action */
    const leaveFor = (action) => () => {
      close();
      action({ on, path, filter: {}, selected: [message] });
    };
    return [
      el(
        "div.actions",
        (whole || !outgoing) &&
          button("Download", () =>
            download(source, message, bytes).catch((failure) => setProblem(sentence(Problem.of(failure).message))),
          ),
        whole &&
          !message.ciphertext &&
          button("Edit a copy", () => compose(on, outgoing ? path : message.destination, { message, bytes })),
        (isDeadLetters(path) || isPoison(path)) && button("Resend", leaveFor(resend)),
        !outgoing && button("Delete", leaveFor(destroy), "danger"),
      ),
      problem && el("p.notice.bad", { role: "alert" }, problem),
      message.reason && el("p.notice.warn", visible(message.reason)),
      h(Body, { message, bytes }),
      el("h3", "Properties"),
      properties(message),
      Object.keys(message.headers).length > 0 && [
        el("h3", "Headers"),
        facts(Object.entries(message.headers).map(([name, value]) => [name, value || "(empty)"])),
      ],
    ];
  });
}

/** @param {Api.View} message */
const properties = (message) =>
  facts([
    ["Id", message.id],
    ["Label", message.label],
    ["Class", message.acknowledgment && words(message.acknowledgment)],
    ["Destination", message.destination],
    ["Sender", `${message.sender} on ${message.sourceMachine}`],
    ["Sent", time(message.sentTime)],
    ["Arrived", time(message.arrivedTime)],
    ["Priority", message.priority],
    [
      "Delivery",
      [
        message.express ? "Express" : "Recoverable",
        message.signed && "signed",
        message.encrypted && "encrypted",
        message.journal && "journalled",
      ]
        .filter(Boolean)
        .join(", "),
    ],
    ["Earlier deliveries", message.deliveryCount > 1 && message.deliveryCount - 1],
    ["Moves", message.moveCount > 0 && message.moveCount],
    ["Body", [size(message.bodySize), message.contentType].filter(Boolean).join(", ")],
    ["Body type", message.bodyType !== 0 && message.bodyType],
    ["App-specific", message.appSpecific !== 0 && message.appSpecific],
    ["Correlation id", message.correlationId],
    ["Response queue", message.responseQueue],
    ["Administration queue", message.administrationQueue],
    ["Acknowledgments", message.acknowledge?.replaceAll(",", ", ")],
    ["Transaction", message.transactionId],
    ["Time to reach the queue", message.timeToReachQueueMs !== undefined && duration(message.timeToReachQueueMs)],
    ["Time to be received", message.timeToBeReceivedMs !== undefined && duration(message.timeToBeReceivedMs)],
    ["Extension", toHex(fromBase64(message.extensionBase64))],
    ["Lookup id", message.lookupId],
  ]);

/** The name never has an ending that would get the file run, shown as a page or opened as a spreadsheet. @type {(source: Source, message: Api.View, head: Uint8Array<ArrayBuffer>) => Promise<void>} */
async function download({ on, path }, message, head) {
  const whole = head.length === message.bodySize;
  const body = whole
    ? head
    : await (await request("GET", "message", { queue: fromHere(on, path), lookupId: message.lookupId })).blob();
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([body], { type: "application/octet-stream" }));
  anchor.download = `${message.id.replace("\\", "_")}.${textOf(head, !whole) === null ? "bin" : "txt"}`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
