// A number that the reader can type over, drag sideways, or step with the arrow keys.

import { limits, say } from "./page.js";
import { ONE, add, compare, multiply, negate, ratio, shift } from "./ratio.js";
import { decode, items, number } from "./values.js";

/** @import {Look, Ratio, Target} from "./types.js" */
/** @import {Model} from "./model.js" */

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };
const PIXELS_A_STEP = 6;

/** Reads a figure in a style, with or without its currency and unit. @type {(typed: string, style: Look) => Ratio | undefined} */
const read = (typed, style) => {
  const plain = (/** @type {string} */ text) => text.normalize("NFKC").replace(/[−–]/g, "-").replaceAll("’", "'").trim();
  const zero = Number(style.zero.codePointAt(0));
  const text = plain(plain(typed).replace(plain(style.suffix), "").replace(plain(style.prefix), ""))
    .replace(/\p{Nd}/gu, (digit) => "0123456789"[Number(digit.codePointAt(0)) - zero] ?? digit);
  const [, sign, whole, fraction = ""] = text.match(`^([-+]?)([\\d ',.]*?)(?:[${style.decimal}](\\d*))?$`) ?? [];
  // A separator counts only where it parts thousands, so that 1,5 is never read as 15.
  const isGrouped = /^(\d*|[1-9]\d{0,2}([ ',.]\d\d\d?)*[ ',.]\d{3})$/.test(whole) && !whole.includes(style.decimal);
  const digits = isGrouped && whole.replace(/\D/g, "") + fraction;
  return digits && digits.length <= limits.digits ? shift(ratio(BigInt(sign + digits)), style.exponent - fraction.length) : undefined;
};

/**
 * @param {HTMLInputElement} element holds the text of the input's first value
 * @param {Target} target
 * @param {Model} model
 * @param {(value: Ratio) => string} write
 * @param {() => boolean} isNegated whether the text now gives the size of a negative value
 */
export const field = (element, { input, item, look }, model, write, isNegated = () => false) => {
  const { label, min, max, step } = model.exported.inputs[input];
  const current = () => number(items(model.inputs[input])[item ?? 0]);
  const [first, firstText] = [current(), element.value];
  const [low, high] = [min, max].map((limit) => limit && decode(limit[0]));
  /** The value that the text belongs to, and whether that text is the reader's. */
  let [shown, isTyped] = [first, false];

  /** @type {(value: Ratio | undefined, byTyping: boolean) => void} */
  const change = (value, byTyping) => {
    const fault = !value ? "not_a_number" : low && compare(value, low) < 0 ? "too_low" : high && compare(value, high) > 0 && "too_high";
    model.problems.delete(element);
    if (fault) model.problems.set(element, say(fault, { label, min: min?.[1] ?? "", max: max?.[1] ?? "" }));
    else model.set(input, item, { ...first, ...value, percent: first.percent });
    [shown, isTyped] = [current(), byTyping];
    model.update();
  };
  /** @type {(from: Ratio, steps: number) => void} */
  const move = (from, steps) => {
    const value = add(from, multiply(step ? decode(step) : shift(ONE, look.exponent - look.places), ratio(steps)));
    change(low && compare(value, low) < 0 ? low : high && compare(value, high) > 0 ? high : value, false);
  };

  Object.assign(element, { readOnly: false, role: "spinbutton", spellcheck: false });
  element.oninput = () => {
    const value = read(element.value, look);
    change(value && isNegated() ? negate(value) : value, true);
  };
  element.onblur = () => isTyped && !model.problems.has(element) && change(current(), false);
  element.onkeydown = (event) => {
    if (!KEY_STEPS[event.key]) return;
    event.preventDefault();
    move(current(), KEY_STEPS[event.key] * (event.shiftKey ? 10 : 1));
  };
  // In a field that has the focus, dragging selects text.
  element.onpointerdown = (down) => {
    if (down.button || document.activeElement === element) return;
    const from = current();
    let steps = 0;
    let isDragged = false;
    down.preventDefault();
    element.setPointerCapture(down.pointerId);
    element.onpointermove = ({ clientX }) => {
      const now = Math.trunc((clientX - down.clientX) / PIXELS_A_STEP);
      if (now !== steps) move(from, (steps = now));
      isDragged ||= !!now;
    };
    element.onlostpointercapture = () => (element.onpointermove = element.onpointerup = null);
    element.onpointerup = () => isDragged || (element.focus(), element.select());
  };
  element.onmousedown = (event) => void (element.onpointermove && event.preventDefault());

  model.listeners.push(() => {
    if (shown !== current()) {
      [shown, isTyped] = [current(), false];
      // Another field has changed this input, and so has mended it.
      if (model.problems.delete(element)) queueMicrotask(() => model.update());
    }
    if (!isTyped) {
      const text = write(shown);
      element.value = compare(shown, first) ? text : firstText;
    }
    element.ariaInvalid = `${model.problems.has(element)}`;
    element.ariaValueText = element.value;
  });
};

/** A line for messages, and a button that resets the model. @type {(model: Model) => HTMLElement} */
export const controls = (model) => {
  const [line, status, button] = ["div", "p", "button"].map((tag) => document.createElement(tag));
  line.className = "controls";
  Object.assign(status, { className: "problem", role: "status" });
  Object.assign(button, { type: "button", textContent: say("reset"), onclick: () => model.reset() });
  line.append(status, button);
  // A microtask runs after every view has had its say.
  model.listeners.push(() =>
    queueMicrotask(() => {
      const text = [...model.problems.values()].join(" ") || model.notice;
      if (status.textContent !== text) status.textContent = text;
      button.ariaDisabled = `${!model.isChanged}`;
    }),
  );
  return line;
};
