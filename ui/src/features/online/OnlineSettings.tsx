import { useQuery } from "@tanstack/react-query";
import { commands, type KeyedSource, useJobs, useSettings } from "@/backend";
import { Button, Field, LineInput, NumberInput, Section, Switch } from "@/design";
import { KeyField } from "@/features/settings/KeyField";
import { Setting } from "@/features/settings/Setting";
import { t } from "./strings";

export function OnlineSettings() {
  const enabled = useSettings().data?.online.enabled;
  return (
    <>
      <Section>
        <Setting name="online.enabled" label={t("enabled")} hint={t("enabledHint")}>
          {({ id, value, onChange }) => <Switch id={id} on={value} onChange={onChange} />}
        </Setting>
        <Setting name="library.managed_folder" label={t("folder")} hint={t("folderHint")}>
          {({ id, value, onChange }) => (
            <LineInput
              id={id}
              value={value ?? ""}
              placeholder={t("usualFolder")}
              onChange={(folder) => onChange(folder || null)}
            />
          )}
        </Setting>
      </Section>
      {enabled && <Sources />}
    </>
  );
}

function Sources() {
  const running = useJobs().filter(({ state }) => state === "running");
  const fetching = running.some(({ kind }) => kind === "lyrics");
  const lookingUp = running.some(({ kind }) => kind === "artists");
  return (
    <>
      <Section title={t("catalogues")}>
        <Address source="archive" />
        <Address source="jamendo" />
        <Key source="jamendo" />
        <Address source="netease" />
        <Key source="netease" />
        <Setting name="online.timeout_s" label={t("timeout")}>
          {(control) => <NumberInput {...control} unit={t("seconds")} />}
        </Setting>
      </Section>
      <Section title={t("pages")}>
        <Address source="searxng" />
        <Address source="tavily" />
        <Key source="tavily" />
      </Section>
      <Section title={t("lyrics")}>
        <Address source="lrclib" />
        <Field label={t("allLyrics")} hint={t("allLyricsHint")}>
          {(id) => (
            <Button id={id} onClick={() => commands.setFetchingLyrics(!fetching)}>
              {t(fetching ? "stop" : "start")}
            </Button>
          )}
        </Field>
      </Section>
      <Section title={t("artists")}>
        <Address source="musicbrainz" />
        <Setting name="online.musicbrainz_contact" label={t("contact")} hint={t("contactHint")}>
          {(control) => <LineInput {...control} />}
        </Setting>
        <Field label={t("allArtists")} hint={t("allArtistsHint")}>
          {(id) => (
            <Button id={id} onClick={() => commands.setLookingUpArtists(!lookingUp)}>
              {t(lookingUp ? "stop" : "lookUp")}
            </Button>
          )}
        </Field>
      </Section>
    </>
  );
}

type Source = KeyedSource | "archive" | "searxng" | "lrclib" | "musicbrainz";

function Address({ source }: { source: Source }) {
  return (
    <Setting name={`online.${source}_url`} label={t(source)} hint={t(`${source}Hint`)}>
      {(control) => <LineInput {...control} placeholder={t("unused")} />}
    </Setting>
  );
}

function Key({ source }: { source: KeyedSource }) {
  const kept = useQuery({
    queryKey: ["settings", "key", source],
    queryFn: () => commands.onlineKey(source),
  });
  return (
    <KeyField
      label={t(`${source}Key`)}
      source={kept.data ?? "none"}
      keep={(key) => commands.setOnlineKey(source, key)}
    />
  );
}
