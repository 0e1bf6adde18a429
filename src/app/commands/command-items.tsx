import type { ReactNode } from "react";
import { MenuItem } from "../kit/menu.tsx";
import { useCommand } from "./command-controls.tsx";
import { type CommandId, runCommand } from "./command-table.ts";

export function CommandItem({ command, mark }: { command: CommandId; mark?: ReactNode }) {
  const { label, ...rest } = useCommand(command);
  return (
    <MenuItem {...rest} mark={mark} onSelect={() => runCommand(command)}>
      {label}
    </MenuItem>
  );
}

export function CommandItems({ commands }: { commands: readonly CommandId[] }) {
  return commands.map((command) => <CommandItem key={command} command={command} />);
}
