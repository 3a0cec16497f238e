import { useQuery } from "@tanstack/react-query";
import { Radio } from "lucide-react";
import { useId } from "react";
import { commands, useSettings } from "@/backend";
import { Switch } from "@/design";
import styles from "./radio.module.css";
import { t } from "./strings";

/** The DJ's switch, at the foot of the queue. */
export function Endless() {
  const id = useId();
  const endless = useSettings().data?.playback.endless;
  const { data: { on = false, following = null } = {} } = useQuery({
    queryKey: ["queue", "radio", endless],
    queryFn: commands.radio,
  });
  const hint = following ? t("following", { name: following }) : t(on ? "ready" : "off");
  return (
    <footer className={styles.endless} data-on-air={following !== null}>
      <Radio />
      <label htmlFor={id} title={hint}>
        {t("endless")}
        <small className="one-line">{hint}</small>
      </label>
      <Switch id={id} on={on} onChange={commands.setEndless} />
    </footer>
  );
}
