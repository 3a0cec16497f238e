## Refusals

empty-story = 故事是空的。说说这段旅程该怎么走，比如“从失恋的低谷到重新振作”。
long-story = 故事太长了，请控制在 { $most } 个字以内。
unknown-story = 没能理解这个故事。请为每一段说出一种心情、一件事或一类音乐。
bad-length = 旅程的时长应在 { $least } 到 { $most } 分钟之间，不能是 { $minutes } 分钟。
few-points = 曲线至少需要两个时间不同的点。
many-points = 曲线最多只能有 { $most } 个点。
bad-point = 曲线上的点要按时间排列，时间和能量应在 0 到 1 之间，情绪应在 -1 到 1 之间。
bad-stops = 请选择 2 到 { $most } 首曲目：起点、终点，以及途经的曲目。
repeated-stop = 《{ $name }》选了两次，而同一录音在旅程里只播放一次。
unheard-track = 《{ $name }》还没有分析过，或者现在无法播放。请换一首。
empty-library = 曲库里没有可以播放的音乐，请先导入。
unheard-library = 还没有任何曲目分析完毕，而旅程是按曲目的声音编排的。请等待分析，或运行 `segue analyse`。
nothing-fits = 曲库里已分析的曲目都不适合这段旅程，请放宽要求。
not-in-journey = 这首曲目已不在这段旅程里。
no-such-stage = 这段旅程没有第 { $number } 段。
no-substitute = 曲库里没有其他适合“{ $stage }”的曲目。
off-air = 曲库里暂时没有合适的曲目。
unheard-seed = 电台按声音选曲，而这些音乐还没有分析过。请在分析完成后再试。

## Notices

times-kept = 故事里说的时间需要 { $minutes } 分钟，所以旅程比要求的 { $asked } 分钟更长。
stage-unmatched = 曲库里没有适合“{ $stage }”的曲目，这一段已略去。
stage-squeezed = 时间不够安排“{ $stage }”。旅程再长一些就放得下。
stage-short = 适合“{ $stage }”的曲目不多，这一段比计划的短。
stage-off = “{ $stage }”长 { $minutes } 分钟：这些曲目凑不出 { $asked } 分钟。
short = 曲库里只有 { $tracks } 首已分析的曲目合适，所以旅程长 { $minutes } 分钟，不足 { $asked } 分钟。
off = 旅程长 { $minutes } 分钟：合适的曲目凑不出 { $asked } 分钟。
partly-heard = { $tracks } 首曲目中已分析 { $heard } 首，旅程只用了这些。

## Names

onward = 继续
rising = 渐起
falling = 回落
low = 平静
level = 平稳
high = 高潮
energy = 能量 { $low }–{ $high }%
intensity = { $level ->
        [0] 静谧
        [1] 平静
        [2] 平稳
        [3] 活跃
       *[4] 激烈
    }
throughout = 一路{ $first }
from-to = 从{ $first }到{ $last }
from-to-via = 从{ $first }经{ $middle }到{ $last }
first-stop = 从 { $name } 出发
middle-stop = 途经 { $name }
last-stop = 抵达 { $name }
like = 像 { $name }
reply = 《{ $title }》：{ $minutes } 分钟，共 { $stages } 段。
