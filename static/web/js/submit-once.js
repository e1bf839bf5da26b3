// Shows that a submitted form is at work, and ignores further presses meanwhile.

const PATIENCE_MS = 10_000; // the user may have stopped the request

document.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (event.defaultPrevented || !button) return;
  if (button.classList.contains("busy")) return event.preventDefault();
  button.classList.add("busy");
  setTimeout(() => button.classList.remove("busy"), PATIENCE_MS);
});

window.addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll(".busy")) button.classList.remove("busy");
});
