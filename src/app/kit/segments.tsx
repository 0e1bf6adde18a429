import { ToggleGroup } from "radix-ui";

interface SegmentsProps<Id extends string> {
  label: string;
  options: readonly { id: Id; label: string }[];
  value: Id;
  onChange: (id: Id) => void;
  /** Lighter, for a choice within a choice. */
  isMinor?: boolean;
}

/** A row of options, of which one is always chosen. */
export function Segments<Id extends string>({ label, options, value, onChange, isMinor }: SegmentsProps<Id>) {
  const chosen = isMinor
    ? "text-xs aria-checked:bg-accent-soft aria-checked:text-accent"
    : "aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-island";
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      value={value}
      onValueChange={(id) => id && onChange(id as Id)}
      className={`flex flex-wrap gap-0.5 ${isMinor ? "" : "rounded-lg bg-sunken p-0.5"}`}
    >
      {options.map((option) => (
        <ToggleGroup.Item
          key={option.id}
          value={option.id}
          className={`h-7 flex-auto whitespace-nowrap rounded-md px-2 font-medium text-muted hover:text-ink ${chosen}`}
        >
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
