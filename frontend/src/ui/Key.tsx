import type { ReactNode } from "react";

/** A `decorative` key cap stays out of its control's accessible name. */
export function Key({ children, decorative }: { children: ReactNode; decorative?: boolean }) {
  return <kbd aria-hidden={decorative}>{children}</kbd>;
}
