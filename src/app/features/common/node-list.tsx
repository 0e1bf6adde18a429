import type { Node, NodeId } from "../../../core/network/network.ts";
import { AddNodeButton, NodeChip } from "./node-search.tsx";

interface NodeListProps {
  label: string;
  /** What an empty list means. */
  none: string;
  options: readonly Node[];
  value: readonly NodeId[];
  onChange: (value: readonly NodeId[]) => void;
}

/** A list of nodes, each with a button to remove it. */
export function NodeList({ label, none, options, value, onChange }: NodeListProps) {
  const chosen = value.flatMap((id) => options.find((node) => node.id === id) ?? []);
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      <span className="text-muted">{label}</span>
      {chosen.length === 0 && none}
      {chosen.map((node) => (
        <NodeChip key={node.id} node={node} onRemove={() => onChange(value.filter((id) => id !== node.id))} />
      ))}
      <AddNodeButton
        aria-label={`${label}: choose a node`}
        className="text-accent"
        pickerTitle={label}
        nodes={options.filter(({ id }) => !value.includes(id))}
        onPick={(id) => onChange([...value, id])}
      >
        Choose
      </AddNodeButton>
    </div>
  );
}
