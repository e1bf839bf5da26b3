const swagger = document.getElementById("swagger");
const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function followTheme() {
  root.classList.toggle("dark-mode", root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches);
}

// Swagger UI leaves some controls without a name, and its scrolling samples out of the keyboard's reach.
const NAMES = { ".close-modal": "Close", ".copy-to-clipboard button": "Copy", ".parameters select": "Value" };

function makeAccessible() {
  for (const [selector, name] of Object.entries(NAMES)) {
    for (const control of swagger.querySelectorAll(selector)) control.ariaLabel ??= name;
  }
  for (const sample of swagger.querySelectorAll("pre.microlight")) sample.tabIndex = 0;
  // It also nests links in buttons that do the same, and names some buttons unlike their text.
  for (const link of swagger.querySelectorAll("button a[href]")) link.removeAttribute("href");
  for (const button of swagger.querySelectorAll(".modal-btn[aria-label]")) button.ariaLabel = null;
}

followTheme();
systemIsDark.addEventListener("change", followTheme);
new MutationObserver(makeAccessible).observe(swagger, { childList: true, subtree: true });

const ui = SwaggerUIBundle({
  domNode: swagger,
  url: swagger.dataset.schema,
  deepLinking: true,
  docExpansion: "none", // the groups then read as a table of contents
  defaultModelsExpandDepth: 0,
  syntaxHighlight: false, // its colours are inline, with too little contrast
  validatorUrl: null, // the default is on another host
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = swagger.dataset.csrfToken;
    return request;
  },
});

// A token counts for more than the session.
ui.getStore().subscribe(() => {
  const hasToken = Boolean(ui.authSelectors.authorized().get("token"));
  document.getElementById("as-session").hidden = hasToken;
  document.getElementById("as-token").hidden = !hasToken;
});
