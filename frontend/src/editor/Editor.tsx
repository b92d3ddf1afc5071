import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { useNavigate } from "react-router";

import type { Span } from "../annotation/record";
import { Refusal } from "../annotation/refusal";
import { useFormat } from "../i18n/format";
import { useProject } from "../shell/project";
import { toastError } from "../ui/toasts";
import { useKeys } from "../ui/useKeys";
import { Article, type ArticleHandle } from "./article/Article";
import { EditingContext } from "./context";
import { commandsOf } from "./desk/commands";
import { type Desk, deskOf, workOf } from "./desk/desk";
import { onGesture } from "./desk/gestures";
import { marksOf } from "./desk/overlays";
import type { Outcome } from "./desk/view";
import styles from "./editor.module.css";
import { useT } from "./messages";
import { type OpenDocument, titleOf, whenSent } from "./opening/document";
import type { Neighbours } from "./opening/neighbours";
import { firstPlace, rememberPlace } from "./opening/place";
import { AssistBar } from "./panels/AssistBar";
import { Dialogs } from "./panels/Dialogs";
import { Header } from "./panels/Header";
import { SelectionToolbar } from "./panels/SelectionToolbar";
import { SidePanel } from "./panels/SidePanel";

type Props = { opened: OpenDocument; neighbours: Neighbours; search: URLSearchParams };
type Remark = { text: string; refusal?: boolean };

export function Editor({ opened, neighbours, search }: Props) {
  const t = useT();
  const format = useFormat();
  const navigate = useNavigate();
  const { text, about, outbox, assistant } = opened;
  const complexEvents = useProject().complex_events;
  const saving = useSyncExternalStore(outbox.subscribe, outbox.snapshot);
  const assistance = useSyncExternalStore(assistant.subscribe, assistant.snapshot);
  const { state } = saving;
  const work = useMemo(
    () => workOf({ text, state, assistance, editable: about.editable, complexEvents }),
    [text, state, assistance, about, complexEvents],
  );
  const [first] = useState(() => firstPlace(opened, work, search));
  const [view, setView] = useState(first.view);
  const [remark, setRemark] = useState<Remark | null>(null);
  const desk = useMemo(() => deskOf(work, view), [work, view]);
  const marks = marksOf(desk);
  const article = useRef<ArticleHandle>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const shouldReveal = useRef(true);

  function act({ step, view: change, say, leave }: Outcome, reveal = true) {
    try {
      if (step) outbox.take(step);
    } catch (error) {
      return error instanceof Refusal ? setRemark({ text: error.message, refusal: true }) : toastError(error);
    }
    shouldReveal.current = reveal && !!change && !change.dialog;
    if (change) setView((old) => ({ ...old, ...change }));
    setRemark(say ? { text: say } : null);
    if (!leave) return;
    const destination = neighbours.destination(leave, complexEvents);
    if (!destination) setRemark({ text: t(`nowhere.${leave}`) });
    else if (leave === "next" || leave === "previous") void navigate(destination);
    // The board and the list of work read what the server has.
    else void whenSent(opened).then(() => navigate(destination));
  }

  function inView(): Span {
    const { top, bottom } = sheet.current!.getBoundingClientRect();
    return article.current!.between(top, bottom);
  }

  function press(key: string) {
    const command = commandsOf(desk)[key];
    if (command) act(command(desk, inView));
  }

  function onKey(key: string) {
    article.current!.focus();
    press(key);
  }

  const keys = view.dialog ? [] : Object.keys(commandsOf(desk));
  useKeys(Object.fromEntries(keys.map((key) => [key, () => onKey(key)])));

  const onCopy = useEffectEvent((event: ClipboardEvent) => {
    const span = view.selection ?? (desk.mention ?? desk.event)?.span;
    if (!span || view.dialog || getSelection()?.type === "Range") return;
    event.clipboardData?.setData("text/plain", text.slice(span));
    event.preventDefault();
  });
  const remember = useEffectEvent(() => rememberPlace(opened, view, sheet.current!.scrollTop));

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("copy", (event) => onCopy(event), { signal });
    addEventListener("pagehide", () => remember(), { signal });
    if (first.scroll) sheet.current!.scrollTop = first.scroll;
    article.current!.focus();
    return () => {
      listening.abort();
      remember();
    };
  }, [first]);

  useLayoutEffect(() => {
    const span = shouldReveal.current && spanInFocus(desk);
    if (span) article.current!.reveal(span);
    shouldReveal.current = false;
  }, [desk]);

  // A tab that the browser discards gets no `pagehide`.
  useEffect(() => {
    const timer = setTimeout(() => remember(), 1000);
    return () => clearTimeout(timer);
  }, [view]);

  const byline = [about.source, format.date(about.published)].filter(Boolean).join(" · ");
  return (
    <EditingContext value={{ opened, desk, act, press }}>
      <title>{`${titleOf(about)} · Samenloop`}</title>
      <Header saving={saving} neighbours={neighbours} />
      <main className={styles.main}>
        <div ref={sheet} className={styles.sheet}>
          <div className={styles.column}>
            {byline && <p className="eyebrow">{byline}</p>}
            <Article
              ref={article}
              text={text}
              marks={marks}
              title={about.title}
              language={about.language}
              marking={about.editable}
              onGesture={(gesture) => act(onGesture(desk, gesture), false)}
            />
            {view.selection && view.pointed && <SelectionToolbar selection={view.selection} article={article} />}
          </div>
        </div>
        <AssistBar remark={remark} />
      </main>
      <SidePanel />
      <Dialogs />
      <p className="visually-hidden" aria-live="polite">
        {text.quote([spanInFocus(desk) ?? [0, 0]], 200)}
      </p>
    </EditingContext>
  );
}

function spanInFocus({ view, offer, hint, mention, event }: Desk): Span | undefined {
  if (view.selection) return view.backwards ? [view.selection[0], view.selection[0] + 1] : view.selection;
  return (view.suggestion !== null && offer?.span) || (view.hint !== null && hint?.span) || (mention ?? event)?.span;
}
