import { defineStrings } from "@/i18n";

export const t = defineStrings("nowPlaying", {
  en: {
    nothing: "Nothing is playing",
    nothingText: "The cover and lyrics of what you play appear here.",
    choose: "Choose some music",
    preview: "This is a preview. It is not in your library.",
    lyrics: "Lyrics",
    interlude: "Interlude",
    bpm: "{{bpm}} BPM",
    more: "More",
  },
  zh: {
    nothing: "没有正在播放的音乐",
    nothingText: "播放时，封面和歌词会显示在这里。",
    choose: "去选点音乐",
    preview: "正在试听，它还不在你的音乐库中。",
    lyrics: "歌词",
    interlude: "间奏",
    bpm: "每分钟 {{bpm}} 拍",
    more: "更多",
  },
});
