// Runs before the first paint, so that a chosen theme never flashes the other one.
(() => {
  const KEY = "adoptui-theme";
  const root = document.documentElement;
  const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

  root.classList.add("js");

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-toggle]")) return;
    const chosen = (root.dataset.theme ?? systemTheme()) === "dark" ? "light" : "dark";
    // Choosing what the system has means following the system again.
    if (chosen === systemTheme()) {
      delete root.dataset.theme;
      localStorage.removeItem(KEY);
    } else {
      root.dataset.theme = chosen;
      localStorage.setItem(KEY, chosen);
    }
  });

  if (localStorage.getItem(KEY)) root.dataset.theme = localStorage.getItem(KEY);
})();
