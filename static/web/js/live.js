// Refreshes the element marked data-live="SECONDS" for as long as the server keeps that mark on it.

const IDLE_AFTER_MS = 3 * 60_000;
const IDLE_SECONDS = 15;
const HIDDEN_SECONDS = 60;

let lastUse = Date.now();
let lastRefresh = Date.now();
let isRefreshing = false;

function pauseSeconds(region) {
  if (document.hidden) return HIDDEN_SECONDS;
  return Date.now() - lastUse > IDLE_AFTER_MS ? IDLE_SECONDS : Number(region.dataset.live);
}

async function refreshIfDue() {
  const region = document.querySelector("[data-live]");
  if (!region || isRefreshing || Date.now() - lastRefresh < pauseSeconds(region) * 1000) return;
  // A refresh would undo the typing or the choosing.
  if (region.querySelector("dialog[open] input[type=text], .plot-scope:focus-within")) return;
  isRefreshing = true;
  const swap = { source: region, target: region, select: `#${region.id}`, swap: "morph" };
  // A failure shows as the stale notice, and the next turn tries again.
  await htmx.ajax("GET", location.pathname + location.search, swap).catch(() => {});
  lastRefresh = Date.now();
  isRefreshing = false;
}

for (const type of ["pointermove", "keydown", "scroll", "visibilitychange"]) {
  document.addEventListener(type, () => (lastUse = Date.now()), { passive: true });
}
setInterval(refreshIfDue, 500);
