journey = 旅程
stage = 第 { $n } 段
collection = 歌单
sound = 某种氛围
