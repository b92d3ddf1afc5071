import { useEffect, useEffectEvent } from "react";

let handedOver: File[] = [];

/** For the import page, which is about to open. */
export function handOver(files: File[]) {
  handedOver = files;
}

export function takeHandedOver(): File[] {
  return handedOver.splice(0);
}

/** Files dropped anywhere in the window. */
export function useDroppedFiles(enabled: boolean, onDrop: (files: File[]) => void) {
  const dropped = useEffectEvent(onDrop);
  useEffect(() => {
    if (!enabled) return;
    function handle(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") dropped([...event.dataTransfer.files]);
    }
    const leaving = new AbortController();
    for (const type of ["dragover", "drop"] as const) addEventListener(type, handle, { signal: leaving.signal });
    return () => leaving.abort();
  }, [enabled]);
}
