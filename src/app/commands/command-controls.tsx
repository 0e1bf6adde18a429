import { useSyncExternalStore } from "react";
import { useDocument } from "../document/document.ts";
import { useMode } from "../document/mode.ts";
import { useSettings } from "../document/settings.ts";
import { useView } from "../document/view.ts";
import { Button, type ButtonProps } from "../kit/button.tsx";
import { Tooltip } from "../kit/tooltip.tsx";
import { COMMAND_ICONS } from "./command-icons.ts";
import { COMMANDS, type CommandId, isAvailable, runCommand } from "./command-table.ts";
import { formatShortcut } from "./keys.ts";

function subscribe(onChange: () => void): () => void {
  const unsubscribers = [
    useDocument.subscribe(onChange),
    useView.subscribe(onChange),
    useSettings.subscribe(onChange),
    useMode.subscribe(onChange),
  ];
  return () => {
    for (const unsubscribe of unsubscribers) unsubscribe();
  };
}

export function useCommand(id: CommandId) {
  const command = COMMANDS[id];
  return {
    label: command.label,
    keys: formatShortcut(command),
    icon: COMMAND_ICONS[id],
    disabled: useSyncExternalStore(subscribe, () => !isAvailable(id)),
    checked: useSyncExternalStore(subscribe, () => command.isChecked?.()),
  };
}

export function CommandButton({ command, ...rest }: ButtonProps & { command: CommandId }) {
  const { label, keys, icon, disabled, checked } = useCommand(command);
  return (
    <Tooltip text={label} keys={keys}>
      <Button
        aria-label={label}
        aria-pressed={checked}
        icon={icon}
        disabled={disabled}
        onClick={() => runCommand(command)}
        {...rest}
      />
    </Tooltip>
  );
}
