import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { projectPath, useProject } from "../shell/project";
import { Select } from "../ui/fields";
import { Empty, ErrorNotice, Loaded, Notice } from "../ui/notices";
import { Page } from "../ui/Page";
import { type Asked, Disagreements, type Work } from "./Disagreements";
import { FigureTables } from "./Figures";
import { useT } from "./messages";
import { agreementQuery } from "./queries";

const FORMS = { csv: "CSV", latex: "LaTeX" };

export default function AgreementPage() {
  const t = useT();
  const { moment } = useFormat();
  const { name: project } = useProject();
  const agreement = useQuery(agreementQuery(project));
  const downloads = Object.entries(FORMS).map(([form, name]) => (
    <a
      key={form}
      className="button"
      href={`/api/v1${projectPath(project, "agreement", "table")}?form=${form}`}
      download
    >
      {name}
    </a>
  ));
  return (
    <Page title={t("agreement")} lead={t("lead")} actions={!!agreement.data?.report?.pairs.length && downloads}>
      <Loaded query={agreement}>
        {({ report, refreshing, measured_at, error }) => (
          <>
            <ErrorNotice error={error} />
            {refreshing && (
              <Notice>{measured_at ? t("measuredAt", { moment: moment(measured_at) }) : t("measuring")}</Notice>
            )}
            {report && (report.pairs.length > 0 ? <Report report={report} /> : <Nothing />)}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Nothing() {
  const t = useT();
  return (
    <Empty title={t("nothing")}>
      <p>{t("nothingHint")}</p>
    </Empty>
  );
}

function Report({ report: { pairs, pooled } }: { report: Schemas["AgreementReport"] }) {
  const t = useT();
  const [place, setPlace] = useState(0);
  const [wanted, setWanted] = useState<Work>("blind");
  const [asked, setAsked] = useState<Asked>();
  const listed = pooled ? [...pairs, pooled] : pairs;
  const shown = listed[place] ?? pairs[0]!;
  const pair = shown === pooled ? [] : shown.annotators;
  const done = (["blind", "assisted"] as const).filter((each) => Object.keys(shown[each]).length > 0);
  const works: Work[] = done.length > 1 ? [...done, "all"] : done;
  const work = works.includes(wanted) ? wanted : works[0];
  return (
    <>
      <div className="row bottom">
        <Select label={t("pair")} value={place} onChange={(event) => setPlace(Number(event.target.value))}>
          {listed.map((each, at) => (
            <option key={at} value={at}>
              {each === pooled ? t("pooled") : each.annotators.join(" · ")}
            </option>
          ))}
        </Select>
        <div className="tabs" role="group" aria-label={t("work")}>
          {works.map((each) => (
            <button key={each} type="button" aria-pressed={each === work} onClick={() => setWanted(each)}>
              {t(each)}
            </button>
          ))}
        </div>
      </div>
      {work ? (
        <FigureTables layers={shown[work === "all" ? "layers" : work]} pair={pair} onAsk={setAsked} />
      ) : (
        <Nothing />
      )}
      {asked && work && <Disagreements asked={asked} pair={pair} work={work} onClose={() => setAsked(undefined)} />}
    </>
  );
}
