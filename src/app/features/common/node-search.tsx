import { Plus, X } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { getNodeLabel, type Node, type NodeId } from "../../../core/network/network.ts";
import { Button } from "../../kit/button.tsx";
import { Picker } from "../../kit/picker.tsx";

interface AddNodeButtonProps extends ComponentProps<typeof Button> {
  pickerTitle: string;
  nodes: readonly Node[];
  /** Whether the search lists each node's name beside its title. */
  showsNames?: boolean;
  onPick: (node: NodeId) => void;
}

/** A button that opens a search among `nodes`. */
export function AddNodeButton({ pickerTitle, nodes, showsNames, onPick, ...buttonProps }: AddNodeButtonProps) {
  const [isOpen, setIsOpen] = useState(false);
  const toChoice = (node: Node) => ({
    id: node.id,
    label: getNodeLabel(node),
    detail: showsNames ? node.title && node.name : undefined,
    onPick: () => onPick(node.id),
  });
  return (
    <>
      <Button icon={Plus} disabled={nodes.length === 0} onClick={() => setIsOpen(true)} {...buttonProps} />
      {isOpen && <Picker title={pickerTitle} choices={nodes.map(toChoice)} onClose={() => setIsOpen(false)} />}
    </>
  );
}

export function NodeChip({ node, onRemove }: { node: Node; onRemove: () => void }) {
  return (
    <Button look="soft" className="max-w-full" aria-label={`Remove ${getNodeLabel(node)}`} onClick={onRemove}>
      <span className="truncate">{getNodeLabel(node)}</span>
      <X size={14} aria-hidden className="shrink-0" />
    </Button>
  );
}
