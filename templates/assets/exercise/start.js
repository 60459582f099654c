// Marks each blank when asked, and swaps in the variants of a scope. Nothing is sent or stored.

import { mark } from "./mark.js";
import { sheet } from "./read.js";

/** @type {(text: string, onclick: () => void) => HTMLElement} */
const button = (text, onclick) => Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick });

const blanks = sheet.keys.map((keys, at) => {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector(`[aria-describedby="_mark-${at + 1}"]`));
  const message = document.getElementById(`_mark-${at + 1}`);
  const blank = {
    field,
    answers: message?.parentElement,
    variant: 0,
    /** With nothing to say, the field is unmarked. */
    say(text = "") {
      if (!field || !message) return;
      message.textContent = text;
      field.ariaInvalid = text ? `${text !== sheet.words.answer_right}` : null;
      message.className = text === sheet.words.answer_right ? "right" : "";
      field.size = Math.min(24, Math.max(8, field.value.length));
    },
    check: () => blank.say(field?.value.trim() ? mark(field.value, keys[blank.variant], sheet.readings[at]) : ""),
  };
  field?.addEventListener("input", () => blank.say());
  field?.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && blank.check());
  return blank;
});

for (const answers of document.querySelectorAll(".answers")) {
  const own = blanks.filter((it) => it.answers === answers);
  const check = () => {
    own.forEach((it) => it.check());
    if (own.every((it) => !it.field?.value.trim())) own[0].field?.focus();
  };
  answers.lastElementChild?.before(button(sheet.words.check_answer, check));
}

for (const { scope, blanks: numbers, variants } of sheet.scopes) {
  const own = numbers.map((at) => blanks[at]);
  const pieces = [...document.querySelectorAll(`[data-piece^="${scope}-"]`)];
  const firsts = pieces.map((it) => it.innerHTML);
  let shown = 0;
  const another = button(sheet.words.another_one, () => {
    shown = (shown + 1) % (variants.length + 1);
    pieces.forEach((piece, at) => {
      piece.innerHTML = variants[shown - 1]?.[Number(piece.getAttribute("data-piece")?.split("-")[1])] ?? firsts[at];
      piece.closest("details")?.removeAttribute("open");
    });
    for (const blank of own) {
      if (blank.field) blank.field.value = "";
      blank.variant = shown;
      blank.say();
    }
    own[0]?.field?.focus();
  });
  const last = own.at(-1)?.answers;
  if (last) last.lastElementChild?.before(another);
  else {
    const line = Object.assign(document.createElement("div"), { className: "answers" });
    line.append(another);
    (pieces.at(-1)?.closest(".table, details, :is(p, ul, ol):not(li *)") ?? pieces.at(-1))?.after(line);
  }
}
