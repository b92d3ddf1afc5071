import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { useFormat } from "../i18n/format";
import { useT } from "./messages";

/** Why there are no suggestions yet. Nothing once the encoder is ready. */
export function EncoderBanner() {
  const t = useT();
  const { percent } = useFormat();
  const { data } = useQuery({
    queryKey: ["encoder"],
    queryFn: () => answer(api.GET("/api/v1/encoder")),
    refetchInterval: ({ state }) => (state.data?.state === "loading" ? 1000 : state.data?.state === "waiting" && 5000),
    staleTime: 60_000,
  });
  if (data?.state === "failed") {
    return (
      <p className="banner warning" role="status">
        <strong>{t("encoderFailed")}</strong> {data.error}
      </p>
    );
  }
  if (data?.state !== "loading") return null;
  return (
    <p className="banner">
      {t("encoderLoading")}
      <progress aria-label={data.encoder} value={data.progress} />
      {percent(data.progress)}
    </p>
  );
}
