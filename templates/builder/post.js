// The ways in which an attached page hands its orders on.

import { button, el } from "./dom.js";
import { state } from "./draft.js";
import { menu, say } from "./menu.js";

/** @type {{ text: string, words: string }} */
export const handed = { text: "", words: "" };

/** @type {(text: string, words: string) => void} */
function tell(text, words) {
  Object.assign(handed, { text, words });
  state.redraw();
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    tell(text, say("copied"));
  } catch {
    state.unfolded.set("file", true);
    tell(text, say("selected"));
    const file = /** @type {HTMLElement} */ (document.querySelector("#builder .file"));
    getSelection()?.selectAllChildren(file);
    file.scrollIntoView();
  }
}

/** @param {Record<string, string>} attributes */
function followLink(attributes) {
  const link = document.body.appendChild(el("a", attributes));
  link.click();
  link.remove();
}

/** @param {string} text */
function download(text) {
  followLink({ href: URL.createObjectURL(new Blob([text], { type: "application/toml" })), download: menu.file });
  tell(text, say("downloaded"));
}

/**
 * RFC 6068 asks for CRLF. If a mail program cuts a long link short, the last marker is missed.
 * @param {string} text
 */
function mail(text) {
  const [subject, body] = [menu.mail.subject, text.replaceAll("\n", "\r\n")].map(encodeURIComponent);
  followLink({ href: `mailto:${encodeURIComponent(menu.mail.to).replace("%40", "@")}?subject=${subject}&body=${body}` });
  tell(text, say("mailing"));
}

/** @type {(text: string, disabled: boolean) => HTMLElement[]} */
export const postButtons = (text, disabled) => [
  button(say("mail"), () => mail(text), { class: "main", disabled }),
  button(say("copy"), () => copy(text), { disabled }),
  button(say("download"), () => download(text), { disabled }),
];
