// A table of things, one to a row.

import { number, visible } from "../core/format.js";
import { el, h, useState } from "../core/view.js";
import { button } from "./parts.js";

const ROWS_AT_ONCE = 200;

/**
 * @template T
 * @typedef {object} Column
 * @property {Child} title
 * @property {(row: T) => Child} cell
 * @property {string} [kind] any of number, main, tight and actions; and wide, which a narrow screen leaves out
 */

/** @type {<T>(label: string, rows: T[], key: (row: T) => string, columns: Column<T>[]) => Child} */
export const table = (label, rows, key, columns) =>
  h(/** @type {typeof Table<(typeof rows)[number]>} */ (Table), { label, rows, keyOf: key, columns });

/** @type {<T>(cell: (row: T) => Child) => Column<T>} */
export const actionsColumn = (cell) => ({
  title: el("span.unseen", "Actions"),
  kind: "actions",
  cell: (row) => el("div", cell(row)),
});

/**
 * @template T
 * @param {{label: string, rows: T[], keyOf: (row: T) => string, columns: Column<T>[]}} props
 */
function Table({ label, rows, keyOf, columns }) {
  const [most, setMost] = useState(ROWS_AT_ONCE);
  /** @type {(row: T, column: Column<T>) => Child} */
  const cellOf = (row, { cell, kind }) => {
    const value = cell(row);
    return el(
      "td",
      { class: kind },
      typeof value === "string" ? visible(value) : typeof value === "number" ? number(value) : value,
    );
  };
  return el(
    "div.table",
    el(
      "table",
      { "aria-label": label },
      el(
        "thead",
        el(
          "tr",
          columns.map(({ title, kind }) => el("th", { scope: "col", class: kind }, title)),
        ),
      ),
      el(
        "tbody",
        rows.slice(0, most).map((row) =>
          el(
            "tr",
            { key: keyOf(row) },
            columns.map((column) => cellOf(row, column)),
          ),
        ),
      ),
    ),
    rows.length > most &&
      el(
        "footer",
        `${number(most)} of ${number(rows.length)}`,
        button("Show more", () => setMost(most + ROWS_AT_ONCE), "small"),
      ),
  );
}
