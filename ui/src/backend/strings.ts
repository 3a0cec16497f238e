import { defineStrings } from "@/i18n";

/** One for each `ErrorCode`. */
export const t = defineStrings("errors", {
  en: {
    invalid: "That cannot be done",
    not_found: "That is no longer there",
    inaccessible: "A file or folder cannot be reached",
    disk_full: "The disk is full",
    busy: "Segue is busy. Try again in a moment",
    damaged: "The library is damaged. Restore a backup",
    needs_newer_segue: "This library needs a newer Segue",
    needs_setup: "The listening models are not installed yet",
    no_output: "There is no sound output",
    chat_failed: "The chat model did not answer",
    online_failed: "An online source did not answer",
    graph_failed: "Neo4j did not answer",
    internal: "Something went wrong",
  },
  zh: {
    invalid: "无法执行这个操作",
    not_found: "它已经不存在了",
    inaccessible: "无法访问某个文件或文件夹",
    disk_full: "磁盘已满",
    busy: "Segue 正忙，请稍后再试",
    damaged: "音乐库已损坏，请从备份恢复",
    needs_newer_segue: "这个音乐库需要更新版本的 Segue",
    needs_setup: "尚未安装聆听模型",
    no_output: "没有声音输出设备",
    chat_failed: "聊天模型没有回应",
    online_failed: "在线来源没有回应",
    graph_failed: "Neo4j 没有回应",
    internal: "出了点问题",
  },
});
