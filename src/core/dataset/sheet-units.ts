const MAX_HEADING_LENGTH = 250;
/** Words and years that describe a measurement without changing its scale. Any other text may be an unknown unit. */
const ANNOTATION =
  /(?<![^\s,;])(avg|ave|average|mean|median|measured|observed|recorded|reported|estimated?|est|approx|approximate|actual|raw|value|optional|required|mittel(wert)?|gemessen|moyenne|(19|20)\d\d)\.?(?![^\s,;])/gi;

export interface HeadingParts {
  readonly name: string;
  readonly unit: string;
  readonly isBracketed: boolean;
}

/** Returns the unit in bracketed text: "cm" for "avg, in cm", and "" for "avg" or "-". */
function extractUnit(bracketedText: string): string {
  return bracketedText
    .replace(ANNOTATION, "")
    .replace(/^[\s,;]+|[\s,;]+$/g, "")
    .replace(/^in (?=\S)|^[-–—]$/i, "");
}

/** The ways to split a heading into a name and a unit: "Depth (m)", "Depth [m]", "Depth, m", "Depth in m", "Depth_m". */
export function splitHeading(heading: string): HeadingParts[] {
  if (heading.length > MAX_HEADING_LENGTH) return [];
  const text = heading.replace(/\s+/g, " ");
  const bracketed = /^(.+)[([]([^=|()[\]]{1,40})[)\]][?:*]?$/.exec(text);
  if (bracketed) return [{ name: bracketed[1].trim(), unit: extractUnit(bracketed[2]), isBracketed: true }];
  return [...text.matchAll(/(?!^)(?: in |, ?| ?\/ ?|[ _]|(?=%$))/g)].map(({ 0: separator, index }) => ({
    name: text.slice(0, index),
    unit: text.slice(index + separator.length),
    isBracketed: false,
  }));
}

/** Returns the unit that `heading` states in brackets, or as a final percent sign. */
export function getHeadingUnit(heading: string): string | undefined {
  return splitHeading(heading).find(({ unit, isBracketed }) => isBracketed || unit === "%")?.unit || undefined;
}

/** Splits "7.5 mg/l" after its number. `unit` is empty if the text does not end in one. */
export function splitQuantity(text: string): { numberText: string; unit: string } {
  const parts = /^(.{0,60}?\d)\s*((?!e[+-]?\d)[\p{L}%‰°\p{Sc}].{0,40})$/iu.exec(text);
  return parts ? { numberText: parts[1], unit: parts[2] } : { numberText: text, unit: "" };
}
