import { defineStrings } from "@/i18n";

export const t = defineStrings("settings", {
  en: {
    settings: "Settings",
    reset: "Reset “{{name}}”",
    general: "General",
    language: "Language",
    languageHint: "Of the window and the tray. Answers come in the language that you ask in.",
    theme: "Theme",
    system: "System",
    light: "Light",
    dark: "Dark",
    shortcuts: "Keyboard shortcuts",
    show: "Show",
  },
  zh: {
    settings: "设置",
    reset: "重置“{{name}}”",
    general: "通用",
    language: "语言",
    languageHint: "用于窗口和托盘。回答会跟随你提问的语言。",
    theme: "主题",
    system: "跟随系统",
    light: "浅色",
    dark: "深色",
    shortcuts: "键盘快捷键",
    show: "查看",
  },
});
