// The gutter of a data-line-numbers box follows its textarea, which must not wrap.

for (const box of document.querySelectorAll("[data-line-numbers]")) {
  const gutter = box.querySelector("pre");
  const text = box.querySelector("textarea");
  const follow = () => { gutter.scrollTop = text.scrollTop; };
  const count = () => {
    gutter.textContent = text.value.split("\n").map((_, index) => index + 1).join("\n");
    follow();
  };
  text.addEventListener("input", count);
  text.addEventListener("scroll", follow);
  addEventListener("pageshow", count);  // Back restores the text without an input event
  count();
}
