import { useQuery } from "@tanstack/react-query";
import { Copy } from "lucide-react";
import { commands } from "@/backend";
import { copy, IconButton, Section } from "@/design";
import { t } from "./strings";

const READ_EVERY_MS = 2000;

export function Logs() {
  const { data } = useQuery({
    queryKey: ["logs"],
    queryFn: commands.recentLogs,
    gcTime: 0,
    refetchInterval: READ_EVERY_MS,
  });
  const text = data?.join("\n") ?? "";
  const copying = <IconButton icon={Copy} label={t("copyLogs")} onClick={() => copy(text)} />;
  return (
    <Section title={t("logs")} action={copying}>
      <pre className="code selectable" data-logs>
        {text}
      </pre>
    </Section>
  );
}
