import { defineStrings } from "@/i18n";

export const t = defineStrings("search", {
  en: {
    prompt: "Search, or ask for music",
    followUp: "Refine it, or ask for something else",
    ask: "Ask",
    refine: "Follow up",
    tracks: "In your library",
    showAll: "Show all {{tracks}}",
    recent: "Recent",
    ideas: "Try",
    play: "Play",
    open: "Open",
    artist: "Artist",
    album: "Album",
  },
  zh: {
    prompt: "搜索，或说说你想听什么",
    followUp: "再调整一下，或换个想听的",
    ask: "点歌",
    refine: "接着说",
    tracks: "音乐库中",
    showAll: "显示全部 {{tracks}}",
    recent: "最近",
    ideas: "试试看",
    play: "播放",
    open: "打开",
    artist: "艺人",
    album: "专辑",
  },
});
