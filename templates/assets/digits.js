// Reads the digits of a typed number, in any script, with the page's separators.

/** Each script's digits stand in order, in runs of ten. @type {(digit: string) => string} */
const latin = (digit) => {
  let [at, count] = [Number(digit.codePointAt(0)), 0];
  while (/\p{Nd}/u.test(String.fromCodePoint(--at))) count++;
  return `${count % 10}`;
};

/** One spelling of each digit, dash and space. @type {(text: string) => string} */
export const plain = (text) =>
  text
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, latin)
    .replace(/[−‐–]/g, "-")
    .replace(/[’٬]/g, "'")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim();

/**
 * The digits as a whole number, and how many of them are decimals. A separator counts only where it
 * parts thousands, so that 1,5 is never read as 15.
 * @type {(text: string, point: string) => [bigint, number] | undefined}
 */
export const decimal = (text, point) => {
  const [, whole, fraction = ""] = text.replace("٫", point).match(`^([\\d ',.]*?)(?:[${point}](\\d*))?$`) ?? [];
  const isGrouped = /^(\d*|[1-9]\d{0,2}([ ',.]\d\d\d?)*[ ',.]\d{3})$/.test(whole) && !whole.includes(point);
  const digits = isGrouped && whole.replace(/\D/g, "") + fraction;
  return digits ? [BigInt(digits), fraction.length] : undefined;
};
