import { useEffectEvent, useLayoutEffect } from "react";

import { isForControl, keyOf } from "./keys";
import { isSwitchedOff } from "./singleKeys";

/** By the names that `keyOf` gives. A falsy entry leaves the key to the browser. */
export function useKeys(keys: Record<string, (() => unknown) | false | undefined>) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const name = keyOf(event);
    const run = keys[name];
    if (!run || isForControl(event) || isSwitchedOff(name)) return;
    event.preventDefault();
    // A key that is held a little too long must not decide on chains that nobody has read.
    if (!event.repeat || /Arrow|Ctrl.*[YZ]/.test(name)) run();
  });
  // Before painting: what can be seen must already answer to its key.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
