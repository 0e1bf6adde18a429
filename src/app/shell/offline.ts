import { showNotice } from "../document/notices.ts";

/**
 * Keeps a copy of the whole editor for use offline. A new version waits until no tab is left that runs the old one,
 * which may still need its own files, so nothing is ever reloaded under the user.
 */
export async function registerServiceWorker(): Promise<void> {
  const registration = await navigator.serviceWorker.register("sw.js");
  const announce = () => {
    if (!registration.waiting || !navigator.serviceWorker.controller) return;
    showNotice({
      tone: "info",
      text: "A new version is ready. It will be used once you have closed every Bayesboard tab.",
    });
  };
  announce();
  registration.addEventListener("updatefound", () =>
    registration.installing?.addEventListener("statechange", announce),
  );
}
