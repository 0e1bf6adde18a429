import { useState } from "react";
import { hasProbabilityMass } from "../../../core/document/edits/state-edits.ts";
import { getNodeLabel, type Node, type StateId } from "../../../core/network/network.ts";
import { reportError } from "../../document/notices.ts";
import { closeDialog } from "../../document/view.ts";
import { FormButtons, Modal } from "../../kit/modal.tsx";
import { removeOrMergeState } from "./state-changes.ts";

export function RemoveState({ node, state }: { node: Node; state: StateId }) {
  const otherStates = node.states.filter(({ id }) => id !== state);
  const [shouldMerge, setShouldMerge] = useState(false);
  const [target, setTarget] = useState(otherStates[0]?.id);
  const name = node.states.find(({ id }) => id === state)?.name;
  return (
    <Modal title={`Remove ${name} from ${getNodeLabel(node)}`} onClose={closeDialog}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          closeDialog();
          removeOrMergeState(node.id, state, shouldMerge ? target : undefined).catch(reportError);
        }}
      >
        <p className="text-muted">
          {hasProbabilityMass(node, state)
            ? "This state holds probability. Where should that go?"
            : "A finding or scenario uses this state. It is kept only if you merge the state."}
        </p>
        <label className="flex items-center gap-2.5">
          <input
            type="radio"
            name="how"
            className="accent-accent"
            checked={!shouldMerge}
            onChange={() => setShouldMerge(false)}
          />
          Rescale the other states, keeping their proportions
        </label>
        <div className="flex items-center gap-2.5">
          <label className="flex shrink-0 items-center gap-2.5">
            <input
              type="radio"
              name="how"
              className="accent-accent"
              checked={shouldMerge}
              onChange={() => setShouldMerge(true)}
            />
            Merge it into
          </label>
          <select
            aria-label="State to merge into"
            className="field w-auto"
            value={target}
            onChange={(event) => {
              setTarget(event.target.value);
              setShouldMerge(true);
            }}
          >
            {otherStates.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </div>
        <FormButtons submitLabel="Remove state" onCancel={closeDialog} />
      </form>
    </Modal>
  );
}
