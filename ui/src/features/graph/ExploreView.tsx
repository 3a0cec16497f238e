import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { MicVocal, Music, SearchX, Waypoints } from "lucide-react";
import { useState } from "react";
import { type Centre, commands } from "@/backend";
import { Empty, FilterInput, Loaded, Notice, Row, Rows, Section, ViewHeader } from "@/design";
import { go, type PlaceOf } from "@/frame";
import { locale } from "@/i18n";
import { trackIds } from "@/tracks";
import { Neighbours } from "./Neighbours";
import { t } from "./strings";

const MOST_FOUND = 12;

export function ExploreView({ centre }: PlaceOf<"explore">) {
  const [name, setName] = useState("");
  function choose(chosen: Centre) {
    setName("");
    go({ view: "explore", centre: chosen });
  }
  return (
    <>
      <ViewHeader title={t("explore")}>
        <FilterInput label={t("find")} value={name} onChange={setName} />
      </ViewHeader>
      {name.trim() ? <Found name={name} choose={choose} /> : <Around centre={centre} />}
    </>
  );
}

function Found({ name, choose }: { name: string; choose(centre: Centre): void }) {
  const query = useQuery({
    queryKey: ["library", "lookUp", name],
    queryFn: () => commands.lookUp(name, MOST_FOUND),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query} empty={<Empty icon={SearchX} title={t("unknown")} />}>
      {(found) => (
        <Section>
          <Rows>
            {found.map(({ kind, id, name: title }) => (
              <Row
                key={kind + id}
                lead={kind === "artist" ? <MicVocal /> : <Music />}
                title={title}
                onOpen={() => choose({ kind: kind === "artist" ? kind : "track", id })}
              />
            ))}
          </Rows>
        </Section>
      )}
    </Loaded>
  );
}

/** A liked track, or else the library's first. */
async function startingPoint(): Promise<Centre | undefined> {
  const [liked] = await trackIds({ kind: "liked" });
  const id = liked ?? (await trackIds({ kind: "all" }))[0];
  return id === undefined ? undefined : { kind: "track", id };
}

function Around({ centre }: { centre?: Centre }) {
  // Not under "library": the drawing should hold still while the listener plays from it.
  const query = useQuery({
    queryKey: ["explore", centre, locale()],
    async queryFn() {
      const middle = centre ?? (await startingPoint());
      return middle ? commands.explore(middle, locale()) : null;
    },
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(around) =>
        around ? (
          <Section>
            {around.notices.map((notice) => (
              <Notice key={notice}>{notice}</Notice>
            ))}
            <Neighbours around={around} />
          </Section>
        ) : (
          <Empty icon={Waypoints} title={t("nothing")} text={t("nothingText")} />
        )
      }
    </Loaded>
  );
}
