import { defineStrings } from "@/i18n";

export const t = defineStrings("files", {
  en: {
    replaceTitle: "Replace the file?",
    replaceText: "{{path}} already exists.",
    replace: "Replace",
  },
  zh: {
    replaceTitle: "要替换这个文件吗？",
    replaceText: "{{path}} 已存在。",
    replace: "替换",
  },
});
