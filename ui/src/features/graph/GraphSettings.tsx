import { useMutation, useQuery } from "@tanstack/react-query";
import { Copy, Download, RefreshCw, Trash2 } from "lucide-react";
import { commands, type GraphMode, useJobs, useSettings } from "@/backend";
import {
  Button,
  confirm,
  copy,
  Facts,
  LineInput,
  Loaded,
  Notice,
  NumberInput,
  Progress,
  Section,
  Segments,
  toastError,
} from "@/design";
import { KeyField } from "@/features/settings/KeyField";
import { Setting } from "@/features/settings/Setting";
import { number } from "@/i18n/format";
import styles from "./graph.module.css";
import { t } from "./strings";

const MODES = ["embedded", "managed", "remote"] as const;
const LOOK_EVERY_MS = 1500;

export function GraphSettings() {
  const mode = useSettings().data?.graph.mode;
  if (!mode) return null;
  return (
    <>
      <Section>
        <Setting name="graph.mode" label={t("mode")} hint={t("modeHint")}>
          {(control) => (
            <Segments
              {...control}
              label={t("mode")}
              options={MODES.map((value) => ({ value, label: t(value) }))}
            />
          )}
        </Setting>
        {mode === "remote" && <Remote />}
        {mode === "managed" && <Managed />}
        {mode !== "embedded" && (
          <Setting name="graph.timeout_s" label={t("timeout")}>
            {(control) => <NumberInput {...control} unit={t("seconds")} />}
          </Setting>
        )}
      </Section>
      <Status mode={mode} />
    </>
  );
}

function Remote() {
  const source = useQuery({
    queryKey: ["settings", "neo4j"],
    queryFn: commands.graphPassword,
  }).data;
  return (
    <>
      <Setting name="graph.uri" label={t("uri")} hint={t("uriHint")}>
        {(control) => <LineInput {...control} placeholder="bolt+s://nas.local:7687" />}
      </Setting>
      <Setting name="graph.user" label={t("user")}>
        {(control) => <LineInput {...control} />}
      </Setting>
      {source && (
        <KeyField label={t("password")} source={source} keep={commands.setGraphPassword} />
      )}
      {(["database", "certificate"] as const).map((name) => (
        <Setting key={name} name={`graph.${name}`} label={t(name)}>
          {(control) => <LineInput {...control} placeholder={t("usual")} />}
        </Setting>
      ))}
    </>
  );
}

function Managed() {
  return (
    <>
      <Setting name="graph.distribution" label={t("distribution")}>
        {(control) => <LineInput {...control} placeholder={t("usual")} />}
      </Setting>
      <Setting name="graph.heap_mb" label={t("heap")}>
        {(control) => <NumberInput {...control} step={256} unit="MB" />}
      </Setting>
    </>
  );
}

function Status({ mode }: { mode: GraphMode }) {
  const query = useQuery({
    queryKey: ["settings", "graph"],
    queryFn: commands.graphStatus,
    refetchInterval: LOOK_EVERY_MS,
  });
  const job = useJobs().find(({ kind, state }) => kind === "graph" && state === "running");
  const work = useMutation({
    mutationFn: (run: () => Promise<unknown>) => run(),
    onError: toastError,
  });
  async function leave() {
    const asked = { title: t("leave"), text: t("leaveText"), action: t("leave"), danger: true };
    if (await confirm(asked)) work.mutate(commands.leaveGraph);
  }
  return (
    <Loaded query={query}>
      {({ state, tracks, pending, uri, label, cause }) => (
        <Section title={t("status")}>
          <div className={styles.status} data-graph={state}>
            <Facts
              facts={[
                [t("status"), t(state)],
                [t("tracks"), number(tracks)],
                [t("pending"), pending > 0 && number(pending)],
                [t("uri"), uri],
                [t("user"), mode === "managed" && uri && "neo4j"],
                [t("label"), label],
              ]}
            />
            {job && (
              <Progress label={t("behind")} share={job.total ? job.done / job.total : null} />
            )}
            {cause && <Notice>{cause}</Notice>}
            <footer>
              {state === "absent" && (
                <Button
                  kind="primary"
                  icon={Download}
                  disabled={work.isPending}
                  onClick={() => work.mutate(commands.setUpNeo4j)}
                >
                  {t(work.isPending ? "fetching" : "fetch")}
                </Button>
              )}
              {label && mode === "managed" && (
                <Button
                  icon={Copy}
                  onClick={async () => copy((await commands.graphLogin()).password)}
                >
                  {t("copy")}
                </Button>
              )}
              {label && (
                <>
                  <Button
                    icon={RefreshCw}
                    disabled={work.isPending}
                    onClick={() => work.mutate(commands.rebuildGraph)}
                  >
                    {t("rebuild")}
                  </Button>
                  <Button icon={Trash2} disabled={work.isPending} onClick={leave}>
                    {t("leave")}
                  </Button>
                </>
              )}
            </footer>
          </div>
        </Section>
      )}
    </Loaded>
  );
}
