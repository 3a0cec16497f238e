import { ArrowDown, ArrowUp, Ellipsis, FileInput, ListMusic, Plus } from "lucide-react";
import { commands, type Playlist } from "@/backend";
import {
  Button,
  Cover,
  Empty,
  IconButton,
  Loaded,
  openMenu,
  Row,
  Rows,
  Section,
  ViewHeader,
} from "@/design";
import { saveCollection } from "@/features/ask/saving";
import { go } from "@/frame";
import { facts, length, trackCount } from "@/i18n/format";
import { collectionMenu, importPlaylist, nameOf, useCollections } from "./actions";
import { t } from "./strings";

export function CollectionsView() {
  return (
    <>
      <ViewHeader title={t("collections")}>
        <Button kind="primary" icon={Plus} onClick={() => saveCollection([])}>
          {t("create")}
        </Button>
        <Button icon={FileInput} onClick={importPlaylist}>
          {t("import")}
        </Button>
      </ViewHeader>
      <Loaded
        query={useCollections()}
        empty={<Empty icon={ListMusic} title={t("none")} text={t("noneText")} />}
      >
        {(all) => (
          <Section>
            <Rows>
              {all.map((collection, at) => (
                <Row
                  key={collection.id}
                  lead={<Cover art={{ track: collection.cover, album: collection.id }} size={48} />}
                  title={nameOf(collection)}
                  detail={summary(collection)}
                  onOpen={() => go({ view: "collection", id: collection.id })}
                >
                  <IconButton
                    icon={ArrowUp}
                    label={t("up")}
                    disabled={at === 0}
                    onClick={() => swap(all, at - 1)}
                  />
                  <IconButton
                    icon={ArrowDown}
                    label={t("down")}
                    disabled={at === all.length - 1}
                    onClick={() => swap(all, at)}
                  />
                  <IconButton
                    icon={Ellipsis}
                    label={t("more")}
                    onClick={(event) => openMenu(event, [collectionMenu(collection)])}
                  />
                </Row>
              ))}
            </Rows>
          </Section>
        )}
      </Loaded>
    </>
  );
}

export function summary({ plan, tracks, duration_s }: Playlist): string {
  if (plan) return facts(t("live"), ...plan.parts.map(({ label }) => label));
  return facts(trackCount(tracks), tracks > 0 && length(duration_s));
}

/** Exchanges the one at `at` with the next. */
function swap(all: Playlist[], at: number) {
  const ids = all.map(({ id }) => id);
  ids.splice(at + 1, 0, ...ids.splice(at, 1));
  return commands.reorderCollections(ids);
}
