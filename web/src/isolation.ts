// Threads need a page that is cross-origin isolated. Where the host sets no headers for that,
// coi-serviceworker adds them, from the next load on.
import { Stored } from "./storage.ts";

// The page starts on one thread, rather than wait longer for the service worker.
const patienceMs = 2000;

const hasReloaded = new Stored("reloaded/1", false, "sessionStorage");

// Resolves to whether the page is about to be loaded again.
export async function reloadsForThreads(): Promise<boolean> {
  if (crossOriginIsolated) hasReloaded.set(false);
  if (crossOriginIsolated || hasReloaded.get() || !("serviceWorker" in navigator)) return false;
  const { serviceWorker } = navigator;
  const isActive = await Promise.race([
    serviceWorker.register("coi-serviceworker.js").then(() => serviceWorker.ready),
    new Promise((resolve) => setTimeout(resolve, patienceMs)),
  ]).then(Boolean, () => false);
  if (!isActive || !hasReloaded.set(true)) return false;
  location.reload();
  return true;
}
