import { getColumnLabel } from "../../../core/dataset/cases/column-matching.ts";
import { explainMismatch, type Mismatch } from "../../../core/dataset/cases/mismatches.ts";
import { formatCountWithNoun, selectPluralForm } from "../../../core/text/list-format.ts";
import { Button } from "../../kit/button.tsx";
import type { DataProps } from "./case-source.tsx";
import { setUnmatched, useCases } from "./case-store.ts";

const MAX_LISTED_MISMATCHES = 5;

interface UnmatchedListProps extends DataProps {
  cells: number;
  found: readonly Mismatch[];
  onReview: () => void;
}

/** The unmatched values. They block every tool until the user maps them. */
export function UnmatchedList({ network, matched, cells, found, onReview }: UnmatchedListProps) {
  const unmatched = useCases(({ overrides }) => overrides.unmatched);
  const headline = `${formatCountWithNoun(cells, "value", "values")} ${selectPluralForm(cells, "does", "do")} not match`;
  if (unmatched) {
    return (
      <p className="flex items-center justify-between gap-2 rounded-lg bg-warning-soft py-1.5 pr-1.5 pl-3">
        {headline}: {unmatched === "skip" ? "such cases are left out." : "counted as missing."}
        <Button onClick={() => setUnmatched(undefined)}>Change</Button>
      </p>
    );
  }
  const shown = found.slice(0, MAX_LISTED_MISMATCHES);
  const rest = shown.reduce((remaining, { count }) => remaining - count, cells);
  return (
    <div role="alert" className="space-y-2 rounded-lg bg-warning-soft p-3">
      <p className="font-semibold">{headline}</p>
      <ul className="break-words">
        {shown.map(({ column, value, count, firstRow }, index) => (
          <li key={`${column} ${value}`}>
            Row {firstRow}, {getColumnLabel(matched.sheet, column)}:{" "}
            <b className="font-medium">“{value.slice(0, 60)}”</b>
            {count > 1 && ` and in ${formatCountWithNoun(count - 1, "other row", "other rows")}`}
            <span className="block text-muted text-xs">It {explainMismatch(network, matched, shown[index])}.</span>
          </li>
        ))}
        {rest > 0 && <li>and {formatCountWithNoun(rest, "other value", "other values")}</li>}
      </ul>
      <div className="flex flex-wrap gap-1.5">
        <Button look="primary" onClick={onReview}>
          Mend
        </Button>
        <Button look="outline" onClick={() => setUnmatched("missing")}>
          Count as missing
        </Button>
        <Button look="outline" onClick={() => setUnmatched("skip")}>
          Leave cases out
        </Button>
      </div>
    </div>
  );
}
