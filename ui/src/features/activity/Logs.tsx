import { useQuery } from "@tanstack/react-query";
import { Copy, RefreshCw } from "lucide-react";
import { commands } from "@/backend";
import { copy, IconButton, Section } from "@/design";
import styles from "./activity.module.css";
import { t } from "./strings";

export function Logs() {
  const { data, refetch } = useQuery({
    queryKey: ["logs"],
    queryFn: commands.recentLogs,
    gcTime: 0,
  });
  const text = data?.join("\n") ?? "";
  const actions = (
    <span className={styles.actions}>
      <IconButton icon={RefreshCw} label={t("refreshLogs")} onClick={() => refetch()} />
      <IconButton icon={Copy} label={t("copyLogs")} onClick={() => copy(text)} />
    </span>
  );
  return (
    <Section title={t("logs")} action={actions}>
      <pre className="code selectable" data-logs>
        {text}
      </pre>
    </Section>
  );
}
