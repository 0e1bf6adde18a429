/** Comparison of the unit or currency that is written beside a number with the unit that is expected. */

const CURRENCY_SIGN = /^(?:\p{Sc}|(?:US|AU?|CA?|NZ|HK|MX|NT|R|S)\$)$/u;
/** Symbols in which letter case separates milli from mega. */
const MILLI_OR_MEGA = /^[mM](?:[gWVJLlm]|Wh|Pa|Hz)(?![a-zA-Z])/;

let currencyCodes: ReadonlySet<string> | undefined;
let currencySpellings: readonly (readonly string[])[] | undefined;

function getCurrencyCodes(): ReadonlySet<string> {
  currencyCodes ??= new Set(Intl.supportedValuesOf("currency"));
  return currencyCodes;
}

function foldUnit(unit: string): string {
  return unit
    .normalize("NFKC")
    .replace(/[\s^]|\.$/g, "")
    .toLowerCase();
}

/** Such as "eur", "€", "euro" and "euros". */
function listSpellings(currency: string): string[] {
  const formatCurrency = (currencyDisplay: "symbol" | "narrowSymbol" | "name") =>
    new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay })
      .formatToParts(2)
      .find(({ type }) => type === "currency")?.value ?? currency;
  const plural = formatCurrency("name").replace(/.* /, "");
  const symbols = [formatCurrency("symbol"), formatCurrency("narrowSymbol")];
  return [currency, ...symbols, plural, plural.replace(/s$/, "")].map(foldUnit);
}

/** Whether `text` is a currency sign or an ISO 4217 code. */
export function isCurrency(text: string): boolean {
  return CURRENCY_SIGN.test(text) || (/^[A-Z]{3}$/.test(text) && getCurrencyCodes().has(text));
}

/** Ignores spacing and letter case, except between milli and mega. A currency's sign, code and name are one unit. */
export function isSameUnit(first: string, second: string): boolean {
  if (first === second) return true;
  const folded = [first, second].map(foldUnit);
  if (folded[0] === folded[1])
    return first[0] === second[0] || first.slice(1) !== second.slice(1) || !MILLI_OR_MEGA.test(first);
  if (!isCurrency(first) && !isCurrency(second)) return false;
  currencySpellings ??= [...getCurrencyCodes()].map(listSpellings);
  return currencySpellings.some((spellings) => folded.every((unit) => spellings.includes(unit)));
}
