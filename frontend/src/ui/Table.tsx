import type { ReactNode } from "react";

/** Takes `thead` and `tbody`. When it is too wide it scrolls by itself, also by keyboard. Numbers get `class="number"`. */
export function Table({ label, className, children }: { label: string; className?: string; children: ReactNode }) {
  return (
    <div className={`table ${className ?? ""}`} role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>{children}</table>
    </div>
  );
}
