import { defineStrings } from "@/i18n";

export const t = defineStrings("activity", {
  en: {
    scan: "Reading files",
    analyse: "Listening",
    scan_failed: "Reading stopped",
    analyse_failed: "Listening stopped",
    paused: "Paused",
    progress: "{{done, number}} of {{total, number}}",
    counted: "{{done, number}} so far",
    left: "{{time}} left",
    pause: "Pause listening",
    resume: "Resume listening",
    needsModels: "Segue cannot hear your music yet",
    needsModelsText:
      "Asking by mood or sound needs its listening models. They are downloaded once, and then work offline.",
    setUp: "Download",
    settingUp: "Getting the models",
  },
  zh: {
    scan: "正在读取文件",
    analyse: "正在聆听",
    scan_failed: "读取已中断",
    analyse_failed: "聆听已中断",
    paused: "已暂停",
    progress: "{{done, number}} / {{total, number}}",
    counted: "已找到 {{done, number}} 个",
    left: "还需 {{time}}",
    pause: "暂停聆听",
    resume: "继续聆听",
    needsModels: "Segue 还听不懂你的音乐",
    needsModelsText: "按心情或声音点歌需要聆听模型。只需下载一次，之后可离线使用。",
    setUp: "下载",
    settingUp: "正在获取模型",
  },
});
