import { t } from "./strings";
import { toast } from "./toast";

export async function copy(text: string) {
  await navigator.clipboard.writeText(text);
  toast(t("copied"));
}
