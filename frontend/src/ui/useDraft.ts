import { useState } from "react";
import { useLocation, useNavigationType } from "react-router";

/** What is being typed into fields that the address also holds. A link or the back button resets it to `given`. */
export function useDraft<Value>(given: Value) {
  const { key } = useLocation();
  const isOwnChange = useNavigationType() === "REPLACE";
  const [draft, setDraft] = useState(given);
  const [seen, setSeen] = useState(key);
  if (seen !== key) {
    setSeen(key);
    if (!isOwnChange) setDraft(given);
  }
  return [draft, setDraft] as const;
}
