import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  type LucideIcon,
} from "lucide-react";
import { CommandItem } from "../../commands/command-items.tsx";
import { useView } from "../../document/view.ts";
import { MenuSeparator, Submenu } from "../../kit/menu.tsx";
import type { arrangeCommands } from "./arrange-commands.ts";

function ArrangeItem({ command, icon: Icon }: { command: keyof typeof arrangeCommands; icon: LucideIcon }) {
  return <CommandItem command={command} mark={<Icon size={16} aria-hidden />} />;
}

/** The icons are here and not in the command table, so that they load with the menu. */
export function ArrangeMenu() {
  if (useView.getState().selection.size < 2) return null;
  return (
    <Submenu label="Arrange" icon={AlignStartVertical}>
      <ArrangeItem command="align-left" icon={AlignStartVertical} />
      <ArrangeItem command="align-centre" icon={AlignCenterVertical} />
      <ArrangeItem command="align-right" icon={AlignEndVertical} />
      <MenuSeparator />
      <ArrangeItem command="align-top" icon={AlignStartHorizontal} />
      <ArrangeItem command="align-middle" icon={AlignCenterHorizontal} />
      <ArrangeItem command="align-bottom" icon={AlignEndHorizontal} />
      <MenuSeparator />
      <ArrangeItem command="distribute-horizontally" icon={AlignHorizontalSpaceBetween} />
      <ArrangeItem command="distribute-vertically" icon={AlignVerticalSpaceBetween} />
    </Submenu>
  );
}
