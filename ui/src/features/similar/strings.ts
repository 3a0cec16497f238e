import { defineStrings } from "@/i18n";

export const t = defineStrings("similar", {
  en: {
    similar: "Sounds like this",
    kicker: "Sounds like",
    none: "Nothing sounds like it yet",
    noneText: "Tracks are compared once Segue has listened to them.",
  },
  zh: {
    similar: "相似曲目",
    kicker: "相似曲目",
    none: "还没有相似的曲目",
    noneText: "Segue 听过这些曲目之后才能比较。",
  },
});
