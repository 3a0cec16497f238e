import { defineStrings } from "@/i18n";

export const t = defineStrings("design", {
  en: {
    cancel: "Cancel",
    close: "Close",
    name: "Name",
    loading: "Loading",
    retry: "Try again",
    remove: "Remove {{name}}",
    clear: "Clear",
    copied: "Copied",
    notification: "Notification",
  },
  zh: {
    cancel: "取消",
    close: "关闭",
    name: "名称",
    loading: "加载中",
    retry: "重试",
    remove: "移除“{{name}}”",
    clear: "清除",
    copied: "已复制",
    notification: "通知",
  },
});
