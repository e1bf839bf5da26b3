// Says so while background requests fail, since the page then shows old data.

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("stale").hidden = detail.xhr.status === 200;
});
