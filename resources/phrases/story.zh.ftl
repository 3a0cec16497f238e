opening = 开场
build = 铺陈
turn = 转折
close = 收尾
bridge = 转折
not-understood = 没能理解“{ $words }”，这一段改作前后的过渡。
missing = 曲库里没有“{ $name }”。
merged = 故事有 { $scenes } 段，而旅程最多 { $most } 段，所以合并了其中几段。
