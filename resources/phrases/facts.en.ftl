## Periods

this-day = today
this-week = this week
this-month = this month
this-year = this year
last-day = yesterday
last-week = last week
last-month = last month
last-year = last year
span-day = { $n ->
    [one] one day
   *[other] { $n } days
}
span-week = { $n ->
    [one] one week
   *[other] { $n } weeks
}
span-month = { $n ->
    [one] one month
   *[other] { $n } months
}
span-year = { $n ->
    [one] one year
   *[other] { $n } years
}
period-since = since { $name }
period-past = in the past { $name }
period-ago = { $name } ago
period-between = { $n } to { $name } ago
period-before = at least { $name } ago
period-ever = at any time
period-year = in { $name }
since-year = since { $name }
before-year = before { $name }
period-month = in { $name }
month = { $n ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
}

## Filters

added = added { $name }
not-added = not added { $name }
played = played { $name }
not-played = not played { $name }
plays-exact = { $n ->
    [0] never played
    [one] played once
   *[other] played { $n } times
}
plays-between = played { $min }–{ $n } times
plays-min = played at least { $n ->
    [one] once
   *[other] { $n } times
}
plays-max = played at most { $n ->
    [one] once
   *[other] { $n } times
}
folder = in the folder “{ $name }”
collection = in “{ $name }”
lossless = lossless
lossy = lossy
key-major = { $name } major
key-minor = { $name } minor
mode-major = in a major key
mode-minor = in a minor key

## Orders

most-played = most played
least-played = least played
recently-played = recently played
recently-added = recently added
first-added = first added
longest = longest
shortest = shortest
fastest = fastest
slowest = slowest
newest = newest
oldest = oldest
