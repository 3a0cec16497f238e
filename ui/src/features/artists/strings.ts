import { defineStrings } from "@/i18n";

export const t = defineStrings("artists", {
  en: {
    artists: "Artists",
    artist: "Artist",
    count_one: "{{count, number}} artist",
    count_other: "{{count, number}} artists",
    filter: "Filter artists",
    none: "No artists",
    noneText: "Artists come from your files' tags, or from their names.",
    play: "Play {{name}}",
    merge: "Merge into another artist",
    mergeTitle: "{{name}} is the same as…",
    merged: "{{from}} is now listed under {{into}}",
    alsoSpelt: "also spelt {{names}}",
    split: "Separate the merged spellings",
  },
  zh: {
    artists: "艺人",
    artist: "艺人",
    count_other: "{{count, number}} 位艺人",
    filter: "筛选艺人",
    none: "没有艺人",
    noneText: "艺人来自文件的标签或文件名。",
    play: "播放{{name}}",
    merge: "合并到另一位艺人",
    mergeTitle: "{{name}} 就是……",
    merged: "{{from}} 已归入 {{into}}",
    alsoSpelt: "也写作 {{names}}",
    split: "拆开已合并的写法",
  },
});
