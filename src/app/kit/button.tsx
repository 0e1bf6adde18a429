import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Tooltip } from "./tooltip.tsx";

const VARIANT_CLASSES = {
  quiet: "enabled:hover:bg-sunken aria-expanded:bg-sunken aria-pressed:bg-accent-soft aria-pressed:text-accent",
  outline: "border border-line-strong bg-surface enabled:hover:bg-sunken",
  soft: "bg-accent-soft text-accent enabled:hover:brightness-95",
  primary: "bg-accent text-on-accent enabled:hover:brightness-110",
};

export interface ButtonProps extends ComponentProps<"button"> {
  look?: keyof typeof VARIANT_CLASSES;
  icon?: LucideIcon;
}

export function Button({ look = "quiet", icon: Icon, className = "", children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`inline-flex h-8 min-w-8 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-lg font-medium transition-colors disabled:opacity-40 ${children ? "px-2.5" : ""} ${VARIANT_CLASSES[look]} ${className}`}
      {...rest}
    >
      {Icon && <Icon size={16} aria-hidden className="shrink-0" />}
      {children}
    </button>
  );
}

/** A button with only an icon, named by its label and a tooltip. */
export function IconButton({ label, keys, ...rest }: ButtonProps & { icon: LucideIcon; label: string; keys?: string }) {
  return (
    <Tooltip text={label} keys={keys}>
      <Button aria-label={label} {...rest} />
    </Tooltip>
  );
}
