import { useQuery } from "@tanstack/react-query";
import { open } from "@tauri-apps/plugin-dialog";
import { FolderOpen, TriangleAlert } from "lucide-react";
import { commands, type Hearing, useJobs } from "@/backend";
import { Field, Loaded, Notice, NumberInput, Section, Segments, Switch, toast } from "@/design";
import { Setting } from "@/features/settings/Setting";
import { FetchButton } from "./FetchButton";
import { t } from "./strings";

const DEVICES = ["auto", "cpu", "cuda"] as const;

export function ModelSettings() {
  const busy = useJobs().some(({ kind, state }) => kind === "analyse" && state === "running");
  const query = useQuery({
    queryKey: ["models", "hearing", busy],
    queryFn: commands.hearing,
    gcTime: 0,
    placeholderData: (last) => last,
  });
  return (
    <Loaded query={query}>
      {(hearing) => (
        <>
          <Encoders {...hearing} />
          <Analysis {...hearing} />
        </>
      )}
    </Loaded>
  );
}

const megabytes = (bytes: number) => Math.round(bytes / 1e6);

function Encoders({ extra, clap_bytes }: Hearing) {
  return (
    <Section title={t("extra")}>
      {extra && (
        <Notice
          icon={extra.problem ? TriangleAlert : undefined}
          action={
            <FetchButton
              label={t("off")}
              run={(progress) => commands.chooseEncoder({ kind: "off" }, progress)}
            />
          }
        >
          {extra.problem ??
            t(extra.waiting > 0 ? "indexing" : "on", {
              name: extra.name,
              n: extra.waiting,
              share: Math.round(100 * Math.max(extra.weight_in_words, extra.weight_in_likeness)),
            })}
        </Notice>
      )}
      {extra?.folder !== null && (
        <Field label="CLAP" hint={t("clapHint")}>
          {() => (
            <FetchButton
              label={clap_bytes > 0 ? t("fetchClap", { mb: megabytes(clap_bytes) }) : t("switchOn")}
              run={(progress) => commands.chooseEncoder({ kind: "clap" }, progress)}
            />
          )}
        </Field>
      )}
      <Field label={t("own")} hint={t("ownHint")}>
        {() => (
          <FetchButton
            icon={FolderOpen}
            label={t("choose")}
            run={async (progress) => {
              const path = await open({ title: t("own"), directory: true });
              if (path) await commands.chooseEncoder({ kind: "folder", path }, progress);
            }}
          />
        )}
      </Field>
    </Section>
  );
}

function Analysis({ ran, cuda_bytes }: Hearing) {
  const devices = DEVICES.map((value) => ({ value, label: t(value) }));
  return (
    <Section title={t("analysis")}>
      {ran?.gpu_problem && (
        <Notice icon={TriangleAlert}>{t("fellBack", { cause: ran.gpu_problem })}</Notice>
      )}
      <Setting
        name="analysis.device"
        label={t("device")}
        hint={ran ? t("lastRan", { device: t(ran.provider) }) : undefined}
      >
        {(control) => <Segments {...control} label={t("device")} options={devices} />}
      </Setting>
      {cuda_bytes ? (
        <Field label={t("runtime")} hint={t("runtimeHint")}>
          {() => (
            <FetchButton
              label={t("fetch", { mb: megabytes(cuda_bytes) })}
              run={(progress) => commands.setUp(true, progress).then(() => toast(t("restart")))}
            />
          )}
        </Field>
      ) : null}
      <Setting name="analysis.workers" label={t("workers")} hint={t("workersHint")}>
        {(control) => <NumberInput {...control} />}
      </Setting>
      <Setting name="analysis.on_battery" label={t("battery")}>
        {({ id, value, onChange }) => <Switch {...{ id, onChange }} on={value} />}
      </Setting>
    </Section>
  );
}
