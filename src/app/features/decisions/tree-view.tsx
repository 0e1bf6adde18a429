import { ChevronRight, Circle, Square, Star } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import type { Branch, DecisionTreeNode } from "../../../core/analysis/decisions/decision-tree.ts";
import { describeOption } from "../../../core/export/decision-text.ts";
import { getNode, getNodeLabel, type Network } from "../../../core/network/network.ts";
import { Exportable } from "../common/exportable.tsx";
import { Pending } from "../common/result-boxes.tsx";
import type { ResultRows } from "../common/result-sheet.ts";
import { Unsolved } from "../common/unsolved.tsx";
import { useMemoisedJob } from "../common/use-memoised-job.ts";
import { ProbabilityText } from "./probability-text.tsx";

interface TreeProps {
  network: Network;
  unit: string | undefined;
}

interface SubtreeProps extends TreeProps {
  /** One state index per ancestor in the tree. */
  path: readonly number[];
}

function BranchRow({
  fork: treeNode,
  branch,
  path,
  ...tree
}: SubtreeProps & { fork: DecisionTreeNode; branch: Branch }) {
  const { state, probability, value, next } = branch;
  const node = getNode(tree.network, treeNode.node);
  const isChoice = node.kind === "decision";
  const isBest = isChoice && probability > 0.5;
  const [isOpen, setOpen] = useState(path.length === 0 && next !== undefined && (isBest || !isChoice));
  const childPath = useMemo(() => [...path, state], [path, state]);
  const branchData = JSON.stringify([
    path.length + 1,
    getNodeLabel(node),
    node.states[state].name,
    isChoice ? null : probability,
    isBest ? "best" : "",
    value,
  ]);
  const Shape = isChoice ? Square : Circle;
  const content = (
    <>
      <ChevronRight
        size={14}
        aria-hidden
        className={`shrink-0 text-muted ${treeNode.isLast ? "invisible" : ""} ${isOpen ? "rotate-90" : ""}`}
      />
      <Shape
        size={10}
        strokeWidth={3}
        aria-hidden
        className={`shrink-0 ${isBest ? "fill-accent text-accent" : "text-link"}`}
      />
      <span className="flex min-w-0 flex-1 flex-wrap gap-x-1 py-1">
        <span className="truncate text-muted" title={getNodeLabel(node)}>
          {getNodeLabel(node)}
        </span>{" "}
        <span className={isBest ? "font-semibold text-accent" : ""}>{node.states[state].name}</span>
      </span>{" "}
      <span className="text-muted text-xs">
        {isBest && <Star size={12} role="img" aria-label="best" className="fill-accent text-accent" />}
        {!isChoice && <ProbabilityText probability={probability} />}
      </span>{" "}
      <span className={`min-w-17 whitespace-nowrap text-right tabular-nums ${isBest ? "font-semibold" : ""}`}>
        {describeOption(value, tree.unit) ?? "?"}
      </span>
    </>
  );
  const rowClassName = "flex min-h-7 w-full items-center gap-1.5 rounded-md pr-1 text-left";
  if (treeNode.isLast)
    return (
      <li data-branch={branchData} className={rowClassName}>
        {content}
      </li>
    );
  return (
    <li data-branch={branchData}>
      <button
        type="button"
        aria-expanded={isOpen}
        className={`${rowClassName} hover:bg-sunken`}
        onClick={() => setOpen(!isOpen)}
      >
        {content}
      </button>
      {isOpen && (
        <div className={path.length < 10 ? "ml-1.5 border-l pl-1.5" : ""}>
          {next ? <Branches {...tree} path={childPath} fork={next} /> : <LazySubtree {...tree} path={childPath} />}
        </div>
      )}
    </li>
  );
}

function Branches({ fork: treeNode, ...subtree }: SubtreeProps & { fork: DecisionTreeNode }) {
  return (
    <ul>
      {treeNode.branches.map((branch) => (
        <BranchRow key={branch.state} {...subtree} fork={treeNode} branch={branch} />
      ))}
    </ul>
  );
}

/** A subtree that is computed only when it is expanded. */
function LazySubtree(subtree: SubtreeProps) {
  const { network, path } = subtree;
  const job = useMemoisedJob("decisions/expandTree", [network, path], "Growing the tree");
  if (job.value === undefined) return <Pending job={job} />;
  if (job.value === null) return <p className="text-muted">Nothing is left to decide or to find out.</p>;
  if ("status" in job.value) return <Unsolved network={network} working={job.value} />;
  return <Branches {...subtree} fork={job.value} />;
}

const ROOT_PATH: readonly number[] = [];

export function TreeView(tree: TreeProps) {
  const section = useRef<HTMLElement>(null);
  // Subtrees are computed and held by the rows that are expanded, so the rendered rows are the only complete list.
  const getRows = (): ResultRows => [
    ["Depth", "Node", "State", "Probability", "Choice", "Expected utility"],
    ...[...(section.current?.querySelectorAll<HTMLElement>("[data-branch]") ?? [])].map(({ dataset }) =>
      JSON.parse(dataset.branch ?? "[]"),
    ),
  ];
  return (
    <section ref={section} aria-label="Decision tree" className="space-y-2">
      <Exportable name="Decision tree" getRows={getRows} isChart>
        <LazySubtree {...tree} path={ROOT_PATH} />
      </Exportable>
      <p className="text-muted text-xs">
        Each figure is the expected utility once that branch is taken. Rolling back, round branches are averaged by
        their chances, and of square ones{" "}
        {tree.network.decisionMemory
          ? "the policy's is taken. It may not be the highest, because a decision does not see all that lies above it."
          : "the highest is taken."}
      </p>
    </section>
  );
}
