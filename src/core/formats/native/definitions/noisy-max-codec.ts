import { stateNamed } from "../../../network/names.ts";
import type { NoisyMax } from "../../../network/network.ts";
import { getStoredCells } from "../../../network/table.ts";
import { InputError, withErrorLocation } from "../../../text/input-error.ts";
import { checkItemCount } from "../../common/errors.ts";
import { type Field, formatBlock, formatInline, formatObject, formatRemainders, formatRow } from "../json-layout.ts";
import type { SchemaBuilders } from "../native-schema.ts";
import type { DefinitionCodec } from "./codec.ts";

export function createNoisyMaxSchema({ object, optional, list, name, uncheckedList }: SchemaBuilders) {
  return object({ ranking: list(name), effects: list(uncheckedList), leak: optional(uncheckedList) });
}

export const NOISY_MAX_CODEC: DefinitionCodec<NoisyMax, { noisyMax: unknown }> = {
  key: "noisyMax",
  kind: "chance",
  placeholder: { type: "noisy-max", ranking: [], effects: [], leak: [] },
  createSchemas: ({ optional, unchecked }) => ({ noisyMax: optional(unchecked) }),
  isSelected: ({ noisyMax }) => noisyMax !== undefined,
  read({ noisyMax }, { node, parents, warnings, schemas, readFields, readRow, markRemainders }) {
    const fields = readFields(createNoisyMaxSchema(schemas), noisyMax, `the "noisyMax" of ${node.name}`, warnings);
    const width = node.states.length;
    const ranking = fields.ranking.map((name) => stateNamed(node, name).id);
    if (ranking.length !== width || new Set(ranking).size !== width) {
      const message = `The "ranking" of ${node.name} must name each of its states once, from absent to strongest.`;
      throw new InputError(message, "invalid-field", { node: node.name, field: "ranking" });
    }
    checkItemCount(node.name, "effects", fields.effects, parents.length, "parent");
    const readLabelledRow = (label: string, values: unknown) =>
      withErrorLocation(
        () => `${label} of ${node.name}`,
        () => readRow(values, width),
      );
    const rows = parents.flatMap(({ name, states }, p) => {
      const effect = fields.effects[p];
      const subject = `The effect of ${name} on ${node.name}`;
      checkItemCount(node.name, "effects", effect, states.length, `state of ${name}`, subject);
      return states.map((state, s) => readLabelledRow(`the row for ${name} = ${state.name} in the effects`, effect[s]));
    });
    rows.push(readLabelledRow("the leak", fields.leak ?? node.states.map(({ id }) => Number(id === ranking[0]))));
    const cells = markRemainders(rows.flat());
    let row = 0;
    const takeRow = () => cells.slice(row * width, ++row * width);
    return { type: "noisy-max", ranking, effects: parents.map(({ states }) => states.map(takeRow)), leak: takeRow() };
  },
  write({ ranking, effects, leak }, node) {
    const names = new Map(node.states.map(({ id, name }) => [id, name]));
    const effectLines = effects.map((rows) => `[${rows.map(formatRow).join(", ")}]`);
    const fields: Field[] = [
      ["ranking", formatInline(ranking.map((id) => names.get(id)))],
      ["effects", formatBlock("[]", effectLines, 4)],
      ["leak", formatRow(leak)],
    ];
    return [["noisyMax", formatObject(fields, 3)], formatRemainders(getStoredCells(node))];
  },
  getVersion: () => 1,
};
