// Light or dark: the system's choice, until the reader makes one. The colours are in theme.css.
import { button } from "./dom";
import { recall, remember } from "./storage";

/** Applies the theme to the page, by the class `dark` on its root, and returns the button that changes it. */
export function themeButton(): HTMLButtonElement {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (): boolean => (recall("theme") ?? (system.matches ? "dark" : "light")) === "dark";
  const toggle = button(
    "Dark",
    () => {
      remember("theme", isDark() ? "light" : "dark");
      apply();
    },
    { id: "theme", title: "Use dark colours" },
  );
  function apply(): void {
    document.documentElement.classList.toggle("dark", isDark());
    toggle.setAttribute("aria-pressed", String(isDark()));
  }
  system.addEventListener("change", apply);
  addEventListener("pageshow", apply);
  apply();
  return toggle;
}
