import { Pause, Play } from "lucide-react";
import { commands, type Job, useJobs } from "@/backend";
import { IconButton, Progress } from "@/design";
import { facts, length } from "@/i18n/format";
import styles from "./activity.module.css";
import { t } from "./strings";

/** Background work, at the foot of the sidebar for as long as there is any. */
export function Activity() {
  return useJobs()
    .filter(({ state }) => state !== "done")
    .map((job) => <JobProgress key={job.id} job={job} />);
}

function JobProgress({ job }: { job: Job }) {
  const { kind, state, done, total, seconds_left } = job;
  const cause = job.cause === "battery" ? t("battery") : job.cause;
  const paused = state === "paused";
  const name = t(state === "failed" ? `${kind}_failed` : kind);
  const count = total === null ? t("counted", { done }) : t("progress", { done, total });
  const left = state === "running" && seconds_left && t("left", { time: length(seconds_left) });
  return (
    <div className={styles.job} data-job={kind}>
      <header>
        <span className="one-line">{paused ? t("paused") : name}</span>
        {kind === "analyse" && (paused || state === "running") && (
          <IconButton
            icon={paused ? Play : Pause}
            label={t(paused ? "resume" : "pause")}
            onClick={() => commands.pauseJobs(kind, !paused)}
          />
        )}
      </header>
      {!cause && <Progress label={name} share={total ? done / total : null} />}
      <small title={cause ?? undefined}>{cause ?? facts(count, left)}</small>
    </div>
  );
}
