import { Button } from "./Button";
import { useT } from "./messages";

type Props = { label: string; position: string; onPrevious?: false | (() => void); onNext?: false | (() => void) };

/** Nothing when there is only one page. */
export function Pager({ label, position, onPrevious, onNext }: Props) {
  const t = useT();
  if (!onPrevious && !onNext) return null;
  return (
    <div className="row" role="group" aria-label={label}>
      <Button small disabled={!onPrevious} onClick={onPrevious || undefined}>
        {t("previous")}
      </Button>
      <small>{position}</small>
      <Button small disabled={!onNext} onClick={onNext || undefined}>
        {t("next")}
      </Button>
    </div>
  );
}
