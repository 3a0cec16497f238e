import { useQuery } from "@tanstack/react-query";
import { Copy, RefreshCw, TriangleAlert } from "lucide-react";
import { commands } from "@/backend";
import {
  Button,
  confirm,
  copy,
  Field,
  LineInput,
  Notice,
  NumberInput,
  Section,
  Switch,
  toast,
} from "@/design";
import { Setting } from "@/features/settings/Setting";
import styles from "./api.module.css";
import { t } from "./strings";

export function ApiSettings() {
  const serving = useQuery({ queryKey: ["settings", "serving"], queryFn: commands.serving }).data;
  const snippet = useQuery({ queryKey: ["mcpSnippet"], queryFn: commands.mcpSnippet }).data ?? "";
  return (
    <>
      <Section
        title={t("assistants")}
        action={
          <Button icon={Copy} onClick={() => copy(snippet)}>
            {t("copy")}
          </Button>
        }
      >
        <p className="muted">{t("assistantsText")}</p>
        <pre className="code selectable">{snippet}</pre>
      </Section>
      <Section title={t("http")}>
        <Setting name="api.enabled" label={t("serve")} hint={t("serveHint")}>
          {({ id, value, onChange }) => <Switch {...{ id, onChange }} on={value} />}
        </Setting>
        {serving?.url && <Notice>{t("listening", { url: serving.url })}</Notice>}
        {serving?.problem && (
          <Notice icon={TriangleAlert}>{t("failed", { cause: serving.problem })}</Notice>
        )}
        <Setting name="api.port" label={t("port")}>
          {(control) => <NumberInput {...control} />}
        </Setting>
        <Setting name="api.address" label={t("address")} hint={t("addressHint")}>
          {(control) => <LineInput {...control} />}
        </Setting>
        <Field label={t("token")} hint={t("tokenHint")}>
          {() => (
            <span className={styles.buttons}>
              <Button icon={Copy} onClick={() => commands.apiToken().then(copy)}>
                {t("copyToken")}
              </Button>
              <Button icon={RefreshCw} onClick={rotate}>
                {t("rotate")}
              </Button>
            </span>
          )}
        </Field>
      </Section>
    </>
  );
}

async function rotate() {
  if (!(await confirm({ title: t("rotate"), text: t("rotateText"), action: t("rotate") }))) return;
  await commands.rotateApiToken();
  toast(t("rotated"));
}
