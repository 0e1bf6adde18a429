import type { Command } from "./command.ts";

type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

/** A key press in the notation of `Command.keys`. */
export function getKeyCombination({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyPress): string {
  // On a Greek or Cyrillic keyboard a shortcut is matched by physical key.
  const name = /^\p{L}$/u.test(key) ? (/[a-z]/i.test(key) ? key.toUpperCase() : code.replace("Key", "")) : key;
  // Which symbols need Shift depends on the keyboard.
  const isSymbol = /^[^A-Z]$/.test(name);
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && !isSymbol && "Shift", name]
    .filter(Boolean)
    .join("+");
}

const ARROWS: Record<string, string> = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

export function formatKeyCombination(keys: string): string {
  const text = keys.replace(/Arrow(\w+)/, (_, direction) => ARROWS[direction]).replace("Escape", "Esc");
  const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
  return isApple ? text.replace("Mod+", "⌘").replace("Shift+", "⇧").replace("Alt+", "⌥") : text.replace("Mod", "Ctrl");
}

export function formatShortcut({ keys }: Command): string | undefined {
  return keys && formatKeyCombination(keys[0]);
}
