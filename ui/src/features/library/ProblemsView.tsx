import { useQuery } from "@tanstack/react-query";
import { CircleCheck, FileWarning, RefreshCw } from "lucide-react";
import { commands, type Problem } from "@/backend";
import { Button, Empty, Loaded, Row, Rows, Section, ViewHeader } from "@/design";
import { useVisitState } from "@/frame";
import { facts, number } from "@/i18n/format";
import { t } from "./strings";

const PAGE = 50;
const KNOWN = [
  "empty",
  "not_audio",
  "damaged",
  "needs_ffmpeg",
  "encrypted",
  "too_large",
  "invalid",
  "unreadable",
] as const;
type Kind = (typeof KNOWN)[number];

export function ProblemsView() {
  const problems = useQuery({ queryKey: ["library", "problems"], queryFn: commands.problems });
  return (
    <>
      <ViewHeader title={t("problems")} subtitle={t("problemsText")}>
        <Button icon={RefreshCw} onClick={() => commands.rescan()}>
          {t("tryAgain")}
        </Button>
      </ViewHeader>
      <Loaded query={problems} empty={<Empty icon={CircleCheck} title={t("noProblems")} />}>
        {(all) =>
          KNOWN.map((kind) => (
            <Group key={kind} kind={kind} problems={all.filter((one) => kindOf(one) === kind)} />
          ))
        }
      </Loaded>
    </>
  );
}

function kindOf({ code }: Problem): Kind {
  return KNOWN.find((kind) => kind === code) ?? (code === "undecodable" ? "damaged" : "unreadable");
}

function Group({ kind, problems }: { kind: Kind; problems: Problem[] }) {
  const [shown, show] = useVisitState(kind, PAGE);
  if (problems.length === 0) return null;
  return (
    <Section title={facts(t(`problem_${kind}`), number(problems.length))}>
      <Rows>
        {problems.slice(0, shown).map(({ path, track, detail }) => (
          <Row
            key={`${path}${track}`}
            lead={<FileWarning />}
            title={path.split(/[\\/]/).at(-1) ?? path}
            detail={facts(detail, path)}
          />
        ))}
      </Rows>
      {problems.length > shown && <Button onClick={() => show(4 * shown)}>{t("showMore")}</Button>}
    </Section>
  );
}
