import { useMutation, useQuery } from "@tanstack/react-query";
import { type ChatStatus, commands, describeError, useJobs, useSettings } from "@/backend";
import { Button, Field, LineInput, Notice, NumberInput, Section, Segments, Select } from "@/design";
import { KeyField } from "@/features/settings/KeyField";
import { Setting } from "@/features/settings/Setting";
import { locale } from "@/i18n";
import styles from "./chat.module.css";
import { t } from "./strings";

const PLANNERS = ["auto", "always", "never"] as const;
const ROLES = ["planning", "explaining", "upkeep"] as const;
const MODEL_LIST = "chat-models";

export function ChatSettings() {
  const llm = useSettings().data?.llm;
  const status = useQuery({ queryKey: ["settings", "chat"], queryFn: commands.chatStatus }).data;
  if (!llm || !status) return null;
  const providers = status.providers.map(({ id, name }) => ({
    value: id,
    label: id === "custom" ? t("custom") : name,
  }));
  const chosen = status.providers.find(({ id }) => id === llm.provider);
  return (
    <>
      <Section>
        <Setting name="llm.provider" label={t("provider")} hint={t("providerHint")}>
          {(control) => (
            <Select {...control} options={[{ value: "none", label: t("none") }, ...providers]} />
          )}
        </Setting>
        {chosen && (
          <Connection
            key={llm.provider}
            address={llm.base_url || chosen.base_url}
            usual={chosen.base_url}
            source={status.key}
          />
        )}
      </Section>
      <Section title={t("sent")}>
        <p className={styles.sent}>{t("sentText")}</p>
      </Section>
      {chosen && <Roles />}
      {chosen && <LyricsLabels />}
    </>
  );
}

function Connection(props: { address: string; usual: string; source: ChatStatus["key"] }) {
  const { address, usual, source } = props;
  const models = useQuery({
    queryKey: ["chat", "models", address, source],
    queryFn: commands.chatModels,
  });
  const test = useMutation({ mutationFn: () => commands.testChat(locale()) });
  return (
    <>
      <Setting name="llm.base_url" label={t("address")}>
        {(control) => <LineInput {...control} placeholder={usual || "https://…/v1"} />}
      </Setting>
      <KeyField label={t("key")} source={source} keep={commands.setChatKey} />
      <Setting name="llm.model" label={t("model")}>
        {(control) => <LineInput {...control} list={MODEL_LIST} />}
      </Setting>
      <datalist id={MODEL_LIST}>
        {models.data?.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Field label={t("connection")}>
        {(id) => (
          <Button id={id} disabled={test.isPending} onClick={() => test.mutate()}>
            {t(test.isPending ? "testing" : "test")}
          </Button>
        )}
      </Field>
      {test.isError && <Notice>{describeError(test.error).detail}</Notice>}
      {test.isSuccess && (
        <Notice>
          {t("works", {
            model: test.data.model || t("theModel"),
            seconds: (test.data.ms / 1000).toFixed(1),
          })}
        </Notice>
      )}
    </>
  );
}

function Roles() {
  return (
    <Section title={t("roles")}>
      <Setting name="llm.planner" label={t("planner")} hint={t("plannerHint")}>
        {(control) => (
          <Segments
            {...control}
            label={t("planner")}
            options={PLANNERS.map((value) => ({ value, label: t(value) }))}
          />
        )}
      </Setting>
      {ROLES.map((role) => (
        <Setting key={role} name={`llm.${role}_model`} label={t(role)}>
          {(control) => <LineInput {...control} list={MODEL_LIST} placeholder={t("sameModel")} />}
        </Setting>
      ))}
      <Setting name="llm.timeout_s" label={t("timeout")}>
        {(control) => <NumberInput {...control} unit={t("seconds")} />}
      </Setting>
      <Setting name="llm.context_tokens" label={t("budget")}>
        {(control) => <NumberInput {...control} step={500} unit={t("tokenUnit")} />}
      </Setting>
    </Section>
  );
}

function LyricsLabels() {
  const count = useQuery({
    queryKey: ["library", "unlabelledLyrics"],
    queryFn: commands.unlabelledLyrics,
  }).data;
  const running = useJobs().some(({ kind, state }) => kind === "label" && state === "running");
  return (
    <Section title={t("lyrics")}>
      <Field label={t("label")} hint={t("labelHint")}>
        {(id) => (
          <Button
            id={id}
            disabled={!running && !count}
            onClick={() => commands.setLabelling(!running)}
          >
            {running ? t("labelStop") : count ? t("labelStart", { count }) : t("labelDone")}
          </Button>
        )}
      </Field>
    </Section>
  );
}
