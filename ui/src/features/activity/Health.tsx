import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleMinus, Download, TriangleAlert, Wrench } from "lucide-react";
import { type Checked, commands, queryClient, useJobs } from "@/backend";
import { Button, Loaded, Notice, Row, Rows, Section, toastError } from "@/design";
import { FetchButton } from "@/features/models/FetchButton";
import { locale } from "@/i18n";
import { Logs } from "./Logs";
import { t } from "./strings";

const MODEL_PARTS: Checked[] = ["runtime", "sound_model", "text_model"];

/** What `segue doctor` reports. */
export function Health() {
  const checks = useQuery({
    queryKey: ["models", "doctor", locale()],
    queryFn: () => commands.doctor(locale()),
    gcTime: 0,
  });
  return (
    <Loaded query={checks}>
      {(all) => (
        <>
          <Section>
            <Rows>
              {all.map(({ part, ok, required, detail }) => (
                <Row
                  key={part}
                  lead={ok ? <CircleCheck /> : required ? <TriangleAlert /> : <CircleMinus />}
                  title={t(`check_${part}`)}
                  detail={detail}
                />
              ))}
            </Rows>
            {all.some(({ part, ok }) => !ok && MODEL_PARTS.includes(part)) && <SetUpButton />}
            {all.some(({ repairable }) => repairable) && <RepairButton />}
          </Section>
          <Logs />
        </>
      )}
    </Loaded>
  );
}

export function NeedsModels() {
  const waiting = useJobs().some(({ state }) => state === "waiting");
  const { data } = useQuery({ queryKey: ["models", waiting], queryFn: commands.hasModels });
  if (data !== false) return null;
  return (
    <Section>
      <Notice action={<SetUpButton />}>
        <strong>{t("needsModels")}</strong>
        <p>{t("needsModelsText")}</p>
      </Notice>
    </Section>
  );
}

function SetUpButton() {
  return (
    <FetchButton
      kind="primary"
      icon={Download}
      label={t("setUp")}
      run={(progress) => commands.setUp(false, progress)}
    />
  );
}

function RepairButton() {
  const { mutate, isPending } = useMutation({
    mutationFn: commands.repairGraph,
    onError: toastError,
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["models"] }),
  });
  return (
    <Button icon={Wrench} disabled={isPending} onClick={() => mutate()}>
      {t(isPending ? "repairing" : "repair")}
    </Button>
  );
}
