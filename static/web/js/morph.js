// The htmx swap "morph" changes only what differs, so focus, selection, scroll and open dialogs survive.

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    if (fragment.firstElementChild) morph(target, fragment.firstElementChild);
    return [target];
  },
});

function morph(node, next) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== next.nodeValue) node.nodeValue = next.nodeValue;
    return;
  }
  const isControl = node.matches("input, select, textarea");
  const value = next.value; // read first: a drop-down loses it once its options have moved
  morphAttributes(node, next);
  morphChildren(node, next);
  if (isControl && node.value !== value) node.value = value;
}

function morphAttributes(node, next) {
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    // Whoever has folded a section away has it stay so, unless it now holds an error.
    if (name === "open" && !next.querySelector("[aria-invalid]")) continue;
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

function morphChildren(parent, next) {
  const unmatched = Map.groupBy(parent.childNodes, keyOf);
  const pairs = [...next.childNodes].map((child) => [unmatched.get(keyOf(child))?.shift(), child]);
  for (const leftover of [...unmatched.values()].flat()) leftover.remove();

  // Moving an element takes its focus away, so what holds the focus stays, and the rest moves around it.
  let previous = null;
  for (const [existing, child] of pairs) {
    const node = existing ?? child;
    const place = previous ? previous.nextSibling : parent.firstChild;
    if (node !== place && !node.contains(document.activeElement)) parent.insertBefore(node, place);
    if (existing) morph(existing, child);
    previous = node;
  }
}

function keyOf(node) {
  return `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
}
