import type { NetworkDocument } from "../../../core/document/document.ts";
import type { AxisName } from "../../../core/layout/selection-layout.ts";
import type { Command, Commands } from "../../commands/command.ts";
import { tryEdit } from "../../document/document.ts";
import { useView } from "../../document/view.ts";

type SelectionLayout = typeof import("../../../core/layout/selection-layout.ts");
type Arrange = (layout: SelectionLayout, network: NetworkDocument, selection: ReadonlySet<string>) => NetworkDocument;

function createArrangeCommand(label: string, minItemCount: number, arrange: Arrange): Command {
  return {
    label,
    isEnabled: () => useView.getState().selection.size >= minItemCount,
    async run() {
      const { selection } = useView.getState();
      const layout = await import("../../../core/layout/selection-layout.ts");
      tryEdit((network) => arrange(layout, network, selection));
    },
  };
}

const createAlignCommand = (side: string, axis: AxisName, fraction: number) =>
  createArrangeCommand(`Align ${side}`, 2, (layout, ...target) => layout.alignItems(...target, axis, fraction));

const createDistributeCommand = (direction: string, axis: AxisName) =>
  createArrangeCommand(`Distribute ${direction}`, 3, (layout, ...target) => layout.distributeItems(...target, axis));

export const arrangeCommands = {
  "align-left": createAlignCommand("left", "x", 0),
  "align-centre": createAlignCommand("centre", "x", 0.5),
  "align-right": createAlignCommand("right", "x", 1),
  "align-top": createAlignCommand("top", "y", 0),
  "align-middle": createAlignCommand("middle", "y", 0.5),
  "align-bottom": createAlignCommand("bottom", "y", 1),
  "distribute-horizontally": createDistributeCommand("horizontally", "x"),
  "distribute-vertically": createDistributeCommand("vertically", "y"),
} satisfies Commands;
