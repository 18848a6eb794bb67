// Sends a new message, or an edited copy of one.

import { change } from "../core/api.js";
import { fromHex, textOf, toBase64, toHex } from "../core/bytes.js";
import { fromHere, shortName } from "../core/paths.js";
import { ask } from "../ui/dialog.js";

/** @typedef {import("../ui/fields.js").Values} Values */

/** @type {(on: string, path: string, original?: {message: Api.Message, bytes: Uint8Array}) => void} */
export function compose(on, path, original) {
  const message = original?.message;
  const text = original ? textOf(original.bytes, false) : "";
  const headers = Object.entries(message?.headers ?? {})
    .map(lineOf)
    .join("\n");
  // If an answer is lost, pressing Send again cannot make a second message.
  const key = toHex(crypto.getRandomValues(new Uint8Array(16))).replaceAll(" ", "");

  /** What was not edited goes as it was, whatever a text box has made of it. @param {Values} values */
  function bodyOf(values) {
    if (original && values.untouched("body")) return original.bytes;
    if (text === null) return fromHex(values.exact("body"));
    const fromWindows = text.includes("\r\n") && !/(?<!\r)\n/.test(text);
    return new TextEncoder().encode(values.exact("body").replaceAll("\n", fromWindows ? "\r\n" : "\n"));
  }

  ask({
    title: original ? "Send an edited copy" : "Send a message",
    text:
      original &&
      "The copy gets a new id and your name, is recoverable, and has no time limits and no trace. The original stays where it is.",
    verb: "Send",
    large: true,
    fields: [
      { name: "queue", label: "To", value: shortName(path), required: true, half: true },
      { name: "label", label: "Label", value: message?.label, half: true, attributes: { maxLength: 249 } },
      {
        name: "body",
        label: text === null ? "Body, in hex" : "Body",
        kind: "lines",
        value: text ?? toHex(original?.bytes ?? new Uint8Array()),
        attributes: { rows: 9, autofocus: true },
      },
      { name: "contentType", label: "Content type", value: message?.contentType ?? "text/plain", half: true },
      {
        name: "priority",
        label: "Priority",
        kind: "number",
        value: message?.priority ?? 3,
        required: true,
        half: true,
        attributes: { min: 0, max: 7 },
      },
      { name: "correlationId", label: "Correlation id", value: message?.correlationId, half: true },
      { name: "responseQueue", label: "Response queue", value: message?.responseQueue, half: true },
      {
        name: "headers",
        label: "Headers",
        kind: "lines",
        value: headers,
        hint: "One name=value a line.",
        attributes: { rows: 2 },
      },
      { name: "sign", label: "Sign it", kind: "checkbox", value: message?.signed, half: true },
      { name: "encrypt", label: "Encrypt it", kind: "checkbox", value: message?.encrypted, half: true },
    ],
    async run(values) {
      /** @param {string | undefined} address */
      const qualified = (address) => (address ? fromHere(on, address) : undefined);
      /** @param {"label" | "correlationId" | "contentType"} name */
      const kept = (name) => (message && values.untouched(name) ? message[name] : values.exact(name));
      const draft = {
        bodyBase64: toBase64(bodyOf(values)),
        label: kept("label"),
        contentType: kept("contentType"),
        correlationId: kept("correlationId"),
        priority: values.number("priority"),
        responseQueue: qualified(values.text("responseQueue")),
        headers: values.untouched("headers") ? message?.headers : headersOf(values.exact("headers"), message?.headers),
        sign: values.flag("sign"),
        encrypt: values.flag("encrypt"),
        appSpecific: message?.appSpecific,
        bodyType: message?.bodyType,
        extensionBase64: message?.extensionBase64,
        administrationQueue: message?.acknowledge && qualified(message.administrationQueue),
        acknowledge: message?.acknowledge,
        journal: message?.journal,
        deadLetter: message?.deadLetter,
      };
      await change(
        "POST",
        "messages/batch",
        { queue: qualified(values.text("queue")) },
        { messages: [draft] },
        { "Idempotency-Key": key },
      );
      return `Sent to ${values.text("queue")}${on ? `, by way of this machine's outgoing queue for ${on}` : ""}.`;
    },
  });
}

/** @param {[string, string]} header */
const lineOf = (header) => header.join("=").replace(/[\r\n]/g, "↵");

/** A line that was not edited stands for its header exactly. @type {(text: string, original?: Record<string, string>) => object} */
function headersOf(text, original = {}) {
  const unedited = new Map(Object.entries(original).map((header) => [lineOf(header), header]));
  const lines = text.split("\n").filter((line) => line.trim());
  return Object.fromEntries(lines.map((line) => unedited.get(line) ?? headerOf(line.trim())));
}

/** @param {string} line */
function headerOf(line) {
  const equals = line.indexOf("=");
  if (equals < 1) throw new Error("write each header as name=value");
  return [line.slice(0, equals), line.slice(equals + 1)];
}
