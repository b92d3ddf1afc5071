/**
 * A key press by name, such as "A", "Shift+N", "3" or "Ctrl+Enter". A letter is the one printed on the key. A digit is
 * its place in the top row, because AZERTY has the digits under Shift. ⌘ counts as Ctrl.
 */
export function keyOf(event: KeyboardEvent): string {
  const held = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.altKey ? "Alt+" : "");
  if (event.key === "?") return `${held}?`;
  const digit = /^Digit(\d)$/.exec(event.code)?.[1] ?? /^\d$/.exec(event.key)?.[0];
  if (digit) return held + digit;
  const name = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return held + (event.shiftKey ? "Shift+" : "") + name;
}

/** Whether the key press belongs to the control that has the keyboard. */
export function isForControl({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("textarea, select, input:not([type=checkbox])")) return true;
  return target.matches("button, a, input, summary") && (key === " " || key === "Enter") && !ctrlKey && !metaKey;
}

const CAPS: Record<string, string> = {
  Shift: "⇧",
  Enter: "↵",
  Escape: "Esc",
  Delete: "Del",
  Backspace: "⌫",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/** The name as a key cap shows it. */
export function capOf(key: string): string {
  return key
    .split("+")
    .map((part) => CAPS[part] ?? part)
    .join(" ");
}
