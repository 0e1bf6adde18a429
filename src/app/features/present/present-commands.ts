import type { Commands } from "../../commands/command.ts";
import { useMode } from "../../document/mode.ts";
import { hasNodes } from "../editing/edit-commands.ts";
import { advanceSlide, startPresenting, stopPresenting, togglePredictFirst } from "./present.ts";

const isPresenting = () => useMode.getState().isPresenting;

export const presentCommands = {
  present: {
    label: "Present",
    keys: ["Shift+P"],
    isEnabled: () => hasNodes() && !isPresenting(),
    run: startPresenting,
  },
  "next-slide": {
    label: "Next step or scenario",
    keys: ["PageDown", "ArrowRight"],
    isEnabled: isPresenting,
    run: () => advanceSlide(1),
  },
  "previous-slide": {
    label: "Previous step or scenario",
    keys: ["PageUp", "ArrowLeft"],
    isEnabled: isPresenting,
    run: () => advanceSlide(-1),
  },
  "hide-bars": {
    label: "Hide bars until Update",
    // A clicker's third button sends one of the last two.
    keys: ["H", "B", "."],
    isEnabled: isPresenting,
    isChecked: () => useMode.getState().asksFirst,
    run: togglePredictFirst,
  },
  "stop-presenting": { label: "Stop presenting", keys: ["Escape"], isEnabled: isPresenting, run: stopPresenting },
} satisfies Commands;
