import { formatList } from "../../text/list-format.ts";

/** Groups warnings by kind, so that the same problem in many nodes gives one line. */
export class Warnings {
  private readonly instancesByKind = new Map<string, Set<string>>();

  add(kind: string, instance: string): void {
    this.instancesByKind.set(kind, (this.instancesByKind.get(kind) ?? new Set<string>()).add(instance));
  }

  list(): string[] {
    return [...this.instancesByKind].map(([kind, instances]) => `${kind}: ${formatList([...instances], 9, "commas")}.`);
  }
}
