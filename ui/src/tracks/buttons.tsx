import { Heart, Play, Shuffle } from "lucide-react";
import type { Track, TrackId } from "@/backend";
import { Button, IconButton } from "@/design";
import { play, shuffle, toggleLike } from "./actions";
import { t } from "./strings";

/** Play and Shuffle, for a view's header. */
export function PlayButtons({ ids = [] }: { ids?: readonly TrackId[] }) {
  return (
    <>
      <Button kind="primary" icon={Play} disabled={ids.length === 0} onClick={() => play(ids)}>
        {t("play")}
      </Button>
      <Button icon={Shuffle} disabled={ids.length === 0} onClick={() => shuffle(ids)}>
        {t("shuffle")}
      </Button>
    </>
  );
}

export function LikeButton({ track, tabIndex }: { track: Track; tabIndex?: number }) {
  return (
    <IconButton
      icon={Heart}
      label={t("like")}
      on={track.liked}
      tabIndex={tabIndex}
      onClick={() => toggleLike(track)}
    />
  );
}
