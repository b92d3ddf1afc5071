import { useEffect, useState } from "react";

import type { Article } from "./queries";

/** The article being looked at. It is a place in one of the two lists, so that it passes on when an article leaves. */
export function useCursor(members: Article[], outsiders: Article[]) {
  const [place, setPlace] = useState({ outside: false, index: 0 });
  const all = [...members, ...outsiders];
  const list = place.outside ? outsiders : members;
  const current = list[Math.min(place.index, list.length - 1)] ?? all[0];
  const focus = (article: Article | undefined) => document.querySelector<HTMLElement>(`[data-article="${article?.number}"]`)?.focus();

  useEffect(() => {
    if (document.activeElement?.matches("body, [data-article]")) focus(current);
  }, [current]);

  return {
    current,
    isMember: current !== undefined && members.includes(current),
    toMember: (index: number) => setPlace({ outside: false, index }),
    toOutsider: (index: number) => setPlace({ outside: true, index }),
    step: (by: number) => focus(all[all.indexOf(current!) + by] ?? current),
  };
}
