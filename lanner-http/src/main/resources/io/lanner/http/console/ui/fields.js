// A form's labelled controls, and what has been put in them.

import { el, h, useId } from "../core/view.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "password" | "number" | "checkbox" | "select" | "lines"} [kind]
 * @property {string | number | boolean | null} [value]
 * @property {Record<string, string>} [choices] the labels by value; for text they are suggestions
 * @property {string} [hint]
 * @property {boolean} [required]
 * @property {boolean} [half] whether it shares its row
 * @property {Attributes} [attributes]
 */

/** @param {Field[]} all */
export const fields = (all) =>
  el(
    "div.fields",
    all.map((field) => h(Control, { field, key: field.name })),
  );

/** What is left to the browser is never written again, so typing survives a redraw. @param {{field: Field}} props */
function Control({ field: { name, label, kind = "text", value, choices, hint, required, half, attributes } }) {
  const id = useId();
  const common = {
    id,
    name,
    required,
    "aria-describedby": hint && `${id}-hint`,
    autocomplete: "off",
    spellcheck: false,
    ...attributes,
  };
  const options = Object.entries(choices ?? {}).map(([each, text]) =>
    el("option", { value: each, defaultSelected: each === value }, text),
  );
  const control =
    kind === "select"
      ? el("select", common, options)
      : kind === "lines"
        ? el("textarea", { rows: 3, defaultValue: value ?? "", ...common })
        : kind === "checkbox"
          ? el("input", { type: kind, defaultChecked: value === true, ...common })
          : [
              el("input", { type: kind, defaultValue: value ?? "", list: choices && `${id}-list`, ...common }),
              choices && el("datalist", { id: `${id}-list` }, options),
            ];
  return el(
    "div.field",
    { class: `${kind} ${half ? "half" : ""}` },
    el("label", { for: id }, label),
    control,
    hint && el("small", { id: `${id}-hint` }, hint),
  );
}

export class Values {
  #form;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
  }

  /** @param {string} name */
  #control(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  /** @param {string} name */
  exact(name) {
    return this.#control(name).value;
  }

  /** @param {string} name */
  text(name) {
    return this.exact(name).trim();
  }

  /** Without the blank ones. @param {string} name */
  lines(name) {
    return this.exact(name)
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  }

  /** Null if it is empty. @param {string} name */
  number(name) {
    return this.text(name) === "" ? null : Number(this.text(name));
  }

  /** @param {string} name */
  flag(name) {
    return this.#control(name).checked;
  }

  /** Whether the person has left a text or a number as it was, but for the line ends that a browser rewrites. @param {string} name */
  untouched(name) {
    const control = this.#control(name);
    return (
      control.value ===
      control.defaultValue.replace(
        control.tagName === "INPUT" ? /[\r\n]/g : /\r\n?/g,
        control.tagName === "INPUT" ? "" : "\n",
      )
    );
  }
}

/** Names as suggestions or choices. @param {string[]} names */
export const choicesOf = (names) => Object.fromEntries(names.map((name) => [name, name]));
