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

## What helps a player who keeps missing or allowing a tactic.

habit-checks = Look at every check, for both sides.
habit-loose-pieces = Before each move, see which pieces are attacked and undefended.
habit-two-targets = Watch for two targets that one piece can reach at once.
habit-one-line = Watch for two pieces on one line.
habit-behind = Look at what stands behind a piece that can move.
habit-way-back = Count the squares that a piece can go back to.
habit-defender = Ask what happens if a defender is gone.
habit-further = Follow a forcing move one step further, even if it gives material.
habit-in-between = Before taking back, look for a check or a bigger threat.
habit-passed-pawn = Count the moves that a passed pawn needs.
habit-quiet-moves = Look at the quiet moves too.
