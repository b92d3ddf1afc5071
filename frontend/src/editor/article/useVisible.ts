import { type RefObject, useEffect, useState } from "react";

/** The places of the element's children that are on the screen. They are looked up again when `content` changes. */
export function useVisible(parent: RefObject<HTMLElement | null>, content: object | null): ReadonlySet<number> {
  const [visible, setVisible] = useState<ReadonlySet<number>>(new Set());
  useEffect(() => {
    if (!content) return;
    const places = new Map([...parent.current!.children].map((child, place) => [child, place]));
    const now = new Set<number>();
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) now[isIntersecting ? "add" : "delete"](places.get(target)!);
      setVisible(new Set(now));
    });
    for (const child of places.keys()) observer.observe(child);
    return () => observer.disconnect();
  }, [parent, content]);
  return visible;
}
