import type { NodeId } from "../../../core/network/network.ts";
import { useToolSetting } from "../../document/tool-settings.ts";

/** The settings of Learn tables, which cross-validation also reads. Without `priorWeight`, experience is used. */
export function useLearningSettings() {
  const [priorWeight, setPriorWeight] = useToolSetting<number>("learn/priorWeight");
  const [keep, setKeep] = useToolSetting<readonly NodeId[]>("learn/keep", []);
  return { priorWeight, setPriorWeight, keep, setKeep };
}
