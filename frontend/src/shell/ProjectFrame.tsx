import { NavLink } from "react-router";

import { useLanguage } from "../i18n/language";
import Frame from "./Frame";
import { useT } from "./messages";
import { tabGroups } from "./navigation";
import { useProject } from "./project";

export default function ProjectFrame() {
  const t = useT();
  const language = useLanguage();
  const { name, role } = useProject();
  const navigation = (
    <nav className="tabs" aria-label={t("navigation")}>
      {tabGroups.flatMap((group) =>
        group
          .filter((tab) => tab.roles?.includes(role) ?? true)
          .map((tab, place) => (
            <NavLink key={tab.to} to={tab.to} end={!tab.to} data-opens-group={place === 0}>
              {tab[language]}
            </NavLink>
          )),
      )}
    </nav>
  );
  return <Frame project={name} navigation={navigation} />;
}
