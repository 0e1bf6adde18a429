import { useMemo } from "react";
import { describeStatement } from "../../../core/analysis/independence/descriptions.ts";
import { independenceStatements, type Statement } from "../../../core/analysis/independence/separation.ts";
import type { NodeId } from "../../../core/network/network.ts";
import type { Highlights, NodeHighlight } from "../../../core/query/derivation/highlights.ts";
import { useToolSetting } from "../../document/tool-settings.ts";
import { useHighlights } from "../../document/use-highlights.ts";
import { useShownCount } from "../common/use-shown-count.tsx";
import type { ViewProps } from "./result-notes.tsx";

function createStatementHighlights({ node, independentOf, given }: Statement): Highlights {
  return {
    nodes: [
      { node, role: "focus" },
      ...independentOf.map((id): NodeHighlight => ({ node: id, role: "shaded", label: "independent" })),
      ...given.map((id): NodeHighlight => ({ node: id, role: "blocked", label: "given" })),
    ],
  };
}

export function Statements({ network }: ViewProps) {
  const [shown, more] = useShownCount(40);
  const [picked, setPicked] = useToolSetting<NodeId>("explain/statement");
  const statements = useMemo(() => {
    const first: Statement[] = [];
    for (const statement of independenceStatements(network)) if (first.push(statement) > shown) break;
    return first;
  }, [network, shown]);
  const selectedStatement = statements.find(({ node }) => node === picked);
  useHighlights(useMemo(() => selectedStatement && createStatementHighlights(selectedStatement), [selectedStatement]));
  if (statements.length === 0) return <p>Every pair of nodes is linked, so this network states no independence.</p>;
  return (
    <>
      <p className="text-muted">
        What the links alone say, before any finding: each node is independent of the nodes before it, given its
        parents. All other independence follows from these. Click one to see it.
      </p>
      <ol aria-label="Independence statements" className="space-y-1.5">
        {statements.slice(0, shown).map((statement) => (
          <li key={statement.node}>
            <button
              type="button"
              aria-pressed={statement === selectedStatement}
              className="w-full rounded-lg border px-2.5 py-2 text-left hover:bg-sunken aria-pressed:border-accent"
              onClick={() => setPicked(statement === selectedStatement ? undefined : statement.node)}
            >
              {describeStatement(network, statement)}
            </button>
          </li>
        ))}
      </ol>
      {statements.length > shown && more}
    </>
  );
}
