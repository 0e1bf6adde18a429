import { type Appearance, COLORS, type State } from "../../network/network.ts";
import type { Warnings } from "../common/messages.ts";
import type { Element } from "../xml/element.ts";

/** Set on a network whose decisions remember, by "full", or do not, by "limited". */
export const MEMORY_PROPERTY = "memory";
/** How many of a decision's last parents were added only as no-forgetting links. */
export const REMEMBERED_PROPERTY = "remembered";

export const TEXT_PROPERTIES = ["title", "description", "source", "unit"] as const;

/** AIspace has its own words for a network's title and description. */
const SYNONYMS = new Map([
  ["label", "title"],
  ["short", "title"],
  ["comment", "description"],
  ["detailed", "description"],
]);

/** The free-text <PROPERTY> children of an element. Each is taken once, and unused ones are reported. */
export class Properties {
  private readonly values = new Map<string, string>();

  constructor(element: Element, warnings: Warnings) {
    const bareKey = element.name === "variable" ? "title" : "description";
    for (const { text } of element.getChildren("property")) {
      // JavaBayes writes "observed STATE" and aGrUM "software aGrUM", or a bare title.
      const [, word = bareKey, value = text] =
        /^([\w.-]+)\s*=(.*)$/s.exec(text) ?? /^(observed|software)\s(.*)$/s.exec(text) ?? [];
      const key = SYNONYMS.get(word.toLowerCase()) ?? word.toLowerCase();
      if (this.values.has(key)) warnings.add("These properties are left out", text.slice(0, 40));
      else if (value.trim() !== "") this.values.set(key, value.trim());
    }
  }

  take(key: string): string | undefined {
    const value = this.values.get(key);
    this.values.delete(key);
    return value;
  }

  /** Text that only repeats `name`, as aGrUM's descriptions do, is ignored. */
  takeTexts<Key extends string>(keys: readonly Key[], name?: string): Partial<Record<Key, string>> {
    const texts: Partial<Record<Key, string>> = {};
    for (const key of keys) {
      const text = this.take(key);
      if (text && text !== name) texts[key] = text;
    }
    return texts;
  }

  takeAppearance(name: string): Appearance {
    const [x, y] = (this.values.get("position")?.match(/[^\s(),]+/g) ?? []).map(Number);
    const position = Number.isFinite(x) && Number.isFinite(y) && this.take("position") && { x, y };
    const color = COLORS.find((each) => each === this.values.get("color") && this.take("color"));
    return { ...this.takeTexts(TEXT_PROPERTIES, name), ...(color && { color }), ...(position && { position }) };
  }

  /** aGrUM's `fast` property says whether the outcomes are labels, numbers, or the intervals between some bounds. */
  takeStates(names: readonly string[]): Omit<State, "id">[] {
    const fast = this.take("fast") ?? "";
    const bounds = fast.endsWith("]")
      ? fast
          .slice(fast.lastIndexOf("[") + 1, -1)
          .split(",")
          .map(Number)
      : [];
    const hasRanges =
      bounds.length === names.length + 1 && bounds.every((bound, b) => b === 0 || bounds[b - 1] < bound);
    const hasValues = fast !== "" && names.every((name) => Number.isFinite(Number(name)));
    return names.map((name, s) => {
      if (hasValues) return { name, value: Number(name) };
      return hasRanges ? { name, range: [bounds[s], bounds[s + 1]] } : { name };
    });
  }

  reportUnused(warnings: Warnings): void {
    // pgmpy writes "weight = None" and aGrUM signs its files; neither describes the network.
    for (const [key, value] of this.values) {
      if (key !== "software" && value !== "None") warnings.add("These properties are left out", key);
    }
  }
}
