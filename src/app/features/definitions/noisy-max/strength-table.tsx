import { ChevronLeft } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, memo } from "react";
import { flushSync } from "react-dom";
import { shallow } from "zustand/shallow";
import { type CellUnit, formatEditableCell } from "../../../../core/network/cell.ts";
import {
  getInactiveState,
  setInactiveState,
  sumStrengths,
  swapRanks,
} from "../../../../core/network/definitions/noisy-max/edits.ts";
import type { NoisyMaxNode } from "../../../../core/network/definitions/noisy-max/noisy-max.ts";
import { getNodeLabel, type Node } from "../../../../core/network/network.ts";
import { describeProbability } from "../../../../core/network/number-echo.ts";
import { getIncompleteRows } from "../../../../core/network/table.ts";
import { applyEdit, tryEdit } from "../../../document/document.ts";
import { LiveField } from "../../../kit/live-field.tsx";
import {
  createNoisyMaxEdit,
  getStrengthColumns,
  parseStrength,
  pasteStrengths,
  type StrengthRow,
  setStrength,
} from "./strength-rows.ts";

function InactiveStateSelect({ node, parent }: { node: NoisyMaxNode; parent: Node }) {
  return (
    <select
      aria-label={`${getNodeLabel(parent)} has no effect when`}
      className="noisy-choice w-full text-muted"
      value={getInactiveState(node, parent)}
      onChange={({ target }) =>
        tryEdit(createNoisyMaxEdit(node.id, (current) => setInactiveState(current, parent, Number(target.value))))
      }
    >
      {parent.states.map(({ id, name }, state) => (
        <option key={id} value={state}>
          {name}
        </option>
      ))}
      <option value={-1}>(never)</option>
    </select>
  );
}

function StrengthHeading({ node, rank }: { node: NoisyMaxNode; rank: number }) {
  const { ranking } = node.definition;
  const { id, name } = node.states[getStrengthColumns(node)[rank - 1]];
  return (
    <th title={name} className="w-22">
      <span className="flex items-center justify-end">
        {rank > 1 && (
          <button
            type="button"
            className="card-button -ml-2 size-5"
            aria-label={`Make ${name} weaker`}
            title={`Make ${name} weaker`}
            onClick={() => tryEdit(createNoisyMaxEdit(node.id, (current) => swapRanks(current, id, ranking[rank - 1])))}
          >
            <ChevronLeft size={13} aria-hidden />
          </button>
        )}
        <span className="truncate">{ranking.length > 2 ? name : "Strength"}</span>
      </span>
    </th>
  );
}

/** Enter moves the focus in reading order; the arrow keys move it vertically. */
function moveFocus(event: KeyboardEvent<HTMLInputElement>, width: number): void {
  const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: width, ArrowUp: -width }[event.key];
  if (step === undefined || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const fields = [...(event.currentTarget.closest("table")?.querySelectorAll("input") ?? [])];
  fields[fields.indexOf(event.currentTarget) + step]?.focus();
}

interface StrengthRowProps {
  node: NoisyMaxNode;
  line: StrengthRow;
  /** Undefined for the leak. */
  parent?: Node;
  isFirstOfParent: boolean;
  isExcess: boolean;
  unit: CellUnit;
}

/** A keystroke creates a new node but changes only one of possibly hundreds of rows. */
function areRowPropsEqual(a: StrengthRowProps, b: StrengthRowProps): boolean {
  const getRenderedValues = ({ node: { id, states, definition }, line, ...rest }: StrengthRowProps) => [
    ...[id, states, definition.ranking, definition.effects[line.parentIndex]],
    ...Object.values(line),
    ...Object.values(rest),
  ];
  return shallow(getRenderedValues(a), getRenderedValues(b));
}

const StrengthTableRow = memo(({ node, line, parent, isFirstOfParent, isExcess, unit }: StrengthRowProps) => {
  const columns = getStrengthColumns(node);
  return (
    <tr data-row={line.row} data-excess={isExcess}>
      <td title={line.label}>
        {parent ? (
          <span className="flex">
            <span className="truncate">{getNodeLabel(parent)}</span>
            <span className="max-w-2/3 shrink-0 truncate whitespace-pre">{` = ${parent.states[line.state].name}`}</span>
          </span>
        ) : (
          line.label
        )}
      </td>
      {columns.map((state) => (
        <td key={node.states[state].id} className="px-1!">
          <LiveField
            aria-label={columns.length > 1 ? `${line.label} gives ${node.states[state].name}` : line.label}
            className="field block text-ellipsis rounded-md px-1.5 py-px text-right"
            inputMode="decimal"
            value={formatEditableCell(line.cells[state], unit)}
            echo={(text) => describeProbability(text, unit)}
            onChange={(text, gesture) =>
              applyEdit(
                createNoisyMaxEdit(node.id, (current) => setStrength(current, line, state, parseStrength(text, unit))),
                gesture,
              )
            }
            onFocus={({ target }) => target.select()}
            onKeyDown={(event) => moveFocus(event, columns.length)}
          />
        </td>
      ))}
      <td className="px-1!">{parent && isFirstOfParent && <InactiveStateSelect node={node} parent={parent} />}</td>
    </tr>
  );
}, areRowPropsEqual);

interface StrengthTableProps {
  node: NoisyMaxNode;
  parents: readonly Node[];
  lines: readonly StrengthRow[];
  unit: CellUnit;
}

export function StrengthTable({ node, parents, lines, unit }: StrengthTableProps) {
  const columns = getStrengthColumns(node);
  const incompleteRows = new Set(getIncompleteRows(node));
  const handlePaste = (event: ClipboardEvent) => {
    const text = event.clipboardData.getData("text/plain");
    const field = event.target;
    if (!(field instanceof HTMLInputElement) || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    const fieldIndex = [...event.currentTarget.querySelectorAll("input")].indexOf(field);
    const [line, column] = [Math.floor(fieldIndex / columns.length), fieldIndex % columns.length];
    // Blurring discards the field's draft, which would hide the pasted number.
    field.blur();
    const applyPaste = (current: NoisyMaxNode) =>
      pasteStrengths(current, lines.slice(line), columns.slice(column), text, unit);
    flushSync(() => tryEdit(createNoisyMaxEdit(node.id, applyPaste)));
    field.focus();
  };
  return (
    <div className="noisy-strengths">
      <table aria-label="Strengths" className="w-full table-fixed" style={{ minWidth: 220 + 88 * columns.length }}>
        <thead className="sticky top-0 bg-sunken">
          <tr className="h-8">
            <th>Cause</th>
            {columns.map((state, i) => (
              <StrengthHeading key={node.states[state].id} node={node} rank={i + 1} />
            ))}
            <th className="w-28 text-left! font-normal! text-muted text-xs">No effect when</th>
          </tr>
        </thead>
        <tbody onPaste={handlePaste}>
          {lines.map((line, index) => (
            <StrengthTableRow
              key={line.key}
              {...{ node, line, unit }}
              parent={parents[line.parentIndex]}
              isFirstOfParent={lines[index - 1]?.parentIndex !== line.parentIndex}
              isExcess={incompleteRows.has(line.row) && sumStrengths(node, line.cells) > 1}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}
