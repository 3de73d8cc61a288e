// Sets the theme before the first paint: the reader's choice if there is one, and otherwise the system's.
(() => {
  const KEY = "lunette-theme";
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");

  // A browser that blocks storage throws here. A choice then lasts as long as the page.
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch (error) {
      return null;
    }
  }

  function show(theme) {
    document.documentElement.dataset.theme = theme;
    for (const button of document.querySelectorAll(".theme-button")) {
      button.setAttribute("aria-pressed", theme === "dark");
    }
  }

  function follow() {
    show(withStorage((storage) => storage.getItem(KEY)) || systemTheme());
  }

  function toggle() {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    // Choosing the system's theme goes back to following the system.
    withStorage((storage) => (theme === systemTheme() ? storage.removeItem(KEY) : storage.setItem(KEY, theme)));
    show(theme);
  }

  follow();
  system.addEventListener("change", follow);
  addEventListener("storage", follow);
  addEventListener("DOMContentLoaded", () => {
    follow();
    document.querySelector(".theme-button").addEventListener("click", toggle);
  });
})();
