import { Eye, Plus, RefreshCw, Trash2 } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import type { NetworkDocument } from "../../../core/document/document.ts";
import { addScenario, editScenario, removeScenario, type Scenario } from "../../../core/document/scenarios.ts";
import { describeFinding } from "../../../core/evidence/findings.ts";
import { areInferenceEquivalent } from "../../../core/network/inference-equality.ts";
import { applyEdit, tryEdit, useDocument } from "../../document/document.ts";
import { updateBeliefs } from "../../document/update.ts";
import { Button, IconButton } from "../../kit/button.tsx";
import { LiveField } from "../../kit/live-field.tsx";

function Row({ network, scenario: { id, name, findings } }: { network: NetworkDocument; scenario: Scenario }) {
  const isShown = areInferenceEquivalent(network, { ...network, findings });
  const summary = findings.map((finding) => describeFinding(network, finding)).join("; ") || "No findings";
  return (
    <li className="flex items-center">
      <div className="-ml-1.5 min-w-0 flex-1">
        <LiveField
          aria-label="Scenario name"
          className="w-full truncate rounded-md px-1.5 font-medium -outline-offset-1 hover:bg-sunken"
          value={name}
          escapeCancels
          onChange={(text, gesture) =>
            applyEdit((current) => editScenario(current, id, { name: text.trim() }), gesture)
          }
          onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
        />
        <p className="truncate px-1.5 text-muted text-xs" title={summary}>
          {summary}
        </p>
      </div>
      <IconButton
        icon={Eye}
        label={`Show ${name} on the canvas`}
        aria-pressed={isShown}
        onClick={() => (isShown || tryEdit((current) => ({ ...current, findings }))) && updateBeliefs()}
      />
      <IconButton
        icon={RefreshCw}
        label={`Replace ${name} with the present findings`}
        disabled={isShown}
        onClick={() => tryEdit((current) => editScenario(current, id, { findings: current.findings }))}
      />
      <IconButton
        icon={Trash2}
        label={`Delete ${name}`}
        onClick={() => tryEdit((current) => removeScenario(current, id))}
      />
    </li>
  );
}

export function ScenarioList() {
  const network = useDocument((state) => state.network);
  const list = useRef<HTMLUListElement>(null);
  const saveScenario = () => {
    // The new row must be in the DOM before its name can be focused.
    flushSync(() => tryEdit((current) => addScenario(current)));
    list.current?.lastElementChild?.querySelector("input")?.select();
  };
  return (
    <>
      {!network.scenarios && (
        <p className="text-muted">
          Enter some findings on the canvas and save them under a name. Then enter others, and compare.
        </p>
      )}
      <ul ref={list} aria-label="Scenarios" className="space-y-1.5">
        {network.scenarios?.map((scenario) => (
          <Row key={scenario.id} network={network} scenario={scenario} />
        ))}
      </ul>
      <Button look="soft" icon={Plus} onClick={saveScenario}>
        Save the present findings
      </Button>
    </>
  );
}
