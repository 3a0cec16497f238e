absent = 曲库里找不到“{ $name }”。
quoted = 《{ $name }》
play = 播放{ $what }
help = 我播放你电脑里的音乐。可以点歌手、心情或场景（“安静的钢琴曲”“类似恩雅的”“跑步听的”），也可以按你的记录找（“听得最多的”“上周加的”）。不合适就直说（“太吵了”“第一首不要”），或者讲一个故事，我来编成旅程（“先安静地醒来，然后去跑步”）。我还能控制播放（“下一首”“半小时后关掉”）、回答关于曲库的问题，并记住你说过的喜好。

## Counts

minutes = { $n } 分钟
hours = { $n } 小时
library = 曲库里有 { $n } 首歌、{ $albums } 张专辑、{ $artists } 位艺人，共 { $length }。{ $artists ->
    [0] {""}
   *[other] 作品最多的是{ $leaders }。
}
count = 有 { $n } 首符合“{ $what }”，共 { $length }。
count-by = 曲库里有 { $n } 首{ $what }的作品，共 { $length }。
among-them = 其中有{ $what }。
all-of-them = 分别是{ $what }。
no-tracks = { $parts ->
    [0] 曲库还是空的，请先导入音乐。
   *[other] 曲库里没有符合“{ $what }”的音乐。
}
no-plays = { $parts ->
    [0] 你还没有播放记录，我还说不上来。
   *[other] 没有符合“{ $what }”的播放记录。
}

## Leaders

within = { $parts ->
    [0] { $reply }
   *[other] 在符合“{ $what }”的歌里，{ $reply }
}
leader-tracks = { $name }（{ $n } 首）
leader-plays = { $name }（{ $n } 次）
artists = { $n ->
    [0] 没有一首标了艺人。
   *[other] 共有 { $n } 位艺人，按歌曲数排：{ $leaders }。
}
albums = { $n ->
    [0] 没有一首标了专辑。
   *[other] 共有 { $n } 张专辑，按歌曲数排：{ $leaders }。
}
genres = 标签里共有 { $n } 种风格，按歌曲数排：{ $leaders }。
styles = { $n ->
    [0] 没有一首标了风格，分析也还没听出明显的风格。
   *[other] 没有一首标了风格。听起来大致是：{ $leaders }。
}
top-artists = { $n ->
    [0] 你听过的歌都没有标艺人。
   *[other] 你听得最多的艺人是{ $leaders }。
}
top-genres = 你听得最多的风格是{ $leaders }。

## Subjects

playing = 正在播放{ $what }
playing-nothing = 现在没有在播放。
why = 《{ $name }》是按“{ $what }”选的：{ $reason }。
why-unasked = 我没有《{ $name }》对应的点歌记录。它的特点是：{ $reason }。
why-nothing = 我不知道你指的是哪一首：现在没有在播放，或者上一份列表里没有这一首。
listener-plays = 你听过 { $tracks } 首歌，一共 { $n } 次。
listener-unknown = 还不了解。我会从你播放、喜欢和跳过的歌里学，也会记住你告诉我的，比如“我受不了爵士”。
about-track = 《{ $name }》：{ $facts }。
about-artist = 曲库里有 { $n } 首{ $name }的作品{ $albums ->
    [0] 。
   *[other] ，来自 { $albums } 张专辑，包括{ $titles }。
}
about-tracks = { $facts }。
about-album = { $name }：共 { $n } 首，{ $minutes } 分钟。
fact-artist = 艺人：{ $what }
fact-album = 专辑：{ $what }
fact-year = { $what } 年
fact-genre = 风格：{ $what }
fact-length = 时长 { $what }
fact-tempo = { $what } BPM
fact-key = 调性：{ $what }
fact-sound = 听感：{ $what }
fact-plays = { $what }
fact-titles = 歌曲有{ $what }
