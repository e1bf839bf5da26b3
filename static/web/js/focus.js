// Moves the focus: "/" goes to the search, and a button that is about to vanish hands it on.

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, textarea, select");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const search = document.querySelector("main [type=search]") ?? document.querySelector("[type=search]");
  if (!search) return;
  event.preventDefault();
  search.focus();
  search.select();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-then-focus]");
  if (button) document.getElementById(button.dataset.thenFocus).focus({ preventScroll: true });
});
