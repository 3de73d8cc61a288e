// Aids to reading: the list of chapters, the place in the page's outline, and buttons that copy code.
import { element } from "./page.js";

const READING_LINE = 140; // pixels from the top of the window
const CONFIRMATION = 1500; // milliseconds

// Unlike scrollIntoView, this moves neither the page nor the place from which Tab goes on.
function reveal(link, list) {
  const top = link.getBoundingClientRect().top - list.getBoundingClientRect().top;
  if (top < 0 || top > list.clientHeight - 2 * link.offsetHeight) {
    list.scrollTop += top - list.clientHeight / 2;
  }
}

// On a narrow screen the list is hidden behind a button.
export function setUpChapters() {
  const list = document.querySelector(".chapters");
  if (!list) return;
  const button = document.querySelector(".chapter-bar button");
  const current = list.querySelector("[aria-current]");
  const isOpen = () => list.classList.contains("open");

  function show(open) {
    list.classList.toggle("open", open);
    button.setAttribute("aria-expanded", open);
    reveal(current, list);
  }

  button.addEventListener("click", () => show(!isOpen()));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isOpen()) {
      show(false);
      button.focus();
    }
  });
  reveal(current, list);
}

export function followReading() {
  const outline = document.querySelector(".outline");
  if (!outline) return;
  const links = [...outline.querySelectorAll("a")];
  const headings = links.map((link) => document.getElementById(link.getAttribute("href").slice(1)));
  let current = null;

  function update() {
    const firstBelow = headings.findIndex((heading) => heading.getBoundingClientRect().top > READING_LINE);
    const link = links[(firstBelow < 0 ? links.length : firstBelow) - 1];
    if (link === current) return;
    if (current) current.removeAttribute("aria-current");
    current = link;
    if (link) {
      link.setAttribute("aria-current", "location");
      reveal(link, outline);
    }
  }

  addEventListener("scroll", update, { passive: true });
  update();
}

export function addCopyButtons() {
  // Only a secure host has a clipboard.
  if (!navigator.clipboard) return;
  for (const figure of document.querySelectorAll("figure.code")) {
    const button = element("button", "copy", "Copy");
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(figure.querySelector("code").textContent);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), CONFIRMATION);
    });
    figure.querySelector("figcaption span").after(button);
  }
}
