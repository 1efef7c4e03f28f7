// Adding a tour to the open page: by pasting, by dropping a file, or through the form.

import { addPasted } from "./catalogue.js";
import { find, html } from "./dom.js";
import { choose, revealBoard } from "./pane.js";
import { auditText } from "./pasted.js";
import { Unreadable } from "./reading.js";

const MOST_BYTES = 20e6;

export function connectPaste() {
  const panel = find(document, "#add", HTMLDetailsElement);
  const box = find(panel, "textarea", HTMLTextAreaElement);
  const picker = find(panel, "[type=file]", HTMLInputElement);
  const refusal = find(panel, "[role=alert]", HTMLElement);
  const refuse = (/** @type {string} */ cause) => {
    refusal.append(html("p", "notice", cause));
    panel.open = true;
    panel.scrollIntoView({ block: "nearest" });
  };
  /** @param {string} text @param {string | null} fileName */
  const take = (text, fileName) => {
    if (!fileName) {
      box.value = text;
      refusal.replaceChildren();
    }
    try {
      choose("a", addPasted((name) => auditText(name, text), fileName).id);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return refuse(`${fileName ?? "The text"} was not read. ${error.message}`);
    }
    panel.open = refusal.hasChildNodes();
    revealBoard();
  };
  /** @param {Iterable<File>} files */
  const takeFiles = (files) => {
    refusal.replaceChildren();
    for (const file of files) {
      if (file.size > MOST_BYTES) {
        refuse(`${file.name} was not read. It is above ${MOST_BYTES / 1e6} MB.`);
        continue;
      }
      const reader = new FileReader();
      reader.onload = () => take(String(reader.result), file.name);
      reader.onerror = () => refuse(`${file.name} cannot be opened. Is it a folder?`);
      reader.readAsText(file);
    }
  };
  /** @param {Event} event @param {DataTransfer | null} sent */
  const receive = (event, sent) => {
    const isTyping =
      event.target instanceof Element && event.target.matches("textarea, [type=number]");
    if (!sent || (isTyping && sent.files.length === 0)) return;
    event.preventDefault();
    // A spreadsheet sends a picture of its cells beside their text.
    const text = sent.getData("text/plain");
    if (sent.files.length === 0 || (event.type === "paste" && text.includes("\t")))
      take(text, null);
    else takeFiles(sent.files);
  };

  find(panel, "button", HTMLElement).addEventListener("click", () => take(box.value, null));
  picker.addEventListener("change", () => {
    takeFiles(picker.files ?? []);
    picker.value = "";
  });
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
}
