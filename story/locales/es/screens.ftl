### Headings and labels, in the terminal and on pages.

heading = { CAP($text) }
name-of-user = { $name } (you)
performance = { $name }: { $percent }% accuracy, { $errors }
errors =
    { $blunders ->
        [one] 1 blunder
       *[other] { $blunders } blunders
    }, { $mistakes ->
        [one] 1 mistake
       *[other] { $mistakes } mistakes
    }, { $inaccuracies ->
        [one] 1 inaccuracy
       *[other] { $inaccuracies } inaccuracies
    }
more-moments =
    --all shows { $count ->
        [one] 1 more moment
       *[other] { $count } more moments
    }.
searched-to = Searched to depth { $depth }.
no-mistakes = No mistakes to tell.

## Notes that follow a defence's moves.

road-is-mated = is mated
road-loses = loses at least { $net }
road-may-escape = may avoid the loss
branch-share = about { $percent }% play it

## Tactics, as headings. The last nine are the themes of composed puzzles.

theme-mate = Mates
theme-fork = Forks
theme-hanging-piece = Hanging pieces
theme-pin = Pins
theme-skewer = Skewers
theme-discovered-attack = Discovered attacks
theme-double-check = Double checks
theme-trapped-piece = Trapped pieces
theme-capturing-defender = Removing the defender
theme-deflection = Deflections
theme-attraction = Decoys
theme-interference = Interference
theme-x-ray-attack = X-rays
theme-intermezzo = In-between moves
theme-sacrifice = Sacrifices
theme-promotion = Promotions
theme-under-promotion = Underpromotions
theme-back-rank-mate = Back-rank mates
theme-smothered-mate = Smothered mates
theme-attacking-withdrawal = Attacking withdrawal
theme-knight-on-the-rim = Knight on the rim
theme-sacrifice-to-stalemate = Sacrifice to stalemate
theme-novotny = Novotny
theme-unprotected-position = Unprotected position
theme-paralysis = Paralysis
theme-bristol = Bristol
theme-king-on-tour = King on tour
theme-switchback = Switchback

## Labels. These must be plain text, with no braces.

page-white = White
page-black = Black
page-games = Games
page-statistics = Statistics
page-puzzles = Puzzles
page-accuracy = Accuracy
page-start = Start
page-nothing = There is nothing to show.
page-choose = Choose a marked move to see its story.
page-no-mistakes = There are no mistakes to tell.
page-key-moments = Key moments
page-other-moments = Other moments
page-highlights = Good moves
page-ask-next = You might ask next
page-back = Back
page-forward = Forward
page-flip = Flip the board
page-keys = Keys: ← → step · n, p next and previous moment · b the better move · f flip · Esc back to the game
page-refuted = What does not work
page-road = Other defences
page-branch = What players try
page-engine = The engine's line
page-consequence = What it cost
page-correct = The better move
page-merit = What it does
page-alternative = The alternative
page-won = Won
page-lost = Lost
page-drawn = Drawn
page-search = Search
page-search-hint = Player, opening or date
page-any-result = Any result
page-any-colour = Either colour
page-any-speed = Any speed
page-any-tactic = Any tactic
# A count follows, such as "12 / 40".
page-games-found = Games found:
page-game = Game
page-result = Result
page-moments = Moments
page-date = Date
page-show-more = Show more
page-ultrabullet = Ultrabullet
page-bullet = Bullet
page-blitz = Blitz
page-rapid = Rapid
page-classical = Classical
page-correspondence = Correspondence
