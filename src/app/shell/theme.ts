import { create } from "zustand";
import { useSettings } from "../document/settings.ts";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function resolveTheme(): "light" | "dark" {
  const { theme } = useSettings.getState();
  if (theme !== "system") return theme;
  return systemIsDark.matches ? "dark" : "light";
}

/** The active theme, for what is painted on a canvas and so cannot follow the style sheet. */
export const useTheme = create(resolveTheme);

export function syncTheme(): void {
  const applyTheme = () => {
    document.documentElement.dataset.theme = resolveTheme();
    document.documentElement.style.setProperty("--preferred-panel-width", `${useSettings.getState().panelWidth}px`);
    useTheme.setState(resolveTheme(), true);
  };
  applyTheme();
  systemIsDark.addEventListener("change", applyTheme);
  useSettings.subscribe(applyTheme);
}
