// The dialogs that open a draft or a demo, and that share a link.
import { button, byId, element } from "./dom.js";
import { encodeProject } from "./link.js";
import { deleteDraft, listDrafts } from "./work.js";

// A click on the backdrop, on a link or on a button that says so closes a dialog.
export function prepareDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
    dialog.addEventListener("click", (event) => event.target.closest("a, [data-closes]") && dialog.close());
  }
  byId("copy-link").onclick = copyLink;
  byId("link").onfocus = () => byId("link").select();
}

function draftRow(draft, isOpen, onDelete) {
  const changed = new Date(draft.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const title = element("span", {}, draft.title || "Untitled");
  const link = element("a", { href: `#draft=${draft.id}` }, title, element("small", {}, isOpen ? "Open now" : changed));
  // The first click only asks.
  const remove = button("button small quiet", () => {
    remove.textContent = "Delete for good";
    remove.classList.add("danger");
    remove.onclick = () => {
      deleteDraft(draft.id);
      remove.parentNode.remove();
      onDelete(draft.id);
    };
  });
  remove.textContent = "Delete";
  return element("li", {}, link, remove);
}

// Each of `demos` is { name, title }. `onDelete` is told the id of a draft that has been deleted.
export function showOpenDialog(work, demos, onDelete) {
  const demoLink = ({ name, title }) => element("a", { href: `#open=${name}`, className: "button small" }, title);
  byId("drafts").replaceChildren(...listDrafts().map((draft) => draftRow(draft, draft.id === work.id, onDelete)));
  byId("demos").replaceChildren(...demos.map(demoLink));
  byId("open-dialog").showModal();
}

async function copyLink() {
  byId("link").select();
  try {
    await navigator.clipboard.writeText(byId("link").value);
    byId("copy-link").textContent = "Copied";
  } catch (error) {
    byId("copy-link").textContent = "Press Ctrl+C"; // The browser has not allowed it.
  }
}

// Throws an error whose message is for the user.
export async function showShareDialog(project) {
  const address = new URL(location.href);
  address.hash = `code=${await encodeProject(project)}`;
  byId("link").value = address.href;
  byId("link-length").textContent = address.href.length.toLocaleString("en");
  byId("copy-link").textContent = "Copy";
  byId("share-dialog").showModal();
}
