// A reply is dropped if the user has typed on, or the list has moved on, since it was asked for.
// The request for the newer input is then already on its way.

const asked = new WeakMap();

function inputOf(element) {
  const form = element.closest("form");
  return form ? new URLSearchParams(new FormData(form)).toString() : location.href;
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  asked.set(detail.xhr, inputOf(detail.requestConfig.elt));
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, requestConfig } = event.detail;
  if (asked.get(xhr) !== inputOf(requestConfig.elt)) event.preventDefault();
});
