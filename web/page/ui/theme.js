// Light or dark: the system's choice, until the visitor makes another.

import { fill } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { button } from "./controls.js";

/** Applies the theme, and makes the button that changes it. */
export function themeButton() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systems = () => (system.matches ? "dark" : "light");
  const other = () => (document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  const apply = () => {
    document.documentElement.dataset.theme = load("theme", "") || systems();
    fill(toggle, other() === "dark" ? "Dark" : "Light");
    toggle.setAttribute("aria-label", `Change to the ${other()} theme`);
  };
  const change = () => {
    save("theme", other() === systems() ? "" : other());
    apply();
  };
  const toggle = button("", change, { class: "quiet theme" });
  system.addEventListener("change", apply);
  apply();
  return toggle;
}
