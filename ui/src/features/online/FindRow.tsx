import { useMutation } from "@tanstack/react-query";
import { Check, Download, ExternalLink, Inbox, Play } from "lucide-react";
import { type CatalogueId, commands, type Find } from "@/backend";
import { Button, Chip, IconButton, Progress, Row, toastError } from "@/design";
import { useStaging } from "@/features/staging/staging";
import { go } from "@/frame";
import { clock, facts } from "@/i18n/format";
import { play } from "@/tracks";
import styles from "./online.module.css";
import { t } from "./strings";

const SOURCES: Record<CatalogueId, string> = {
  archive: "Internet Archive",
  jamendo: "Jamendo",
  netease: "NetEase",
};

/** `place` is the number by which a request can name it. */
export function FindRow({ find, place }: { find: Find; place: number | null }) {
  const { title, artists, album, duration_s, licence, link, offer, in_library } = find;
  const stream = useMutation({ mutationFn: () => commands.stream(find), onError: toastError });
  const credit = facts(artists.join(", "), album, duration_s !== null && clock(duration_s));
  return (
    <Row
      lead={<span className={styles.place}>{place}</span>}
      title={title}
      detail={facts(credit, SOURCES[find.source], licence ?? t("reserved"))}
    >
      <Action find={find} />
      <IconButton
        icon={Play}
        label={t("listen", { title })}
        disabled={in_library === null && (offer === "nothing" || stream.isPending)}
        onClick={() => (in_library === null ? stream.mutate() : play([in_library]))}
      />
      <IconButton
        icon={ExternalLink}
        label={t("openPage", { title })}
        onClick={() => commands.openLink(link)}
      />
    </Row>
  );
}

function Action({ find }: { find: Find }) {
  const item = useStaging().data?.findLast((each) => each.find === find.id);
  if (find.in_library !== null || item?.state === "accepted") {
    return <Chip icon={Check} label={t("owned")} />;
  }
  if (find.offer !== "download") return <Chip label={t(find.offer)} />;
  if (item?.state === "downloading") {
    return (
      <span className={styles.progress}>
        <Progress label={t("downloading")} share={item.progress} />
      </span>
    );
  }
  if (item && item.state !== "cancelled") {
    return (
      <Button icon={Inbox} title={item.cause ?? undefined} onClick={() => go({ view: "staging" })}>
        {t(item.state === "failed" ? "failed" : "staged")}
      </Button>
    );
  }
  return (
    <Button icon={Download} onClick={() => commands.download(find)}>
      {t("download")}
    </Button>
  );
}
