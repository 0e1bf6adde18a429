const FORMULA = /^[=+\-@']/;
const NUMBER_OR_DATE = /^(?!(0|[1-9]\d{0,9})$)([\d.,($€£][\d\s.,:/%()e+-]*|\d+[\s/-][a-z]{3}|[a-z]{3}[\s/-]\d+)$/i;

/** A name that spreadsheets keep as text, where they would make a formula of "=1+1" and a date of "1-5". */
export function escapeSheetLabel(name: string): string {
  return FORMULA.test(name) || NUMBER_OR_DATE.test(name) ? `'${name}` : name;
}

/** Loose, so that a mistyped number is still taken for one and then refused by name. */
export function isNumberLike(text: string): boolean {
  return /^[=(]?[+\-−]?(\p{Sc}\s?)?[+\-−]?[.,]?\d[\d\s.,'’/%e+\-−]*(\p{Sc}|EUR|USD|GBP|CHF)?\)?$/iu.test(text);
}
