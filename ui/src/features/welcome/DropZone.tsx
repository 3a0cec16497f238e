import { getCurrentWebview } from "@tauri-apps/api/webview";
import { FolderPlus } from "lucide-react";
import { useEffect, useState } from "react";
import { addMusic } from "./adding";
import { t } from "./strings";
import styles from "./welcome.module.css";

export function DropZone() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = getCurrentWebview().onDragDropEvent(({ payload }) => {
      if (payload.type !== "over") setOver(payload.type === "enter" && payload.paths.length > 0);
      if (payload.type === "drop") void addMusic(payload.paths);
    });
    return () => void listening.then((stop) => stop());
  }, []);
  if (!over) return null;
  return (
    <div className={styles.drop}>
      <FolderPlus />
      <h2>{t("drop")}</h2>
    </div>
  );
}
