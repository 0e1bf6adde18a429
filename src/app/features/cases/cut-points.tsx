import { ArrowLeftRight } from "lucide-react";
import { Fragment, useState } from "react";
import type { Cuts } from "../../../core/dataset/cases/value-matching.ts";
import type { Node } from "../../../core/network/network.ts";
import { describeReading } from "../../../core/network/number-echo.ts";
import { getLocalDecimalMark, listNumbers } from "../../../core/text/number-parser.ts";
import { IconButton } from "../../kit/button.tsx";
import { NumberEcho } from "../../kit/number-echo.tsx";

interface CutPointsProps {
  node: Node;
  cuts?: Cuts;
  onChange: (cuts: Cuts) => void;
}

const parseCutPoint = (text: string) => listNumbers(text, { decimalMark: getLocalDecimalMark() })[0] ?? Number.NaN;
const isStrictlyIncreasing = (numbers: readonly number[]) =>
  numbers.every((number, i) => number > (numbers[i - 1] ?? -Infinity));

/** The cut points between a node's states, for a numeric column. */
export function CutPoints({ node, cuts, onChange }: CutPointsProps) {
  const [texts, setTexts] = useState(() =>
    node.states.slice(1).map((_, i) => String(cuts?.at[i] ?? "").replace(".", getLocalDecimalMark())),
  );
  const [focusedIndex, setFocusedIndex] = useState<number>();
  const isReversed = cuts?.isReversed ?? false;
  const [lowest, ...higher] = isReversed ? node.states.toReversed() : node.states;
  const isInvalid = texts.every(Boolean) && !isStrictlyIncreasing(texts.map(parseCutPoint));
  const updateTexts = (typed: string[]) => {
    setTexts(typed);
    onChange({ at: isStrictlyIncreasing(typed.map(parseCutPoint)) ? typed.map(parseCutPoint) : [], isReversed });
  };
  return (
    <fieldset className="mb-2 flex flex-wrap items-center gap-1.5 rounded-lg bg-sunken py-1.5 pr-1.5 pl-3">
      <span className="mr-1 text-muted">Put numbers into ranges:</span>
      {lowest.name}
      {higher.map(({ id, name }, i) => (
        <Fragment key={id}>
          <span className="text-muted">&lt;</span>
          <input
            aria-label={`${name} starts at`}
            aria-invalid={isInvalid}
            inputMode="decimal"
            className="field h-7 w-16 px-1.5 py-0 text-center tabular-nums"
            value={texts[i] ?? ""}
            onFocus={() => setFocusedIndex(i)}
            onBlur={() => setFocusedIndex(undefined)}
            onChange={(event) => updateTexts(higher.map((_, j) => (j === i ? event.target.value : (texts[j] ?? ""))))}
          />
          <span className="text-muted">≤</span>
          {name}
        </Fragment>
      ))}
      <IconButton
        icon={ArrowLeftRight}
        label="Reverse the order of the states"
        className="ml-auto"
        onClick={() => onChange({ at: cuts?.at ?? [], isReversed: !isReversed })}
      />
      {focusedIndex !== undefined && <NumberEcho text={describeReading(texts[focusedIndex] ?? "")} />}
      {isInvalid && (
        <p role="alert" className="w-full text-danger">
          Give numbers that rise from left to right.
        </p>
      )}
    </fieldset>
  );
}
