export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** Text as XML content or an attribute's value. Characters that XML 1.0 forbids even as references become U+FFFD. */
export function escapeXml(text: string): string {
  return text
    .replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function roundCoordinate(value: number): number {
  return Math.round(value * 100) / 100;
}

/** `content` is markup. */
export function createElement(name: string, attributes: Attributes, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${typeof value === "number" ? roundCoordinate(value) : escapeXml(value)}"`,
  );
  return `<${name}${written.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

export function createTextElement(text: string, attributes: Attributes): string {
  return createElement("text", attributes, escapeXml(text));
}
