import type { ComponentProps } from "react";

import { Key } from "./Key";

type Props = ComponentProps<"button"> & {
  variant?: "primary" | "quiet" | "danger";
  small?: boolean;
  /** The key that does the same, shown as a key cap. Listening for it is up to the page. */
  keycap?: string;
};

export function Button({ variant, small, keycap, className, children, ...rest }: Props) {
  const classes = ["button", variant, small && "small", className].filter(Boolean).join(" ");
  return (
    <button type="button" className={classes} aria-keyshortcuts={keycap} {...rest}>
      {children}
      {keycap && <Key decorative>{keycap}</Key>}
    </button>
  );
}
