/** Speech input types letters, so keys without Ctrl or Alt can be switched off (WCAG 2.1.4). */

const STORED = "samenloop.single-keys";

export function areSingleKeysOn(): boolean {
  return localStorage.getItem(STORED) !== "off";
}

export function switchSingleKeys(on: boolean) {
  localStorage.setItem(STORED, on ? "on" : "off");
}

export function isSwitchedOff(key: string): boolean {
  return /^(Shift\+)?.$/.test(key) && !areSingleKeysOn();
}
