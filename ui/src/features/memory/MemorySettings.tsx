import { useQuery } from "@tanstack/react-query";
import { commands, useSettings } from "@/backend";
import { Field, LineInput, Section, Switch } from "@/design";
import { KeyField } from "@/features/settings/KeyField";
import { Setting } from "@/features/settings/Setting";
import { t } from "./strings";

export function MemorySettings() {
  const options = useQuery({
    queryKey: ["memory", null, "options"],
    queryFn: () => commands.memoryOptions(null),
  }).data;
  const key = useQuery({
    queryKey: ["settings", "embeddingKey"],
    queryFn: commands.embeddingKey,
  }).data;
  const hasService = Boolean(useSettings().data?.memory.embedding_url);
  return (
    <Section>
      <Field label={t("remember")} hint={t("rememberHint")}>
        {(id) => (
          <Switch
            id={id}
            on={!options?.paused}
            onChange={(on) => commands.pauseMemory(null, !on)}
          />
        )}
      </Field>
      <Setting name="memory.embedding_url" label={t("service")} hint={t("serviceHint")}>
        {(control) => <LineInput {...control} placeholder={t("local")} />}
      </Setting>
      {hasService && (
        <Setting name="memory.embedding_model" label={t("model")}>
          {(control) => <LineInput {...control} />}
        </Setting>
      )}
      {hasService && key && (
        <KeyField label={t("key")} source={key} keep={commands.setEmbeddingKey} />
      )}
    </Section>
  );
}
