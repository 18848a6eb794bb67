// Signs a person in: by a one-time link, a password, a token or a certificate.

import { Problem, session, signIn } from "../core/api.js";
import { toBase64 } from "../core/bytes.js";
import { sentence } from "../core/format.js";
import { el, Shared, useEffect } from "../core/view.js";
import { fields, Values } from "../ui/fields.js";
import { button } from "../ui/parts.js";
import { toast } from "../ui/toasts.js";

const problem = new Shared("");

/** @param {string} authorization */
async function attempt(authorization) {
  problem.set("");
  await signIn(authorization).catch((failure) => problem.set(sentence(Problem.of(failure).message)));
}

/** The secret leaves the address at once, so that it is in no bookmark. */
export async function takeLink() {
  const [, secret] = /^#link=(\w+)$/.exec(location.hash) ?? [];
  if (secret) {
    history.replaceState(null, "", location.pathname);
    const before = session.value;
    await attempt(`Bearer ${secret}`);
    if (before && session.value === before) toast(problem.value, true);
  }
}

export function SignIn() {
  useEffect(() => {
    document.title = "Sign in · Lanner";
    document.querySelector("input")?.focus();
  }, []);
  /** @type {Attributes["onSubmit"]} */
  const onSubmit = (event) => {
    event.preventDefault();
    const values = new Values(event.currentTarget);
    attempt(
      `Basic ${toBase64(new TextEncoder().encode(`${values.text("user").replace(/^(ldap|enterprise):/i, "")}:${values.exact("password")}`))}`,
    );
  };
  return el(
    "main.sign-in",
    el(
      "form.card",
      { onSubmit },
      el("div.brand", el("img", { src: "console/icon.svg", alt: "" }), "Lanner"),
      el("h1", "Sign in"),
      fields([
        {
          name: "user",
          label: "User",
          required: true,
          attributes: { autocomplete: "username", autocapitalize: "none" },
        },
        {
          name: "password",
          label: "Password or token",
          kind: "password",
          required: true,
          attributes: { autocomplete: "current-password" },
        },
      ]),
      problem.use() && el("p.notice.bad", { role: "alert" }, problem.value),
      el("button.button.primary", "Sign in"),
      location.protocol === "https:" && button("Use my certificate", () => attempt("")),
      el(
        "p.aside",
        "On the server itself, ",
        el("code", "lanner console"),
        " gives you a link that needs no password.",
      ),
    ),
  );
}
