import { useMemo, useRef } from "react";
import type { Network, NodeId } from "../../../core/network/network.ts";
import type { DerivationOutcome, Solved } from "../../../core/query/derivation/derivation.ts";
import { type ExactMethod, isSampling, METHOD_NAMES, type Method, type Query } from "../../../core/query/query.ts";
import { formatNumber } from "../../../core/text/number-format.ts";
import { useHighlights } from "../../document/use-highlights.ts";
import { useJob } from "../../document/use-job.ts";
import { Button } from "../../kit/button.tsx";
import { Unsolved } from "../common/unsolved.tsx";
import { EliminationOrder } from "./elimination-order.tsx";
import { QueryAnswer } from "./query-answer.tsx";
import { useQueryStore } from "./query-store.ts";
import { Stepper } from "./stepper.tsx";

interface ExactViewProps {
  network: Network;
  query: Query;
  method: ExactMethod;
}

const ALTERNATIVES: readonly Method[] = ["elimination", "monte-carlo", "clustering"];

function Alternatives({ working, method }: { working: Exclude<DerivationOutcome, Solved>; method: Method }) {
  useHighlights(working.status === "declined" ? working.marks : undefined);
  if (working.status !== "declined" && working.status !== "too-large") return null;
  const canBeExact = working.status === "declined" && !working.byEveryExactMethod;
  return ALTERNATIVES.filter((other) => other !== method && (canBeExact || isSampling(other))).map((other) => (
    <Button key={other} look="outline" onClick={() => useQueryStore.setState({ method: other })}>
      Try {METHOD_NAMES[other]}
    </Button>
  ));
}

/** The answer to a question by one exact method, and its steps. */
export function ExactView({ network, query, method }: ExactViewProps) {
  const chosenOrder = useQueryStore((state) => (method === "elimination" ? state.order : undefined));
  const inputs = useMemo(
    () => [network, query, method, { order: chosenOrder }] satisfies [Network, Query, ExactMethod, object],
    [network, query, method, chosenOrder],
  );
  const { value, error } = useJob("derivation/deriveAnswer", inputs, "Working it out");
  // The previous derivation stays rendered while another order is computed, to avoid a layout shift.
  const last = useRef<{ query: Query; working: DerivationOutcome; order?: readonly NodeId[] }>(undefined);
  if (value) last.current = { query, working: value, order: value.status === "solved" ? value.order : chosenOrder };
  if (error) return <p role="alert">{error}</p>;
  if (last.current?.query !== query) return null;
  const { working, order } = last.current;

  return (
    <>
      {working.status === "solved" ? (
        <QueryAnswer network={network} query={query} values={working.values} />
      ) : (
        <Unsolved network={network} findings={query.findings} working={working}>
          <Alternatives working={working} method={method} />
        </Unsolved>
      )}
      {order && <EliminationOrder network={network} order={order} />}
      {order && working.status === "solved" && (
        <p className="text-muted">
          This order takes {formatNumber(working.cost.operations)} operations, and its largest table has{" "}
          {formatNumber(working.cost.largestTable ?? 0)} cells.
        </p>
      )}
      {working.status === "solved" && <Stepper steps={working.steps} />}
    </>
  );
}
