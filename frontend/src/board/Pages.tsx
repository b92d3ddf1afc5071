import { Pager } from "../ui/Pager";
import { useT } from "./messages";

/** The page of `size` items that holds the one at `index`, or the last page. */
export function pageAt<Item>(items: Item[], index: number, size: number) {
  const within = Math.max(0, Math.min(index, items.length - 1));
  const first = within - (within % size);
  return { first, size, count: items.length, items: items.slice(first, first + size) };
}

type Props = { label: string; page: ReturnType<typeof pageAt>; onTurn(first: number): void };

export function Pages({ label, page: { first, size, count, items }, onTurn }: Props) {
  const t = useT();
  return (
    <Pager
      label={label}
      position={`${label} ${t("range", { first: first + 1, last: first + items.length, count })}`}
      onPrevious={first > 0 && (() => onTurn(first - size))}
      onNext={first + size < count && (() => onTurn(first + size))}
    />
  );
}
