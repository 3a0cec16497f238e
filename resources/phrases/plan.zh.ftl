## Chips

avoid = 不要{ $what }
avoid-name = 不要{ $what }
avoid-mood = 不要太{ $what }
less = 少一点{ $what }
like = 像{ $name }
quoted = 《{ $name }》
about = 关于{ $what }
vocals = 人声
favourites = 我喜欢的
another = 换一批
opposite = 反过来
both = { $first }、{ $second }
played-lately = 最近听过
not-lately = 最近没听过
never-played = 从没听过
count = { $n } 首
minutes = { $n } 分钟
year-exact = { $min } 年
year-between = { $min }–{ $max } 年
year-min = { $min } 年起
year-max = { $max } 年及以前
tempo-between = { $min }–{ $max } BPM
tempo-min = { $min } BPM 以上
tempo-max = { $max } BPM 以下
length-between = 每首 { $min }–{ $max } 分钟
length-min = 每首 { $min } 分钟以上
length-max = 每首 { $max } 分钟以内
energy-between = 能量 { $min }–{ $max }%
energy-min = 能量 { $min }% 以上
energy-max = 能量 { $max }% 以下

## Questions. What an option sends must be read without doubt.

which = 你指的是哪一个？
or-name = 还是说，你想听这个？
option-title = { $artist }的《{ $name }》
option-untitled = 歌曲《{ $name }》
option-album = 专辑《{ $name }》
option-sound = { $words }的音乐
send-artist = 播放歌手“{ $name }”的歌
send-title = 播放“{ $artist }”的单曲《{ $name }》
send-untitled = 播放单曲《{ $name }》
send-album = 播放专辑《{ $name }》
send-sound = 来点{ $words }的音乐

## Refinements, each sent as it reads

refine-faster = 再快一点
refine-calmer = 更平静一点
refine-happier = 更开心一点
refine-sadder = 更伤感一点
refine-instrumental = 不要人声
refine-first = 多来点像第一首的
refine-another = 换一批
