// Checks each connection as it comes into view. A browser opens only six connections to a server,
// so checking a few at a time leaves it room for the user's next click.

const AT_ONCE = 3;
const waiting = [];
let running = 0;

function startChecks() {
  while (running < AT_ONCE && waiting.length) {
    const form = waiting.shift();
    running += 1;
    form.addEventListener("htmx:afterRequest", finishCheck, { once: true });
    htmx.trigger(form, "check");
  }
}

function finishCheck({ detail }) {
  if (!detail.successful) detail.target.textContent = "The check got no answer. Reload the page to try again.";
  running -= 1;
  startChecks();
}

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      waiting.push(target);
    }
    startChecks();
  },
  { rootMargin: "100%" },
);

document.addEventListener("DOMContentLoaded", () => {
  for (const form of document.querySelectorAll("[data-check]")) observer.observe(form);
});
