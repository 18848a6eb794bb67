// What a queue's standard path says.

export const DEAD_LETTERS = "./deadletter$";
export const TRANSACTIONAL_DEAD_LETTERS = "./xactdeadletter$";

/** @param {string} path */
export const isDeadLetters = (path) => path === DEAD_LETTERS || path === TRANSACTIONAL_DEAD_LETTERS;

/** @param {string} path */
export const isJournal = (path) => path.endsWith("/journal$");

/** @param {string} path */
export const isPoison = (path) => path.toLowerCase().endsWith(";poison");

/** The queue that a subqueue or a journal belongs to; otherwise itself. @param {string} path */
export const homeOf = (path) => (path === "./journal$" ? path : path.replace(/;.*|\/journal\$$/s, ""));

/** Whether somebody has created it. @param {string} path */
export const isOrdinary = (path) => homeOf(path) === path && !isDeadLetters(path) && !isJournal(path);

/** The shortest address that the API takes for it. @param {string} path */
export function shortName(path) {
  const name = path.replace(/^\.\/private\$\//, "");
  return isBare(name) ? name : path;
}

/** Whether it can only mean a private queue of that name. @param {string} address */
const isBare = (address) => !/[/\\=]|^(label|list|formatname):/i.test(address);

/**
 * An address of that machine's, as the one that serves the console has to write it.
 * @type {(on: string, address: string) => string}
 */
export function fromHere(on, address) {
  const standard = isBare(address) ? `./private$/${address}` : address;
  return on ? standard.replace(/^\.(?=[/\\])/, () => on) : address;
}
