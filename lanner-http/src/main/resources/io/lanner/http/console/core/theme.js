// Light or dark: as the system is, until the person chooses.

import { Shared } from "./view.js";

const KEY = "lanner.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export const theme = new Shared("");

function apply() {
  const name = localStorage.getItem(KEY) ?? (systemIsDark.matches ? "dark" : "light");
  document.documentElement.dataset.theme = name;
  theme.set(name);
}

export function toggleTheme() {
  localStorage.setItem(KEY, theme.value === "dark" ? "light" : "dark");
  apply();
}

systemIsDark.addEventListener("change", apply);
apply();
