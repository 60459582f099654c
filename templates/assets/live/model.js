// The inputs of a live scope or a calculator, and what follows from them.

import { evaluate } from "./evaluate.js";
import { Fault, limits, say } from "./page.js";
import { decode, isList, items, meter } from "./values.js";

/** @import {Choice, Exported, Value} from "./types.js" */

/**
 * Each sets up an element, and gives the function that brings it up to date.
 * @type {Record<string, (view: any, element: HTMLElement, model: Model) => () => void>}
 */
export const views = {};

/** @type {{choice?: (select: HTMLSelectElement, choice: Choice, model: Model, write?: (value: any) => string) => void}} */
export const pickers = {};

export class Model {
  /** @type {(Value | Fault)[]} */
  results = [];
  /** Why a field has no value. While there is a problem, nothing else has one. @type {Map<object, string>} */
  problems = new Map();
  /** Why the prose lacks a figure. */
  notice = "";
  isChanged = false;
  /** @type {(() => void)[]} */
  listeners = [];

  /** @param {Exported} exported */
  constructor(exported) {
    this.exported = exported;
    /** @type {Value[]} */
    this.inputs = [];
    this.reset();
  }

  reset() {
    this.inputs = this.exported.inputs.map((_, at) => decode(this.exported.formulas[at][1]));
    this.problems.clear();
    this.update(false);
  }

  /** Each formula's result, but for those that are given. @param {(Value | Fault)[]} results */
  compute(results) {
    const { formulas, functions } = this.exported;
    /** @type {(at: number) => Value} */
    const lookup = (at) => {
      const result = (results[at] ??= decode(formulas[at][1]));
      if (result instanceof Fault) throw result;
      return result;
    };
    let total = 0;
    formulas.forEach((formula, at) => {
      meter.steps = total > limits.total_steps ? total : 0;
      try {
        results[at] ??= evaluate(formula, functions, lookup);
        total += items(lookup(at)).length * limits.steps_for_element;
      } catch (fault) {
        if (!(fault instanceof Fault)) throw fault;
        results[at] = fault;
      }
      total += meter.steps;
    });
    return results;
  }

  update(isChanged = true) {
    const { asserts } = this.exported;
    this.isChanged = isChanged;
    this.notice = "";
    this.results = this.compute([...this.inputs]);
    this.problems.delete(this);
    const broken = asserts.find(([at]) => items(this.get(at) ?? true).includes(false));
    if (broken) this.problems.set(this, say("assertion", { condition: broken[1] }));
    for (const listener of this.listeners) listener();
  }

  /** @param {number} at */
  get(at) {
    const result = this.results[at];
    return this.problems.size || result instanceof Fault ? undefined : result;
  }

  /** The formula's own reason for having no value. @param {number} at */
  why(at) {
    const result = this.results[at];
    const reason = !this.problems.size && result instanceof Fault ? result.message : "";
    return reason && say("no_value", { reason });
  }

  /** @param {number} input @param {number | null} item @param {import("./types.js").Single} value */
  set(input, item, value) {
    const old = this.inputs[input];
    this.inputs[input] = isList(old) ? { ...old, items: old.items.with(item ?? 0, value) } : value;
  }
}
