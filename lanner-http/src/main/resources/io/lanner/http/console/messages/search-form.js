// What is being looked for. It is kept in the address.

import { go, hrefWith } from "../core/place.js";
import { el } from "../core/view.js";
import { Values } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/parts.js";

/** Where the text can be sought: the label of the choice, the API's filter, and the property that it names. @type {Record<string, [string, string, string?]>} */
const PLACES = {
  "": ["Anywhere", "contains"],
  label: ["Label", "labelContains"],
  body: ["Body", "bodyContains"],
  id: ["Id", "id"],
  correlation: ["Correlation id", "correlationId"],
  header: ["Header, as name=value", "header"],
  sender: ["Sender", "property", "sender"],
  source: ["Source machine", "property", "sourceMachine"],
  type: ["Content type", "property", "contentType"],
  priority: ["Priority", "property", "priority"],
  app: ["App-specific", "property", "appSpecific"],
  transaction: ["Transaction id", "property", "transactionId"],
  reason: ["Reason", "property", "reason"],
};

const AGES = {
  "": "Any age",
  "1m": "Over a minute old",
  "1h": "Over an hour old",
  "1d": "Over a day old",
  "7d": "Over a week old",
};

/** @typedef {import("../core/place.js").Place["params"]} Asked */

/** The API's parameters for it; none if nothing is sought. @type {(asked: Asked) => Params} */
export function filterOf({ q, in: where = "", older, failure, destination }) {
  const [, name, property] = Object.hasOwn(PLACES, where) ? PLACES[where] : PLACES[""];
  const filter = { [name]: q && property ? `${property}=${q}` : q, olderThan: older, reason: failure, destination };
  return Object.fromEntries(Object.entries(filter).filter(([, value]) => value));
}

const FROM_THE_START = { after: null, before: null };

/** @param {Asked} asked */
export function searchForm(asked) {
  /** @type {Attributes["onSubmit"]} */
  const onSubmit = (event) => {
    event.preventDefault();
    const values = new Values(event.currentTarget);
    go(
      hrefWith({
        ...FROM_THE_START,
        q: values.untouched("q") ? asked.q : values.text("q"),
        in: values.text("in"),
        older: values.text("older"),
      }),
    );
  };
  const clear = () =>
    go(hrefWith({ ...FROM_THE_START, q: null, in: null, older: null, failure: null, destination: null }));
  /** @type {(name: string, label: string, choices: [string, string][]) => Child} */
  const choice = (name, label, choices) =>
    el(
      "select",
      { name, "aria-label": label },
      choices.map(([value, text]) => el("option", { value, defaultSelected: value === (asked[name] ?? "") }, text)),
    );
  return el(
    "form.search",
    { onSubmit, role: "search", key: [asked.q, asked.in, asked.older].join("\n") },
    el(
      "div.finder",
      icon("search"),
      el("input", {
        type: "search",
        name: "q",
        defaultValue: asked.q ?? "",
        placeholder: "Search messages",
        "aria-label": "Search messages",
        autocomplete: "off",
      }),
    ),
    choice(
      "in",
      "Where to search",
      Object.entries(PLACES).map(([value, [label]]) => [value, label]),
    ),
    choice("older", "Age", Object.entries(AGES)),
    el("button.button", "Search"),
    Object.keys(filterOf(asked)).length > 0 && button("Clear", clear, "quiet"),
  );
}
