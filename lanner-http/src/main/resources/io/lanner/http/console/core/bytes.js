// Bytes as Base64 and as hex.

/** @param {string} base64 */
export const fromBase64 = (base64) => Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");

/** @param {string} text */
export function fromHex(text) {
  const digits = text.replace(/\s/g, "");
  if (/[^0-9a-f]/i.test(digits) || digits.length % 2) throw new Error("write the body as pairs of hex digits");
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

/**
 * Null unless it is UTF-8 with no control bytes. A byte order mark is kept.
 * @param {Uint8Array} bytes
 * @param {boolean} cut whether it may end inside a character
 */
export function textOf(bytes, cut) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes, { stream: cut });
    return /[\0-\x08]/.test(text) ? null : text;
  } catch {
    return null;
  }
}
