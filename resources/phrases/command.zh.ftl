paused = 已暂停。
resumed = 继续播放{ $track }。
next = 已切到{ $track }。
queue-ended = 这已经是队列里的最后一首了。
previous = 已回到{ $track }。
restarted = 已回到{ $track }的开头。
sought = 已跳到 { $time }。
volume = 音量已调到 { $percent }%。
muted = 已静音。
repeat-off = 已关闭循环。
repeat-one = 已开启单曲循环。
repeat-all = 已开启列表循环。
shuffle-on = 已开启随机播放。
shuffle-off = 已关闭随机播放。
sleep-minutes = 音乐将在 { $minutes } 分钟后渐弱并停止。
sleep-track = 这首播完后音乐就会停止。
sleep-cancelled = 已取消定时停止。
rated = { $rating ->
        [like] 已喜欢{ $what }。
        [save] 已收藏{ $what }。
        [dislike] 已将{ $what }标为不喜欢。
        [later] 暂时不再播放{ $what }。
        [skip] 已跳过{ $what }。
       *[clear] 已清除对{ $what }的评价。
    }
saved-list = 已将{ tracks }存为歌单“{ $name }”。
saved-queue = 已将队列里的{ tracks }存为歌单“{ $name }”。

not-running = 没有正在播放的音乐：Segue 应用没有打开。
nothing-playing = 没有正在播放的音乐。
empty-queue = 没有正在播放的音乐，队列也是空的。
already-paused = 音乐已经是暂停的。
already-playing = 音乐已经在播放了。
already-muted = 已经是静音了。
loudest = 音量已经是最大了。
past-the-end = 这超过了这首曲目的长度。
no-timer = 没有设置定时停止。
preview = 这是试听曲目，加入音乐库后才能评价。
nothing-to-save = 没有可保存的列表，也没有正在播放的音乐。
unknown-tracks = 其中有些曲目不在音乐库里。
bad-volume = 音量的范围是 0 到 100%，即数值 0 到 1。
bad-sleep = 定时停止的时间须大于 0 分钟，且不超过 24 小时。
bad-seek = 播放位置不能早于曲目的开头。
dry-run = 这是试运行，没有执行：{ $kind ->
        [pause] 暂停
        [resume] 继续播放
        [next] 下一首
        [previous] 上一首
        [seek] 跳转
        [volume] 调整音量
        [repeat] 循环
        [shuffle] 随机播放
        [sleep] 定时停止
        [rate] 评价
       *[save] 存为歌单
    }。

track = 《{ $title }》
track-by = { $artist }的《{ $title }》
the-preview = 试听曲目
tracks = 这 { $n } 首曲目
default-name = 保存的队列

search-cancelled = 你发出了新的请求，在线搜索已停止。
journey-deleted = 这段旅程已被删除。下面是它最初的曲目。
