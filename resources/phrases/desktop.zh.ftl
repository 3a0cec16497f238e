cannot-start = Segue 无法启动
ask = 向 Segue 点歌

nothing = 没有正在播放的音乐
play = 播放
pause = 暂停
next = 下一首
previous = 上一首
like = 喜欢
unlike = 取消喜欢
show = 显示 Segue
quit = 退出

# Each of these is both a label and the request that is asked.
focus = 专注
relax = 放松
workout = 健身
favourites = 我的最爱

damaged = 音乐库已损坏或丢失。可以从备份恢复，现有的文件会另存一份。
restore-newest = 恢复 { $date } 的备份
choose-backup = 选择备份
