/** Cuts text into terms, as `src/render/search_terms.rs` does for the index. */

/**
 * @typedef {object} Term
 * @property {string[]} forms What the index may call it: `3,960` is 3960 or 3.96, by language.
 * @property {boolean} exact Whether longer terms that start with it are ruled out.
 */

const MAX_CHARS = 32;
const MAX_TERMS = 24;
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
const LETTER = String.raw`[\p{Alphabetic}\p{N}\p{M}]`;
const UNSPACED = String.raw`[\u0e00-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\u{20000}-\u{3ffff}]`;
const NUMBER = String.raw`\d{1,3}(?:(?:,\d\d)*[., '’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)?`;
const TOKEN = new RegExp(`(${NUMBER})|((?:(?=${UNSPACED})${LETTER})+)|(?:(?!${UNSPACED})${LETTER})+`, "gu");

/**
 * Lower case, compatibility forms and ASCII digits, without the marks that people omit in typing.
 * @param {string} text
 */
export function fold(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u065f]|\u00ad/g, "")
    .replaceAll("ß", "ss")
    .replaceAll("ς", "σ")
    .replaceAll("ı", "i")
    .replace(/\p{Nd}/gu, (digit) => {
      const offsets = ZEROS.map((zero) => digit.charCodeAt(0) - zero);
      return String(offsets.find((offset) => offset >= 0 && offset < 10) ?? digit);
    });
}

/**
 * What a written number may mean, whichever of the two marks the reader takes for decimals.
 * @param {string} written
 */
function readings(written) {
  const digits = written.replace(/\D/g, "");
  const [, mark, decimals] = /([.,])(\d+)$/.exec(written) ?? [];
  if (!mark || written.indexOf(mark) < written.lastIndexOf(mark)) return [digits];
  const decimal = `${digits.slice(0, -decimals.length)}.${decimals}`.replace(/\.?0*$/, "");
  return decimals.length === 3 && digits[0] !== "0" ? [digits, decimal] : [decimal];
}

/**
 * Each term of a folded text, with the range that it covers there.
 * @param {string} folded
 * @returns {Generator<Term & {start: number, end: number}>}
 */
export function* terms(folded) {
  for (const { 0: token, 1: number, 2: unspaced, index } of folded.matchAll(TOKEN)) {
    const letters = [...token];
    if (unspaced) {
      let start = index;
      for (const [place, letter] of letters.entries()) {
        const pair = letter + (letters[place + 1] ?? "");
        yield { forms: [pair], exact: false, start, end: start + pair.length };
        start += letter.length;
      }
    } else {
      const forms = (number ? readings(number) : [token]).map((form) => [...form].slice(0, MAX_CHARS).join(""));
      yield { forms, exact: Boolean(number), start: index, end: index + token.length };
    }
  }
}

/**
 * The terms of what a reader typed.
 * @param {string} text
 */
export const queryOf = (text) => [...terms(fold(text))].slice(0, MAX_TERMS);

/**
 * Whether a term of the index answers a term of the query.
 * @param {string} found
 * @param {Term} wanted
 */
export function answers(found, { forms, exact }) {
  return forms.some((form) => (exact ? found === form : found.startsWith(form)));
}
