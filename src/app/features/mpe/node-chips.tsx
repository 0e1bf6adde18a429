import { Plus } from "lucide-react";
import { getNode, type Network, type NodeId } from "../../../core/network/network.ts";
import { useView } from "../../document/view.ts";
import { Button } from "../../kit/button.tsx";
import { AddNodeButton, NodeChip } from "../common/node-search.tsx";

interface NodeChipsProps {
  network: Network;
  value: readonly NodeId[];
  onChange: (nodes: readonly NodeId[]) => void;
}

/** Some nodes with states, added by a search or from the selection. */
export function NodeChips({ network, value, onChange }: NodeChipsProps) {
  const selection = useView((view) => view.selection);
  const chosen = new Set(value);
  const others = network.nodes.filter(({ id, states }) => states.length > 0 && !chosen.has(id));
  const selected = others.flatMap(({ id }) => (selection.has(id) ? [id] : []));
  return (
    <div className="flex flex-wrap gap-1.5">
      {value.map((id) => (
        <NodeChip key={id} node={getNode(network, id)} onRemove={() => onChange(value.filter((each) => each !== id))} />
      ))}
      <AddNodeButton
        look="outline"
        pickerTitle="Node to explain"
        nodes={others}
        showsNames
        onPick={(id) => onChange([...value, id])}
      >
        Add a node
      </AddNodeButton>
      {selected.length > 0 && (
        <Button look="outline" icon={Plus} onClick={() => onChange([...value, ...selected])}>
          Add the {selected.length > 1 && `${selected.length} `}selected
        </Button>
      )}
    </div>
  );
}
