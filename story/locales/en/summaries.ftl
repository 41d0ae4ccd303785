### Summaries: of a mistake, of a good move and of a game.

## A clause that blames a move. Each can be the $blame of another message, and starts with a move.

move-does = { $moves } { $deed }
blame-and = { $blame }, and { $deed }
# $last is the move before the mistake, and $blame speaks of $own as "it".
attacked-and-left = { $last } attacked { $own }, and { $blame }
uncovered-and-left = { $last } uncovered an attack on { $own }, and { $blame }

## A mistake.

same-idea = Same idea as { $earlier }.
blame = { $blame }.
# $moves are the other side's, or those that were missed.
blame-and-play = { $blame }: { $moves } { $deed }.
blame-and-move = { $blame }, with { $moves } to follow.
bad-trade = { $blame } ({ $moves }), a bad trade.
too-slow-for = { $played } is too slow, and gives time for { $line }.
grabs-but = { $played } grabs a pawn but allows { $line }.
also-does = { $moves } also { $deed }.
gives-time-for = That gives time for { $line }.
and-next = After { $between }, { $next } { $deed }.
move-draws = { $played } ends the game in a draw, by { $rule }.
move-mates = { $played } ends the game in mate.
better-was-with-sequel = Better was { $first }, which { $deed }: { $moves } { $then }.
that-does = That { $deed }.

## A good move.

it-does-with-sequel = It { $deed }: { $moves } { $then }.
# $sentence is a whole sentence that blames another move, and starts with that move.
by-contrast = By contrast, { $sentence }
lets-chance-go = { $other } would let that chance go.

## Questions that a reader may ask next.

ask-why-not = Why not { $other }?
ask-what-if = What about { $moves }?
ask-why-best = Why is { $other } best?

## A game. $result is one of the clauses below, and $at and $last are moves' numbers.

game-ended = { CAP($result) }.
game-was-level = Play was about level until move { $at }, and { $result }.
game-stayed-level = Neither side ever had a clear advantage, and { $result }.
game-swung = The advantage changed hands { TIMES($number) }, and { $result }.
game-turned = { CAP($side) } { WAS($side) } winning at move { $at }, but { $result }.
result-mate = { $side } won by checkmate on move { $last }
result-time = { $side } won on time after move { $last }
result-win = { $side } won after { $last } moves
result-draw = the game was drawn after { $last } moves
result-open = the game stops after move { $last } with no result
# $clause is a standing, in the present tense.
clock-decided = The clock decided it: in the final position { $clause }.
at-the-end = In the final position { $clause }.
outplayed = { CAP($side) } made no big mistake, but lost ground step by step.
turning-point = The turning point was { $played }.
turning-point-in-haste = The turning point was { $played }, played with { $time } left.
win-let-go = The win slipped away with { $played }.
win-let-go-in-haste = The win slipped away with { $played }, played with { $time } left.
seconds =
    { $count ->
        [one] 1 second
       *[other] { $count } seconds
    }

## The one thing to take away from a game. $advice is one of the clauses below.

lesson = The lesson of { $played }: { $advice }.
lesson-of-game = The lesson: { $advice }.
advice-clock = keep some time in hand for the critical moments
advice-mate = before you move, look at every check that your opponent will have
advice-missed-mate = when the enemy king is short of squares, look at every check first
advice-hanging-piece = before you move, see what your opponent could then take
advice-missed-capture = look at every capture before you choose a move
advice-tactic = before you move, look at your opponent's checks, captures and threats
advice-missed-tactic = look at your own checks, captures and threats before anything else
advice-king-attack = ask what each move does to the safety of your king
advice-missed-attack = when you can get at the enemy king, do not give it time
advice-trade = before a trade, picture the position that it leaves
advice-opening = in the opening, make every move count for development
advice-structure = think twice before a change to the pawns, as it cannot be undone
advice-activity = ask whose pieces a move makes more active
advice-endgame = with passed pawns or few pieces on the board, count each move exactly
advice-draw = watch for stalemate, repetition and perpetual check

## The opening. Its name stays in English.

opening = Opening: { $name } ({ $eco }).
opening-left = Opening: { $name } ({ $eco }). The game left the named lines with { $played }.
