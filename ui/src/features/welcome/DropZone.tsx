import { getCurrentWebview } from "@tauri-apps/api/webview";
import { FolderPlus } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { stage } from "@/features/staging/staging";
import { t as staging } from "@/features/staging/strings";
import { useNavigation } from "@/frame";
import { addMusic } from "./adding";
import { t } from "./strings";
import styles from "./welcome.module.css";

export function DropZone() {
  const [over, setOver] = useState(false);
  const tries = useNavigation(({ current }) => current.place.view === "staging");
  const take = useEffectEvent((paths: string[]) => (tries ? stage(paths) : addMusic(paths)));
  useEffect(() => {
    const listening = getCurrentWebview().onDragDropEvent(({ payload }) => {
      if (payload.type !== "over") setOver(payload.type === "enter" && payload.paths.length > 0);
      if (payload.type === "drop") void take(payload.paths);
    });
    return () => void listening.then((stop) => stop());
  }, []);
  if (!over) return null;
  return (
    <div className={styles.drop}>
      <FolderPlus />
      <h2>{tries ? staging("drop") : t("drop")}</h2>
    </div>
  );
}
