import { defineStrings } from "@/i18n";

export const t = defineStrings("radio", {
  en: {
    start: "Start radio",
    endless: "Endless DJ",
    following: "Following “{{name}}”",
    ready: "Plays on when the queue runs low",
    off: "The music ends with the queue",
  },
  zh: {
    start: "开启电台",
    endless: "无尽 DJ",
    following: "跟随“{{name}}”",
    ready: "队列快播完时自动续播",
    off: "队列播完即停",
  },
});
