// Windows over the page: a form or a question, or something to read.

import { Problem } from "../core/api.js";
import { sentence, visible } from "../core/format.js";
import { el, h, Shared, useEffect, useId, useLayoutEffect, useRef, useState } from "../core/view.js";
import { fields, Values } from "./fields.js";
import { button, iconButton } from "./parts.js";
import { toast } from "./toasts.js";

/** @typedef {{title: string, kind: string, view: (close: () => void) => Child, key: number}} Opened */

/** @type {Shared<Opened[]>} */
const opened = new Shared(/** @type {Opened[]} */ ([]));
let lastKey = 0;

/** @type {(title: string, kind: "" | "large" | "drawer", view: Opened["view"]) => void} */
export const show = (title, kind, view) => opened.set([...opened.value, { title, kind, view, key: ++lastKey }]);

export const closeAll = () => opened.set([]);

export const Dialogs = () => opened.use().map((dialog) => h(Dialog, { dialog, key: dialog.key }));

/** @param {{dialog: Opened}} props */
function Dialog({ dialog }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  const close = () => element.current?.close();
  useLayoutEffect(() => element.current?.showModal(), []);
  return el(
    "dialog",
    {
      ref: element,
      class: dialog.kind,
      "aria-labelledby": id,
      onClose: () => opened.set(opened.value.filter((each) => each !== dialog)),
    },
    el("h2", { id }, visible(dialog.title)),
    dialog.view(close),
    iconButton("close", "Close", close), // Last, so that the first field or Cancel gets the focus.
  );
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [text]
 * @property {(report: (text: string) => void, signal: AbortSignal) => Promise<string>} [count] works out the text, and holds the answer back until then
 * @property {import("./fields.js").Field[]} [fields]
 * @property {string} verb the label of the button that goes ahead
 * @property {boolean} [danger]
 * @property {boolean} [large]
 * @property {(values: Values) => Promise<string | void>} run returns what is to be told. If it fails the form stays, with the cause
 */

/** @param {Question} question */
export const ask = (question) =>
  show(question.title, question.large ? "large" : "", (close) => h(Form, { question, close }));

/** @param {{question: Question, close: () => void}} props */
function Form({ question, close }) {
  const [text, setText] = useState(question.text ?? "");
  const [waiting, setWaiting] = useState(Boolean(question.count));
  const [problem, setProblem] = useState("");
  /** @param {unknown} failure */
  const fail = (failure) => setProblem(sentence(Problem.of(failure).message));
  useEffect(() => {
    const closing = new AbortController();
    question.count?.(setText, closing.signal).then((result) => {
      setText(result);
      setWaiting(false);
    }, fail);
    return () => closing.abort();
  }, []);

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function onSubmit(event) {
    event.preventDefault();
    setWaiting(true);
    setProblem("");
    try {
      const news = await question.run(new Values(event.currentTarget));
      close();
      if (news) toast(news);
    } catch (failure) {
      fail(failure);
      setWaiting(false);
    }
  }

  return el(
    "form",
    { onSubmit },
    el("p.question", { "aria-live": "polite" }, visible(text)),
    question.fields && fields(question.fields),
    problem && el("p.notice.bad", { role: "alert" }, problem),
    el(
      "footer",
      button("Cancel", close),
      el("button.button", { class: question.danger ? "destroy" : "primary", disabled: waiting }, question.verb),
    ),
  );
}

/** Shows what can be had only once. @type {(title: string, text: string, secret: string) => void} */
export const showSecret = (title, text, secret) =>
  show(title, "", (close) => [
    el("p.question", text),
    el("textarea.secret", {
      readOnly: true,
      rows: Math.min(8, 1 + secret.length / 50),
      "aria-label": title,
      value: secret,
      onFocus: (/** @type {{currentTarget: HTMLTextAreaElement}} */ event) => event.currentTarget.select(),
    }),
    el("footer", button("Done", close, "primary")),
  ]);
