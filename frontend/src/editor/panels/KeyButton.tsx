import type { ComponentProps } from "react";

import { Button } from "../../ui/Button";
import { Key } from "../../ui/Key";
import { capOf } from "../../ui/keys";
import { useEditing } from "../context";
import { commandsOf } from "../desk/commands";

type Props = ComponentProps<typeof Button> & { keyName: string | undefined };

/** A button that shows its key, and does what that key does unless it has an `onClick` of its own. */
export function KeyButton({ keyName, children, disabled, ...rest }: Props) {
  const { desk, press } = useEditing();
  const off = disabled || (rest.onClick ? !desk.editable : !(keyName! in commandsOf(desk)));
  return (
    <Button
      small
      disabled={off}
      aria-keyshortcuts={keyName?.replace("Ctrl", "Control")}
      onClick={() => press(keyName!)}
      {...rest}
    >
      {children}
      {keyName && !off && <Key decorative>{capOf(keyName)}</Key>}
    </Button>
  );
}
