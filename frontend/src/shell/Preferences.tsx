import { useState } from "react";

import { setLanguage, useLanguage } from "../i18n/language";
import { Button } from "../ui/Button";
import { useT } from "./messages";

const STORED = "samenloop.theme";
const root = document.documentElement;
root.dataset.theme = localStorage.getItem(STORED) ?? "system";

function isDark(): boolean {
  const { theme } = root.dataset;
  return theme === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
}

/** The switches for language and for light or dark. */
export function Preferences() {
  const t = useT();
  const other = useLanguage() === "nl" ? "en" : "nl";
  const [dark, setDark] = useState(isDark);
  const themeLabel = t(dark ? "toLight" : "toDark");

  function switchTheme() {
    root.dataset.theme = dark ? "light" : "dark";
    localStorage.setItem(STORED, root.dataset.theme);
    setDark(!dark);
  }

  return (
    <>
      <Button small variant="quiet" lang={other} onClick={() => setLanguage(other)}>
        {other === "nl" ? "Nederlands" : "English"}
      </Button>
      <Button small variant="quiet" aria-label={themeLabel} title={themeLabel} onClick={switchTheme}>
        <svg width="16" height="16" viewBox="0 0 16 16" aria-hidden>
          <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" strokeWidth="1.5" />
          <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
        </svg>
      </Button>
    </>
  );
}
