import { defineStrings } from "@/i18n";

export const t = defineStrings("errors", {
  en: {
    internal: "Something went wrong",
  },
  zh: {
    internal: "出了点问题",
  },
});
