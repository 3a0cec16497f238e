import { defineStrings } from "@/i18n";

export const t = defineStrings("queue", {
  en: {
    queue: "Queue",
    toCome: "{{count, number}} to come",
    empty: "The queue is empty",
    emptyText: "Play something, or add tracks from their menu.",
    play: "Play",
    moveUp: "Move to next",
    remove: "Remove from queue",
    removed: "Removed {{tracks}} from the queue",
    clear: "Clear what is to come",
    save: "Save as a collection",
    close: "Hide the queue",
    gone: "No longer in your library",
  },
  zh: {
    queue: "播放队列",
    toCome: "待播 {{count, number}} 首",
    empty: "队列是空的",
    emptyText: "播放一些音乐，或从曲目菜单中添加。",
    play: "播放",
    moveUp: "移到下一首",
    remove: "从队列中移除",
    removed: "已从队列中移除 {{tracks}}",
    clear: "清空待播曲目",
    save: "存为歌单",
    close: "收起队列",
    gone: "已不在音乐库中",
  },
});
