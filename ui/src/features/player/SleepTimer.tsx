import { Moon, X } from "lucide-react";
import { type MouseEvent, useEffect, useState } from "react";
import { commands, type SleepTime } from "@/backend";
import { Button, IconButton, openMenu } from "@/design";
import { clock, length } from "@/i18n/format";
import styles from "./player.module.css";
import { usePlayer } from "./status";
import { t } from "./strings";

const MINUTES = [15, 30, 45, 60, 90];
const TICK_MS = 500;

function setTimer(when: SleepTime) {
  return commands.runCommand({ kind: "sleep", when });
}

/** A button that sets the sleep timer, and shows what is left of one that is set. */
export function SleepTimer() {
  const until = usePlayer(({ sleep }) => sleep?.until);
  const at = usePlayer(({ sleep }) => (sleep?.until === "time" ? sleep.at : undefined));
  const isIdle = usePlayer(({ state }) => state === "stopped");
  const open = (event: MouseEvent) =>
    openMenu(event, [
      [
        ...MINUTES.map((minutes) => ({
          label: t("sleepIn", { length: length(minutes * 60) }),
          run: () => setTimer({ minutes }),
        })),
        {
          label: t("sleepAfterTrack"),
          checked: until === "end_of_track",
          disabled: isIdle,
          run: () => setTimer("end_of_track"),
        },
      ],
      [until !== undefined && { label: t("sleepCancel"), icon: X, run: () => setTimer("cancel") }],
    ]);
  if (until === undefined) return <IconButton icon={Moon} label={t("sleep")} onClick={open} />;
  return (
    <Button
      kind="quiet"
      icon={Moon}
      className={styles.sleep}
      title={t("sleep")}
      onClick={open}
      data-sleep
    >
      {at === undefined ? t("trackEnd") : <Countdown at={at} />}
    </Button>
  );
}

function Countdown({ at }: { at: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return <time>{clock((at - now) / 1000)}</time>;
}
