## Periods

this-day = 今天
this-week = 本周
this-month = 本月
this-year = 今年
last-day = 昨天
last-week = 上周
last-month = 上个月
last-year = 去年
span-day = { $n } 天
span-week = { $n } 周
span-month = { $n } 个月
span-year = { $n } 年
period-since = { $name }以来
period-past = 最近 { $name }
period-ago = { $name }前
period-between = { $n } 到 { $name }前
period-before = 至少 { $name }前
period-ever = 以往
period-year = { $name } 年
since-year = { $name } 年以来
before-year = { $name } 年以前
period-month = { $name }
month = { $n } 月

## Filters

added = { $name }添加
not-added = 不是{ $name }添加
played = { $name }听过
not-played = { $name }没听过
plays-exact = { $n ->
    [0] 从没听过
   *[other] 听过 { $n } 次
}
plays-between = 听过 { $min }–{ $n } 次
plays-min = 至少听过 { $n } 次
plays-max = 最多听过 { $n } 次
folder = 文件夹“{ $name }”
collection = 歌单“{ $name }”
lossless = 无损
lossy = 有损
key-major = { $name } 大调
key-minor = { $name } 小调
mode-major = 大调
mode-minor = 小调

## Orders

most-played = 听得最多
least-played = 听得最少
recently-played = 最近播放
recently-added = 最近添加
first-added = 最早添加
longest = 最长
shortest = 最短
fastest = 最快
slowest = 最慢
newest = 最新
oldest = 最老
