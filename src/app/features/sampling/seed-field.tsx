import { MAX_SEED } from "../../../core/query/sampling-options.ts";
import { WholeNumberField } from "../common/whole-number-field.tsx";
import { useSampling } from "./sampling-store.ts";

export function SeedField() {
  const value = useSampling((state) => state.seed);
  const onChange = (seed: number) => useSampling.setState({ seed });
  return <WholeNumberField label="Seed" value={value} min={0} max={MAX_SEED} className="w-16" onChange={onChange} />;
}
