import { useFormat } from "../i18n/format";

type Props = { article: { source: string | null; published: string | null } };

/** Source and date. The source is an element of its own, so that a narrow place can shorten it. */
export function Origin({ article }: Props) {
  const { date } = useFormat();
  const day = date(article.published).replaceAll(" ", "\u00a0");
  return (
    <small>
      <span>{article.source}</span>
      {article.source && day ? `\u00a0· ${day}` : day}
    </small>
  );
}
