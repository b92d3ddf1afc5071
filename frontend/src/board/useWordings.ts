import { useEffect, useEffectEvent, useState } from "react";

import { type Address, loadWordings } from "./server";
import type { Article } from "./state";
import { type Wordings, withWordings } from "./wording";

const AT_FIRST = 10;
const IN_BACKGROUND = 25;
/** Before each batch in the background, so that what is in view is drawn first. */
const PAUSE_MS = 100;
const RETRY_MS = 2000;

/** Fetches the words of the article in view and its neighbours first, and then of all others. */
export function useWordings(address: Address, articles: Article[], inView: Article | undefined) {
  const [wordings, setWordings] = useState<Wordings>(new Map());
  const [error, setError] = useState<unknown>(null);

  const missing = articles.filter(
    ({ number, version, chains }) => chains.length > 0 && wordings.get(number)?.version !== version,
  );
  const urgent = missing.indexOf(inView!);
  const start = urgent - (urgent % AT_FIRST);
  const wanted = urgent < 0 ? missing.slice(0, IN_BACKGROUND) : missing.slice(start, start + AT_FIRST);
  const numbers = wanted.map(({ number }) => number).join();

  const load = useEffectEvent(async () => {
    const events = await loadWordings(address, numbers);
    setWordings((known) => withWordings(known, wanted, events));
    setError(null);
  });

  const pause = urgent < 0 ? PAUSE_MS : 0;
  useEffect(() => {
    if (!numbers) return;
    let isWanted = true;
    const attemptAfter = (delay: number) => setTimeout(() => isWanted && attempt(), delay);
    const attempt = () =>
      load().catch((failure) => {
        setError(failure);
        attemptAfter(RETRY_MS);
      });
    if (pause) attemptAfter(pause);
    else void attempt();
    return () => {
      isWanted = false;
    };
  }, [numbers, pause]);

  return { wordings, error };
}
