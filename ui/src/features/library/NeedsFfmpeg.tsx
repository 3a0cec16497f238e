import { useQuery } from "@tanstack/react-query";
import { Copy } from "lucide-react";
import { commands } from "@/backend";
import { copy, IconButton, Notice, Section } from "@/design";
import { t } from "./strings";

const COMMANDS = { Windows: "winget install Gyan.FFmpeg", Mac: "brew install ffmpeg" };
const ON_DEBIAN = "sudo apt install ffmpeg";

/** Shows only while some files wait for it. */
export function NeedsFfmpeg() {
  const { data } = useQuery({ queryKey: ["library", "problems"], queryFn: commands.problems });
  const count = data?.filter(({ code }) => code === "needs_ffmpeg").length;
  if (!count) return null;
  const command =
    Object.entries(COMMANDS).find(([system]) => navigator.userAgent.includes(system))?.[1] ??
    ON_DEBIAN;
  return (
    <Section>
      <Notice
        action={<IconButton icon={Copy} label={t("copyCommand")} onClick={() => copy(command)} />}
      >
        {t("needsFfmpeg", { count })} <code>{command}</code>
      </Notice>
    </Section>
  );
}
