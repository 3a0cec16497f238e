fell-back = { $cause }本次回答由离线方式给出。

bad-address = 对话模型没有可用的地址：请填写以 http:// 或 https:// 开头的地址。
no-key = 对话服务需要密钥：请在设置中添加，或设置 SEGUE_LLM_API_KEY。
keychain-locked = 系统钥匙串已锁定或没有响应，无法读取对话服务的密钥：请先解锁，或设置 SEGUE_LLM_API_KEY。
no-model = 还没有选择对话模型：请在设置中选择。
unreachable = 无法连接对话模型（{ $detail }）。
key-refused = 对话服务拒绝了密钥（{ $detail }）。
no-credit = 对话服务的账户余额不足（{ $detail }）。
rate-limited = 已达到对话服务的频率限制（{ $detail }）。
not-found = 对话服务没有这个模型或地址（{ $detail }）。
refused = 对话模型拒绝了请求（{ $detail }）。
server = 对话模型的服务器出错（{ $detail }）。
timed-out = 对话模型响应超时。
cut = 对话模型的回复中断了。
malformed = 对话模型的回复不是所要求的 JSON（{ $detail }）。
empty = 对话模型的回复是空的，可能把额度都用在了思考上。
unknown-tool = 对话模型调用了不存在的工具（{ $detail }）。
too-many-steps = 对话模型不停调用工具，已达到步数上限。
invented = 对话模型提到了不在这些曲目里的音乐，它的回复已被弃用。
unheard = 对话模型的方案里没有 Segue 能听出的内容。

which-one = 你指的是哪一个？
kindred = 与你喜好相近的听众
