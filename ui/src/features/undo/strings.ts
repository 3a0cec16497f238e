import { defineStrings } from "@/i18n";

export const t = defineStrings("undo", {
  en: {
    undo: "Undo",
    undone: "Undone: {{act}}",
    nothing: "Nothing to undo",
    queueReplaced: "Replaced the queue that you made",
  },
  zh: {
    undo: "撤销",
    undone: "已撤销：{{act}}",
    nothing: "没有可撤销的操作",
    queueReplaced: "已替换你排好的队列",
  },
});
