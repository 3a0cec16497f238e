import { defineStrings } from "@/i18n";

export const t = defineStrings("frame", {
  en: { views: "Views", back: "Back", forward: "Forward", library: "Library", you: "You" },
  zh: { views: "视图", back: "后退", forward: "前进", library: "音乐库", you: "我的" },
});
