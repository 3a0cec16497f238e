import { useQuery } from "@tanstack/react-query";
import { Brain } from "lucide-react";
import { useEffect } from "react";
import { commands, onEvent } from "@/backend";
import { Button, Section } from "@/design";
import { go } from "@/frame";
import { locale } from "@/i18n";
import styles from "./memory.module.css";
import { useSpace } from "./space";
import { t } from "./strings";

/** It follows both what the listener does and what they say. */
export function Portrait() {
  const { data, refetch } = useQuery({
    queryKey: ["library", "portrait", locale()],
    queryFn: () => commands.portrait(locale()),
    gcTime: 0,
  });
  useEffect(() => onEvent("memory", () => void refetch()), [refetch]);
  function open() {
    useSpace.setState({ space: null });
    go({ view: "memory" });
  }
  return (
    <Section
      title={t("portrait")}
      action={
        <Button kind="quiet" icon={Brain} onClick={open}>
          {t("memory")}
        </Button>
      }
    >
      <p className={`${styles.portrait} selectable`} data-portrait>
        {data && (data.join(locale() === "zh" ? "" : " ") || t("noPortrait"))}
      </p>
    </Section>
  );
}
