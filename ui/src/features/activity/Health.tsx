import { useMutation, useQuery } from "@tanstack/react-query";
import { Channel } from "@tauri-apps/api/core";
import { CircleCheck, CircleMinus, Download, TriangleAlert, Wrench } from "lucide-react";
import { useState } from "react";
import { commands, queryClient, type SetupProgress, useJobs } from "@/backend";
import { Button, Loaded, Notice, Row, Rows, Section, toastError } from "@/design";
import { facts } from "@/i18n/format";
import { t } from "./strings";

/** What `segue doctor` reports. */
export function Health() {
  const checks = useQuery({ queryKey: ["models", "doctor"], queryFn: commands.doctor, gcTime: 0 });
  return (
    <Loaded query={checks}>
      {(all) => (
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
          {all.some(({ ok, required }) => required && !ok) && <SetUpButton />}
          {all.some(({ repairable }) => repairable) && <RepairButton />}
        </Section>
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
  const [progress, setProgress] = useState<SetupProgress>();
  const { mutate, isPending } = useMutation({
    mutationFn: () => commands.setUp(new Channel<SetupProgress>(setProgress)),
    onError: toastError,
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["models"] }),
  });
  const percent = progress?.share && `${Math.round(100 * progress.share)}%`;
  return (
    <Button kind="primary" icon={Download} disabled={isPending} onClick={() => mutate()}>
      {isPending ? facts(t("settingUp"), percent) : t("setUp")}
    </Button>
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
