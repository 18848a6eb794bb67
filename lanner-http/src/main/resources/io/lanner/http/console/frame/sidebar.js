// What stays beside every page: the tree, and who is signed in.

import { session, signOut } from "../core/api.js";
import { href } from "../core/place.js";
import { theme, toggleTheme } from "../core/theme.js";
import { el, h, useState } from "../core/view.js";
import { icon } from "../ui/icons.js";
import { iconButton } from "../ui/parts.js";
import { Tree } from "./tree.js";

/** @param {{here: import("../core/place.js").Place}} props */
export function Sidebar({ here }) {
  const [sought, setSought] = useState("");
  const dark = theme.use() === "dark";
  return el(
    "aside.sidebar",
    el("a.brand", { href: href("overview") }, el("img", { src: "console/icon.svg", alt: "" }), "Lanner"),
    el(
      "div.finder",
      icon("search"),
      el("input", {
        type: "search",
        placeholder: "Filter the tree",
        "aria-label": "Filter the tree",
        onInput: (event) => setSought(event.currentTarget.value.trim().toLowerCase()),
      }),
    ),
    h(Tree, { here, sought }),
    el(
      "footer",
      icon("user"),
      el("span", session.value?.user),
      iconButton(dark ? "sun" : "moon", dark ? "Use the light theme" : "Use the dark theme", toggleTheme),
      iconButton("signOut", "Sign out", signOut),
    ),
  );
}
