import { defineStrings } from "@/i18n";

export const t = defineStrings("welcome", {
  en: {
    title: "Where is your music?",
    text: "Choose a folder. Its tracks can be played at once, and Segue listens to them in the background so that you can ask for them in words.",
    choose: "Choose a folder",
    orDrop: "or drop folders and files on this window",
    promise: "Your files are only read. Nothing leaves this computer unless you ask.",
    scanning: "Looking for music",
    nothingFound: "No music was found in {{folders}}.",
    add: "Add music",
    addFolder: "Add a folder",
    addFiles: "Add files",
    drop: "Drop to add to your library",
  },
  zh: {
    title: "你的音乐在哪里？",
    text: "选择一个文件夹，里面的曲目马上就能播放。Segue 会在后台逐首聆听，之后你就可以用一句话点歌。",
    choose: "选择文件夹",
    orDrop: "也可以把文件夹或文件拖进这个窗口",
    promise: "你的文件只会被读取，未经你同意，任何内容都不会离开这台电脑。",
    scanning: "正在查找音乐",
    nothingFound: "在 {{folders}} 中没有找到音乐。",
    add: "添加音乐",
    addFolder: "添加文件夹",
    addFiles: "添加文件",
    drop: "松开即可加入音乐库",
  },
});
