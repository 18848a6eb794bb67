// Shows a body as text, JSON, XML, a .NET object or hex. Nothing in it is ever parsed into the page.

import { textOf, toHex } from "../core/bytes.js";
import { size, visible } from "../core/format.js";
import { el, useMemo, useState } from "../core/view.js";

const MOST_CHARS = 256 * 1024;
const MOST_HEX_BYTES = 32 * 1024;
const DEEPEST_INDENT = 32;

/** @param {number} depth */
const newLine = (depth) => `\n${"  ".repeat(Math.max(0, Math.min(depth, DEEPEST_INDENT)))}`;

/** By its tokens, since parsing and writing it again would round large numbers. Null if it is no JSON. @param {string} text */
function indentJson(text) {
  try {
    if (typeof JSON.parse(text) !== "object") return null;
  } catch {
    return null;
  }
  let depth = 0;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g, (token) => {
    if (token === "{" || token === "[") return token + newLine(++depth);
    if (token === "}" || token === "]") return newLine(--depth) + token;
    return token === "," ? token + newLine(depth) : token === ":" ? ": " : token.trim();
  });
}

/** Only the space between two tags is changed. Null if it does not begin with one. @param {string} text */
function indentXml(text) {
  if (!/^\s*<[\p{L}_?!]/u.test(text)) return null;
  let [depth, last] = [0, ""];
  return text
    .slice(0, MOST_CHARS + 1)
    .replace(/<[^<>]*>|[^<]+|</g, (token) => {
      if (token.trim() === "") return last === "open" ? token : "";
      const kind = !/^<.*>$/s.test(token)
        ? "text"
        : token[1] === "/"
          ? "close"
          : /^<[?!]|\/>$/.test(token)
            ? "whole"
            : "open";
      depth -= kind === "close" ? 1 : 0;
      const joined = kind === "text" || last === "text" || last === "" || (kind === "close" && last === "open");
      const written = joined ? token : newLine(depth) + token;
      depth += kind === "open" ? 1 : 0;
      last = kind;
      return written;
    })
    .replace(/\n\s*\n/g, "\n");
}

/** @param {Uint8Array} bytes */
function hexDump(bytes) {
  const lines = [];
  for (let at = 0; at < Math.min(bytes.length, MOST_HEX_BYTES); at += 16) {
    const row = bytes.subarray(at, at + 16);
    const letters = Array.from(row, (byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "."));
    lines.push(`${at.toString(16).padStart(6, "0")}  ${toHex(row).padEnd(47)}  ${letters.join("")}`);
  }
  return lines.join("\n");
}

/** Those that fit it, the most telling first. @type {(message: Api.View, bytes: Uint8Array) => [string, string][]} */
function viewsOf({ readable, bodySize, ciphertext }, bytes) {
  const text = ciphertext ? null : (textOf(bytes, bytes.length < bodySize)?.replace(/^\ufeff/, "") ?? null);
  const xml = indentXml(text ?? readable ?? "");
  /** @type {[string, string | null][]} */
  const all = [
    ["JSON", text && indentJson(text)],
    ["XML", xml],
    [".NET", xml === null ? readable : null],
    ["Text", text],
    ["Hex", hexDump(bytes)],
  ];
  return all.flatMap(([name, content]) => (content ? [/** @type {[string, string]} */ ([name, content])] : []));
}

/** @param {{message: Api.View, bytes: Uint8Array}} props */
export function Body({ message, bytes }) {
  const views = useMemo(() => viewsOf(message, bytes), [bytes]);
  const [chosen, choose] = useState(0);
  if (views.length === 0) return [el("h3", "Body"), el("p.aside", "It is empty.")];
  const [name, content] = views[chosen];
  const cut =
    bytes.length < message.bodySize || content.length > MOST_CHARS || (name === "Hex" && bytes.length > MOST_HEX_BYTES);
  return [
    el(
      "div.spread",
      el("h3", "Body"),
      el(
        "div.switch",
        { role: "group", "aria-label": "Show the body as" },
        views.map(([each], index) =>
          el("button", { "aria-pressed": index === chosen, onClick: () => choose(index) }, each),
        ),
      ),
    ),
    el(
      "pre.body",
      { class: name === "Hex" ? "hex" : "", tabIndex: 0, "aria-label": "Body" },
      visible(content.slice(0, MOST_CHARS)),
    ),
    cut && el("p.aside", `This is only the start of ${size(message.bodySize)}. A download has all of it.`),
    message.ciphertext && el("p.aside", "It is encrypted for its destination, and only that machine can read it."),
  ];
}
