## Replies

found = 按“{ $what }”找到 { $n } 首，约 { $minutes } 分钟。
found-for-you = 为你挑了 { $n } 首，约 { $minutes } 分钟。
found-nothing = 没有找到合适的音乐。
only-absent = 曲库里找不到“{ $name }”。说说想听什么样的声音，我照着找。
with-guess = { $reply }“{ $what }”是我的猜测。
remark = 知道了。想听什么随时告诉我。
chat-after-list = 这份列表先留着。想多来点类似的，或者换一种，随时告诉我。
chat = 我是你的 DJ。说一位歌手、一种心情或一个场景吧，比如“安静的钢琴曲”或“适合跑步的歌”。
not-understood = 我没听懂，曲库里也没有叫这个名字的歌手或歌曲。试试说心情、场景或风格，比如“安静的钢琴曲”。
points-at-nothing = 我不知道你指的是哪一首：现在没有在播放，或者上一份列表里没有这一首。

## Notices

unread = 我没听懂{ $what }，所以没有用上。
lacks-model = 现在没有在播放，我不知道“这首”是什么样的。
absent-artist = 曲库里没有“{ $name }”。
absent-title = 曲库里没有叫《{ $name }》的歌。
absent-album = 曲库里没有叫《{ $name }》的专辑。
absent-folder = 曲库里没有叫“{ $name }”的文件夹。
absent-collection = 你没有叫“{ $name }”的歌单。{ $n ->
    [0] {""}
   *[other] 你的歌单有{ $others }。
}
empty-library = 曲库里还没有可以播放的音乐，请先导入。
partly-heard = { $tracks } 首里我只听完了 { $heard } 首，按声音匹配的只有这些。
unheard-seed = 《{ $name }》还没有分析过；运行 `segue analyse` 即可。
short = { $n ->
    [0] 曲库里没有
   *[other] 曲库里只有 { $n } 首
}符合“{ $what }”的音乐。
short-library = 曲库里现在只有 { $n } 首可以推荐。
without = 去掉“{ $what }”的话，最多能有 { $n } 首。
hint-language = 一首歌的语言只能从标签、歌词、歌名或知名歌手得知。
hint-year = 标签里没有年份的歌不算在内。
hint-favourites = 先喜欢或收藏几首歌吧。
hint-lyrics = 只有带歌词的歌才能按内容查找。
hint-plays = 只统计在 Segue 里的播放，以及你导入的播放记录。
undated = 有 { $n } 首的标签里没有年份，是按歌手活跃的年代选的。
artist-of-era = 那个年代的歌手
padded = 曲库里明显符合“{ $what }”的不多，所以用最接近的补上了。
padded-unheard = 还没分析完，标签也不够，暂时判断不了哪些符合“{ $what }”，先用别的歌补上。
name-unserved = { $what }没有符合其他条件的歌。
name-untold = 还判断不了{ $what }的风格，所以只按名字来选。

## Ways out of an empty list

suggest-without = 去掉“{ $what }”
suggest-nearest = 最接近{ $what }的
suggest-instead = 改听{ $what }的
suggest-like = 来点像{ $name }的
suggest-anything = 随便听听

## Reasons

why-artist = { $what }的作品
why-title = 你点的歌
why-album = 来自{ $what }
why-year = { $what } 年
why-tempo = { $what } BPM
why-instrumental = 没听到人声
why-tagged = 标签是{ $what }
why-inferred = 可能是{ $what }
why-sung = 应该是{ $what }歌
why-feel = 听起来{ $what }
why-style = 听起来像{ $what }
why-ranked = 凭声音猜是{ $what }
why-instrument = 有{ $what }
why-scene = 适合{ $what }
why-like = 听起来{ $what }
why-akin = 从标签看{ $what }
why-seed = 这份列表的起点
why-length = 时长 { $what }
why-last-played = 上次播放：{ $what }
why-lyrics = 歌词切题
why-favourite = 你喜欢的歌
why-near-favourites = 接近你喜欢的歌
why-profile = 符合你的偏好
why-try = 值得一试
why-nearest = 曲库里最接近的之一

## The graph

graph-starting = Neo4j 还在启动，这次由内置图谱回答。
graph-behind = Neo4j 还在同步，这次由内置图谱回答。
graph-down = Neo4j 无法回答，这次改用内置图谱：{ $cause }。

stated-like = 我喜欢{ $what }
stated-dislike = 我不喜欢{ $what }
stated-neither = 我对{ $what }没有偏好
stated-note = { $what }
noted = 记住了。
noted-like = 你喜欢{ $what }。
noted-dislike = 你不喜欢{ $what }。
noted-neither = 你对{ $what }没有偏好。
noted-other-likes = { $who }喜欢{ $what }。
noted-other-dislikes = { $who }不喜欢{ $what }。
not-noted = 记忆已暂停，这句话不会被记住。
ruled-out = { $n ->
    [0] 一首也不剩
   *[other] 只剩 { $n } 首
}，因为你让我记住的“{ $what }”排除了 { $more } 首。去掉这个标签就能听到。

portrait-styles = 你常听{ $what }。
portrait-artists = 你偏爱的艺人：{ $what }。
portrait-shuns = 你常常跳过{ $what }。
portrait-likes = 你说过喜欢{ $what }。
portrait-avoids = 你说过不想听{ $what }。
portrait-when = { $when }时：{ $what }。
