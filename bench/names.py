"""Invented names. A few are common and most are rare, so that namesakes turn up as in life."""

import random
from itertools import accumulate, product

_GIVEN = (
    "Mike Chris John Dave Steve Sarah Jen Matt Tom Dan Lisa Bob Kevin Amy Brian Jason Mark Karen "
    "Jim Joe Michael David Jennifer Robert Eric Scott Jeff Tony Kim Laura Paul Rick Ryan Nick Josh "
    "Maria José Carlos Juan Luis Ana Angela Andy Ben Beth Bill Brad Brenda Carl Carol Cathy Chad "
    "Cindy Craig Dana Darnell Dawn Deb Dennis Derek Diane Don Donna Doug Ed Emily Erin Frank Gary "
    "Gina Glenn Greg Heather Holly Jack Jamal Jamie Janet Jay Jerry Jess Jill Jordan Julie Justin "
    "Kate Keith Kelly Ken Kyle Larry Latoya Lee Linda Lori Lou Marcus Megan Michelle Nancy Nate "
    "Nicole Pam Pat Pete Phil Rachel Randy Ray Rob Rod Ron Rosa Russ Sam Sandy Sean Shawn Sue "
    "Tammy Tanya Ted Terry Tim Tina Todd Tracy Travis Troy Tyler Vic Walt Wayne Wendy Will Zach "
    "Aisha Amir Ananya Andrés Bjørn Chloé Dmitri Elif Fatima François Hiro Imani Inés Jia Kwame "
    "Leila Łukasz Mei Minh Nadia Omar Priya Raj Renée Siobhán Søren Thanh Wei Yusuf Zoë"
)
_FAMILY = (
    "Smith Johnson Williams Brown Jones García Miller Davis Rodríguez Martínez Hernández López "
    "Wilson Anderson Thomas Taylor Moore Jackson Martin Lee Pérez Thompson White Harris Sánchez "
    "Clark Lewis Robinson Walker Young Allen King Wright Scott Nguyen Hill Green Adams Nelson "
    "Baker Hall Rivera Campbell Mitchell Carter Kim Patel Chen Murphy O'Brien O'Connor McDonald "
    "Kowalski Schmidt Müller Rossi Cohen Singh Okafor Haddad Yamamoto Petrov DeLuca St.Clair"
)
_STEMS = (
    "Ash Bar Beck Black Brad Brook Cald Carl Chad Clay Cran Dal Dun East Eller Fair Farn Gar Glad "
    "Hal Hart Haw Hol Kings Kirk Lang Lind Lock Mar Mid Nor Oak Pem Pres Rad Red Rock Rush Shel "
    "Stan Stock Thorn Town Under Wake Wal War West Whit Win"
)
_ENDINGS = (
    "berg bridge burn bury by combe cott croft dale den er field ford gate ham hurst land ley "
    "lock low man mere more ridge shaw son stead stein strom ton well wick win wood worth"
)
_LOOKS = (
    "Rusty Golden Crooked Thirsty Lucky Blind Copper Iron Silver Red Blue Black Old Wild Salty "
    "Tipsy Broken Laughing Sleepy Dancing Painted Velvet Hidden Lazy Howling Brass Green Royal"
)
_THINGS = (
    "Anchor Barrel Fox Heron Lantern Moose Mule Nickel Otter Owl Pelican Pig Pint Pony Raven "
    "Saddle Spur Stag Tap Trout Wagon Whale Wheel Goat Badger Bell Crown Kettle"
)


def people(count: int, dice: random.Random) -> list[str]:
    given = _GIVEN.split()
    family = _FAMILY.split() + _towns()
    firsts = dice.choices(given, cum_weights=_falling(len(given), 40), k=count)
    lasts = dice.choices(family, cum_weights=_falling(len(family), 100), k=count)
    return [f"{first} {last}" for first, last in zip(firsts, lasts, strict=True)]


def bars(count: int, dice: random.Random) -> list[str]:
    every = [f"The {look} {thing}" for look, thing in product(_LOOKS.split(), _THINGS.split())]
    return dice.sample(every, len(every))[:count]


def towns(count: int, dice: random.Random) -> list[str]:
    every = _towns()
    return dice.sample(every, len(every))[:count]


def _towns() -> list[str]:
    return [stem + ending for ending, stem in product(_ENDINGS.split(), _STEMS.split())]


def _falling(count: int, gently: int) -> list[float]:
    return list(accumulate(1 / (rank + gently) for rank in range(count)))
