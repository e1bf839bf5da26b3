// A data-copy button copies the code in its data-copy-scope.

const CONFIRM_MS = 1500;

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const code = button.closest("[data-copy-scope]").querySelector("code");
  const announcer = document.getElementById("announcer");
  try {
    await navigator.clipboard.writeText(code.textContent);
  } catch {
    // The clipboard API is closed to pages served over plain HTTP from another machine.
    getSelection().selectAllChildren(code);
    if (!document.execCommand("copy")) return;
  }
  button.classList.add("copied");
  announcer.textContent = "Copied";
  setTimeout(() => {
    button.classList.remove("copied");
    announcer.textContent = "";
  }, CONFIRM_MS);
});
