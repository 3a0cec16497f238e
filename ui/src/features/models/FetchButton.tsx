import { useMutation } from "@tanstack/react-query";
import { Channel } from "@tauri-apps/api/core";
import { type ComponentProps, useState } from "react";
import { queryClient, type SetupProgress } from "@/backend";
import { Button, toastError } from "@/design";
import { facts } from "@/i18n/format";
import { t } from "./strings";

interface FetchProps extends Pick<ComponentProps<typeof Button>, "kind" | "icon"> {
  label: string;
  run(progress: Channel<SetupProgress>): Promise<unknown>;
}

/** Changes the models, and shows how far their download has got. */
export function FetchButton({ label, run, ...look }: FetchProps) {
  const [progress, setProgress] = useState<SetupProgress>();
  const { mutate, isPending } = useMutation({
    mutationFn: () => run(new Channel<SetupProgress>(setProgress)),
    onError: toastError,
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["models"] }),
  });
  const percent = progress?.share && `${Math.round(100 * progress.share)}%`;
  return (
    <Button {...look} disabled={isPending} onClick={() => mutate()}>
      {isPending ? facts(t("working"), percent) : label}
    </Button>
  );
}
