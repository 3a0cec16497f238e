import { defineStrings } from ".";

export const t = defineStrings("units", {
  en: {
    tracks_one: "{{count, number}} track",
    tracks_other: "{{count, number}} tracks",
    seconds: "{{seconds}} s",
    minutes: "{{minutes}} min",
    hours: "{{hours, number}} h {{minutes}} min",
    major: "{{tonic}} major",
    minor: "{{tonic}} minor",
  },
  zh: {
    tracks_other: "{{count, number}} 首",
    seconds: "{{seconds}} 秒",
    minutes: "{{minutes}} 分钟",
    hours: "{{hours, number}} 小时 {{minutes}} 分钟",
    major: "{{tonic}} 大调",
    minor: "{{tonic}} 小调",
  },
});
