// Writes values for people.

const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const brief = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });

/** @param {number} value */
export const number = (value) => whole.format(value);

/** @param {number} value */
export const compact = (value) => brief.format(value);

/** @type {(value: number, noun: string) => string} */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number} bytes */
export function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const value = bytes / 1024 ** power;
  return `${value.toFixed(power > 0 && value < 10 ? 1 : 0)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** @param {number} ms */
export function duration(ms) {
  const seconds = Math.max(0, Math.round(ms / 1000));
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)} h` : `${number(Math.floor(seconds / 86_400))} days`;
}

/** @param {string} instant */
export const age = (instant) => duration(Date.now() - Date.parse(instant));

/** In the browser's time zone, and so that it sorts. @param {string} instant */
export const time = (instant) => new Date(instant).toLocaleString("sv-SE");

/** Spells out the characters that would hide text or reorder it. @param {string} text */
export const visible = (text) =>
  text.replace(
    /[^\P{Cc}\t\n\r]|[\u202a-\u202e\u2066-\u2069]/gu,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** One of the API's messages, as a sentence. @param {string} text */
export const sentence = (text) =>
  visible(text).replace(
    /^(a|an|the|there|that|this|it|its|no|too|another|cannot|something|after|give|write)\b/,
    (word) => word[0].toUpperCase() + word.slice(1),
  ) + (/[.?!]$/.test(text) ? "" : ".");

/** RECEIVE_TIMEOUT as "Receive timeout". @param {string} name */
export const words = (name) => name[0].toUpperCase() + name.slice(1).toLowerCase().replace(/[_-]/g, " ");
