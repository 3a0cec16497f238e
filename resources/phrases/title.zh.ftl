## Lists. `$rest` is the title so far, and `$what` the words that are added to it.

anything = 为你挑的歌
songs = 歌曲
mix = 歌单
favourites = 心头好
favourite = 我喜欢的{ $rest }
instrumental = 无人声
love = 爱情
earliest = 最早添加
year = { $what } 年
decade = { $what } 年代
kind = { $what }{ $rest }
mood = { $what }的{ $rest }
order = { $what }的{ $rest }
clause = { $what }的{ $rest }
with = { $what }{ $rest }
about = 关于{ $what }的{ $rest }
in-key = { $what }的{ $rest }
by = { $what }：{ $rest }
like = { $what }风格：{ $rest }
from = { $what }：{ $rest }
more-like = 像{ $what }的歌
pieces = { $rest } · { $what }
and = { $rest }和{ $what }
and-more = { $rest }等
between-names = 、
between-moods = 又
# Dropped from the front of a concept's name.
articles = {""}

## Journeys

journey = 一段旅程
journey-of = { $what }之旅
journey-between = 从{ $first }到{ $last }
noun = { $id ->
    [love] 爱情
   *[other] { $name }
}
