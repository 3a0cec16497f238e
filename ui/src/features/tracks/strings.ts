import { defineStrings } from "@/i18n";

export const t = defineStrings("allTracks", {
  en: {
    tracks: "Tracks",
    filter: "Filter tracks",
    noMatch: "Nothing matches “{{text}}”",
    noMatchText: "Titles, artists, albums and lyrics were searched.",
    askInstead: "Ask for it instead",
    empty: "No music yet",
    emptyText: "Add a folder, or drop one on this window.",
  },
  zh: {
    tracks: "曲目",
    filter: "筛选曲目",
    noMatch: "没有与“{{text}}”匹配的曲目",
    noMatchText: "已搜索标题、艺人、专辑和歌词。",
    askInstead: "改为点歌",
    empty: "还没有音乐",
    emptyText: "添加一个文件夹，或把它拖进这个窗口。",
  },
});
