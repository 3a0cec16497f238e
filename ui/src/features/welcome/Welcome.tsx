import { useQuery } from "@tanstack/react-query";
import { commands, useJobs } from "@/backend";
import { Notice, Placeholder, Progress } from "@/design";
import { AddMusicButton } from "./AddMusicButton";
import { t } from "./strings";
import styles from "./welcome.module.css";

/** Placeholders whose colours and motifs sit well together. */
const SLEEVES = [8, 14, 3];

/** Home while the library is empty. It gives way as soon as the first tracks are catalogued. */
export function Welcome() {
  const scanning = useJobs().some(({ kind, state }) => kind === "scan" && state === "running");
  const { data: folders = [] } = useQuery({
    queryKey: ["library", "folders"],
    queryFn: commands.folders,
  });
  return (
    <div className={styles.welcome} data-welcome>
      <div className={styles.sleeves}>
        {SLEEVES.map((seed) => (
          <Placeholder key={seed} seed={seed} />
        ))}
      </div>
      <h1>{t("title")}</h1>
      <p className="muted">{t("text")}</p>
      {scanning ? (
        <div className={styles.scanning}>
          <Progress label={t("scanning")} share={null} />
          {t("scanning")}
        </div>
      ) : (
        <>
          <AddMusicButton />
          <p className="muted">{t("orDrop")}</p>
          {folders.length > 0 && (
            <Notice>
              {t("nothingFound", { folders: folders.map(({ path }) => path).join(", ") })}
            </Notice>
          )}
        </>
      )}
      <small className="muted">{t("promise")}</small>
    </div>
  );
}
