// A number that the reader can type over, drag sideways, or step with the arrow keys.

import { decimal, plain } from "../digits.js";
import { limits, say } from "./page.js";
import { ONE, add, compare, multiply, negate, ratio, shift } from "./ratio.js";
import { decode, items, number } from "./values.js";

/** @import {Look, Ratio, Target} from "./types.js" */
/** @import {Model} from "./model.js" */

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };
const PIXELS_A_STEP = 6;
/** How far a finger moves before it shows whether it drags or scrolls. */
const TOUCH_SLOP = 12;

/** Settles when no button is down, and its click has been delivered. */
let released = Promise.resolve();
const untilReleased = () => new Promise((done) => addEventListener("mouseup", () => setTimeout(done), { capture: true, once: true }));
addEventListener("mousedown", () => (released = untilReleased()), true);

/** Reads a figure in a style, with or without its currency and unit. @type {(typed: string, style: Look) => Ratio | undefined} */
const read = (typed, { prefix, suffix, decimal: point, exponent }) => {
  // A number that has no unit may be meant in any currency.
  const bare = plain(typed).replace(plain(suffix), "").replace(prefix || suffix ? plain(prefix) : /\p{Sc}/u, "");
  const [, sign, text = ""] = bare.trim().match(/^([-+]?) ?(.*)$/) ?? [];
  const [digits, places = 0] = (text.length <= limits.digits && decimal(text, point)) || [];
  return digits === undefined ? undefined : shift(ratio(sign === "-" ? -digits : digits), exponent - places);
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
  /** Whether it has the focus only because it was dragged. */
  let wasDragged = false;
  /** What the text says, even past a limit. */
  const typed = () => {
    const value = read(element.value, look);
    return value && isNegated() ? negate(value) : value;
  };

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
  // The pad for decimals has no minus on some phones.
  if (low && low.n >= 0n) element.inputMode = "decimal";
  element.oninput = () => {
    wasDragged = false;
    change(typed(), true);
  };
  element.onfocus = () => element.onpointermove || (wasDragged = false);
  // Tidying the text may rewrap the line, and would move what the reader is pressing.
  element.onblur = () => released.then(() => isTyped && !model.problems.has(element) && document.activeElement !== element && change(current(), false));
  element.onkeydown = (event) => {
    if (!KEY_STEPS[event.key]) return;
    event.preventDefault();
    move((isTyped && typed()) || current(), KEY_STEPS[event.key] * (event.shiftKey ? 10 : 1));
  };
  // In a field that is being edited, dragging selects text.
  element.onpointerdown = (down) => {
    if (down.button || (document.activeElement === element && !wasDragged)) return;
    const [from, isTouch] = [current(), down.pointerType === "touch"];
    let [steps, isDragged, isScrolled] = [0, false, false];
    down.preventDefault();
    element.setPointerCapture(down.pointerId);
    element.onpointermove = ({ clientX, clientY }) => {
      const [across, upright] = [clientX - down.clientX, Math.abs(clientY - down.clientY)];
      const now = Math.trunc(across / PIXELS_A_STEP);
      if (!isDragged && (isTouch ? Math.hypot(across, upright) > TOUCH_SLOP : now)) {
        isScrolled ||= isTouch && upright * 2 > Math.abs(across);
        isDragged = !isScrolled;
      }
      if (isDragged && now !== steps) move(from, (steps = now));
    };
    element.onpointercancel = () => steps && move(from, 0);
    element.onlostpointercapture = () => (element.onpointermove = element.onpointerup = element.onpointercancel = null);
    element.onpointerup = () => {
      wasDragged = isDragged;
      // The keys go to the field that was dragged, but a finger should not call up a keyboard.
      if (isTouch && isDragged) /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
      else if (!isScrolled) element.focus();
      if (!isDragged && !isScrolled) element.select();
    };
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
