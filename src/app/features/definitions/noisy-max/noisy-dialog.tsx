import { useEffect, useRef } from "react";
import { sumStrengths, swapRanks } from "../../../../core/network/definitions/noisy-max/edits.ts";
import {
  getRankedStates,
  isNoisyMax,
  type NoisyMaxNode,
} from "../../../../core/network/definitions/noisy-max/noisy-max.ts";
import { getNodeLabel, getParents, type Node } from "../../../../core/network/network.ts";
import { getIncompleteRows } from "../../../../core/network/table.ts";
import { formatCountWithNoun } from "../../../../core/text/list-format.ts";
import { tryEdit, useDocument } from "../../../document/document.ts";
import { useSettings } from "../../../document/settings.ts";
import { closeTable, useView } from "../../../document/view.ts";
import { Button } from "../../../kit/button.tsx";
import { UnitSwitch } from "../../table/table-tools.tsx";
import { DialogFrame, useWindowWidth } from "../dialog/dialog-frame.tsx";
import { useOpenNode } from "../use-open-node.ts";
import { NoisyPreview, PREVIEW_COLUMN_WIDTH } from "./noisy-preview.tsx";
import { createNoisyMaxEdit, getStrengthRows, type StrengthRow } from "./strength-rows.ts";
import { StrengthTable } from "./strength-table.tsx";
import "./noisy.css";

function AbsentStateSelect({ node }: { node: NoisyMaxNode }) {
  const [absent, ...present] = getRankedStates(node, node.definition).map((state) => node.states[state]);
  return (
    <p className="shrink-0 px-3 pb-2">
      {getNodeLabel(node)} is{" "}
      <select
        aria-label="Absent state"
        className="noisy-choice max-w-40 bg-sunken font-medium"
        value={absent.id}
        onChange={({ target }) =>
          tryEdit(createNoisyMaxEdit(node.id, (current) => swapRanks(current, absent.id, target.value)))
        }
      >
        {node.states.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>{" "}
      unless something causes it.{" "}
      <span className="text-muted">
        {present.length === 1
          ? `A strength is the chance that one cause alone makes it ${present[0].name}.`
          : "Give the chance that a cause alone brings each state. The rightmost wins."}
      </span>
    </p>
  );
}

function describeProgress(node: NoisyMaxNode, lines: readonly StrengthRow[]): string {
  const incompleteRows = new Set(getIncompleteRows(node));
  const incompleteLines = lines.filter(({ row }) => incompleteRows.has(row));
  const excess = incompleteLines.find(({ cells }) => sumStrengths(node, cells) > 1);
  if (excess) return `The chances for ${excess.label} add up to more than 100%.`;
  if (incompleteLines.length === 1 && incompleteLines[0] === lines.at(-1))
    return "Type 0 for the leak if nothing else can cause it.";
  return incompleteLines.length > 0
    ? `${formatCountWithNoun(incompleteLines.length, "cause", "causes")} unfinished.`
    : "All filled in.";
}

/** A field reverts invalid text on blur, and unmounting fires no blur event. */
function blurAndClose(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  closeTable();
}

/** A noisy-OR or noisy-MAX, edited by the strengths of its causes beside the table that they give. */
function NoisyMaxEditor({ node, parents }: { node: NoisyMaxNode; parents: readonly Node[] }) {
  const dialog = useRef<HTMLDivElement>(null);
  const unit = useSettings((settings) => settings.unit);
  const opened = useView((view) => view.table);
  const lines = getStrengthRows(node, parents);
  useEffect(() => {
    const fields = [...(dialog.current?.querySelectorAll("input") ?? [])];
    const inRow = fields.filter((field) => field.closest(`[data-row="${opened?.row}"]`));
    ([...inRow, ...fields].find(({ value }) => value === "") ?? inRow[0] ?? fields[0] ?? dialog.current)?.focus();
  }, [opened]);

  const width = node.states.length;
  const dialogWidth = Math.min(useWindowWidth() - 16, 920, 345 + (88 + PREVIEW_COLUMN_WIDTH) * width);
  const widths = { dialogWidth, minWidth: Math.min(dialogWidth, 420) };
  return (
    <DialogFrame ref={dialog} {...{ node, parents, widths }} lineCount={lines.length} onEscape={blurAndClose}>
      <AbsentStateSelect node={node} />
      <div className="@container flex min-h-0 border-y">
        <div className="noisy-panes">
          <StrengthTable key={unit} {...{ node, parents, lines, unit }} />
          <NoisyPreview {...{ node, parents, unit }} />
        </div>
      </div>
      <div className="flex shrink-0 items-center gap-3 p-2 pl-2.5">
        <UnitSwitch unit={unit} />
        <p role="status" className="min-w-0 flex-1 text-muted text-xs">
          {describeProgress(node, lines)}
        </p>
        <Button look="soft" onClick={closeTable}>
          Done
        </Button>
      </div>
    </DialogFrame>
  );
}

export default function NoisyDialog() {
  const node = useOpenNode();
  const network = useDocument((state) => state.network);
  return node && isNoisyMax(node) && <NoisyMaxEditor key={node.id} node={node} parents={getParents(network, node)} />;
}
