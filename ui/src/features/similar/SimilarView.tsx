import { useQuery } from "@tanstack/react-query";
import { AudioWaveform } from "lucide-react";
import { commands } from "@/backend";
import { artOf, Empty, Loaded, ViewHeader } from "@/design";
import { RankedTable } from "@/features/ask/RankedTable";
import type { PlaceOf } from "@/frame";
import { locale } from "@/i18n";
import { creditOf, PlayButtons, useTrack } from "@/tracks";
import { t } from "./strings";

export function SimilarView({ id }: PlaceOf<"similar">) {
  const track = useTrack(id);
  // Not under "library": the list should hold still while the listener likes and skips through it.
  const similar = useQuery({
    queryKey: ["similar", id, locale()],
    queryFn: () => commands.similar(id, locale()),
    gcTime: 0,
  });
  return (
    <>
      <ViewHeader
        kicker={t("kicker")}
        title={track?.title ?? ""}
        subtitle={track && creditOf(track)}
        art={track ? artOf(track) : undefined}
      >
        <PlayButtons ids={similar.data?.map((each) => each.id)} />
      </ViewHeader>
      <Loaded
        query={similar}
        empty={<Empty icon={AudioWaveform} title={t("none")} text={t("noneText")} />}
      >
        {(tracks) => <RankedTable label={t("similar")} tracks={tracks} />}
      </Loaded>
    </>
  );
}
