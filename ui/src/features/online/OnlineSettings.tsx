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
  const fetching = useJobs().some(({ kind, state }) => kind === "lyrics" && state === "running");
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
    </>
  );
}

function Address({ source }: { source: KeyedSource | "archive" | "searxng" | "lrclib" }) {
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
