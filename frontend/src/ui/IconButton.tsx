import type { ComponentProps } from "react";

import { Button } from "./Button";
import { capOf } from "./keys";

const PATHS = {
  previous: "M10 3 5 8l5 5",
  next: "m6 3 5 5-5 5",
  undo: "M5.5 2.5 2 6l3.5 3.5M2 6h7.5a3.75 3.75 0 0 1 0 7.5H7",
  redo: "M10.5 2.5 14 6l-3.5 3.5M14 6H6.5a3.75 3.75 0 0 0 0 7.5H9",
  history: "M8 4.5V8l2.5 1.5M14.5 8a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0",
};

export type Icon = keyof typeof PATHS;

type Props = ComponentProps<"button"> & { icon: Icon; label: string; keyName: string };

/** Its tooltip names the key that does the same. */
export function IconButton({ icon, label, keyName, ...rest }: Props) {
  return (
    <Button small variant="quiet" aria-label={label} title={`${label} (${capOf(keyName)})`} {...rest}>
      <svg
        width="16"
        height="16"
        viewBox="0 0 16 16"
        fill="none"
        stroke="currentColor"
        strokeWidth="1.5"
        strokeLinecap="round"
        strokeLinejoin="round"
        aria-hidden
      >
        <path d={PATHS[icon]} />
      </svg>
    </Button>
  );
}
