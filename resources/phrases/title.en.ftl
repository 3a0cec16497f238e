## Lists. `$rest` is the title so far, and `$what` the words that are added to it.

anything = a mix for you
songs = songs
mix = mix
favourites = favourites
favourite = favourite { $rest }
instrumental = instrumental
love = love
earliest = earliest added
year = { $what }
decade = { $what }s
kind = { $what } { $rest }
mood = { $what } { $rest }
order = { $what } { $rest }
clause = { $rest } { $what }
with = { $rest } with { $what }
about = { $rest } about { $what }
in-key = { $rest } in { $what }
by = { $rest } by { $what }
like = { $rest } like { $what }
from = { $rest } from { $what }
more-like = more like { $what }
pieces = { $rest } · { $what }
and = { $rest } and { $what }
and-more = { $rest } and more
between-names = {", "}
between-moods = {", "}
# Dropped from the front of a concept's name.
articles = a about

## Journeys

journey = a journey
journey-of = { $what }, start to finish
journey-between = from { $first } to { $last }
# A concept's name as a noun, where it is an adjective.
noun = { $id ->
    [happy] joy
    [upbeat] high spirits
    [sunny] sunshine
    [uplifting] a lift
    [euphoric] euphoria
    [excited] excitement
    [carefree] ease
    [playful] play
    [hopeful] hope
    [grateful] gratitude
    [sad] sadness
    [depressed] despair
    [heartbroken] heartbreak
    [lonely] loneliness
    [mournful] grief
    [gloomy] gloom
    [nostalgic] nostalgia
    [emotional] emotion
    [reflective] reflection
    [angry] anger
    [aggressive] aggression
    [frustrated] frustration
    [rebellious] rebellion
    [tense] tension
    [anxious] anxiety
    [dark] darkness
    [scary] dread
    [mysterious] mystery
    [chaotic] chaos
    [peaceful] peace
    [soothing] comfort
    [sleepy] sleep
    [tender] tenderness
    [warm] warmth
    [romantic] romance
    [dreamy] dreams
    [dramatic] drama
    [powerful] power
    [triumphant] triumph
    [motivated] resolve
    [confident] confidence
    [passionate] passion
    [energetic] full energy
    [intense] intensity
    [groovy] groove
    [adventurous] adventure
    [love] love
    [beach] the beach
    [ocean] the ocean
    [commute] the commute
    [party] the party
    [pub] the pub
    [storm] the storm
    [rainy-day] rain
    [walking] a walk
    [running] a run
    [workout] a workout
    [nap] a nap
    [breakup] heartbreak
    [after-work] a long day
   *[other] { $name }
}
