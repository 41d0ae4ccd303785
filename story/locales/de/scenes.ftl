### The sentences of a scene: its headline, its steps and its closing.
### $played, $first, $other, $second, $moves and their like are moves. Never pass a move to CAP.

sentence = { CAP($clause) }.

## Lines: moves with their point. One is always the end of its sentence.

line = { $moves }
line-which = { $moves }, which { $deed }
line-and-mate = { $moves } and mate
line-winning = { $moves }, { GER($gain) }
line-winning-in-return = { $moves }, { GER($gain) } in return
line-on-top = { $moves }, and { $side } { IS($side) } on top
line-taking-back = { $moves }, taking back { $target }
chance-with = { $chance } with { $first }

## Verdicts.

was-blunder = { $played } was a blunder.
was-mistake = { $played } was a mistake.
was-inaccuracy = { $played } was an inaccuracy.
was-good = { $played } was a good move.
there-was-better = There was a better move.
better-was = Better was { $line }.
key-is = The key is { $first }.
after-next-best = After the next best move, { $second }, { $clause }.
see-how = Let's see how.
see-how-in-a-few-moves = It takes a few moves. Let's see how.

## Verdicts on a move that the reader asks about.

is-good = { $played } is a good move.
is-equal = { $played } is about as good as the best move.
is-playable = { $played } is playable, though not the best.
is-inaccuracy = { $played } is an inaccuracy.
is-mistake = { $played } is a mistake.
is-blunder = { $played } is a blunder.
would-be-worse = { $other } would be worse.
best-is = The best move is { $line }.
no-threat = There is no immediate threat.
threat-is = The threat is { $line }.
threat-is-mate = The threat is a mate that starts with { $threat }.

## Praise for a move of the game.

praise-only-move = { $played } was the only good move.
praise-sacrifice = { $played } was a sound sacrifice.
praise-tactic = { $played } was well spotted.
praise-punishment = { $played } punished the last move.

## What the move does. "It" is the move that the sentence before has named.

it-does = It { $deed }.
also-misses = It also misses { $line }.
mates-at-once = It mates at once.
allows-mate = It allows { $mate }.
allows-long-mate = It lets { OBJ($side) } force { $mate }.
ends-in-mate = It ends the game in mate.
goes-for-king = It goes for { $king }.
lets-go-for-king = It lets { OBJ($side) } go for { $king }.
leaves-king-bare = It leaves { POSS($side) } king without pawn cover.
allows-fork = It allows a fork with { $first }.
lets-go-for-mate = It lets { OBJ($side) } go for mate with { $first }.
lets-gain-time = It lets { OBJ($side) } gain time with { $first }.
lets-set-up-threat = It lets { OBJ($side) } set up a threat with { $first }.
lets-draw = It lets { OBJ($side) } draw by { $rule }.
loses-nothing = It loses no material.
allows-no-mate = It allows no quick mate.
side-can = { CAP($side) } can { INF($deed) }.
now = Now { $moves } { $deed }.

## Material. $net is a sum in pawns, such as +3, or at-least.

sum = It { $deed }: net { $net } for { OBJ($side) }.
net = net { $net } for { OBJ($side) }
net-zero = net 0
only-took-back = { $played } itself only took back a { $piece }.
counting-exchange = Counting the exchange that { $played } began, { $net }.
counting-both = Counting the { $piece } and the promotion of { $played }, { $net }.
counting-capture = Counting the { $piece } that { $played } took, { $net }.
counting-promotion = Counting the promotion { $played }, { $net }.
unknown-capture = That leaves out what { $played } took.

## Facts, as clauses. $own is own-piece or own-passed-pawn.

after-move = After { $first }, { $clause }.
fact-loose = { $own } on { $square } is attacked and undefended
fact-trapped = { $own } on { $square } is attacked and has no safe square
fact-bare-king = { $own } has no pawn cover
fact-passed-pawn = { $own } on { $square } is close to promoting

## Steps. The first seven are clauses.

step = { $own } { $deed } ({ $played })
step-develops = { $side } develop{ S($side) } the { $piece } ({ $played })
step-centralises = { $side } centralise{ S($side) } the { $piece } ({ $played })
step-activates = { $side } activate{ S($side) } the { $piece } ({ $played })
step-trades = { $side } trade{ S($side) } { $what } ({ $played })
step-trades-with-check = { $side } trade{ S($side) } { $what } with { $check } ({ $played })
step-keeps = { POSS($side) } { $piece } move { $deed } ({ $played })
step-goes-on = play can go on with { $played }
# The other side need not play this step.
step-if = If { $clause } …
step-if-with-sum = If { $clause }, that is { $sum }.
# $piece is the piece that has just moved.
step-also = It { $deed }.
step-is-sacrifice = It is a sacrifice.
step-is-only-move = It is the only legal move.
step-is-mate = Checkmate.
refutation = If { $tried }, then { $line }.
refutation-by-duty = The { $piece } is tied to { $square }: { $tried } allows { $line }.

## Standings, as clauses.

game-is-level = the game is about level
game-would-be-level = the game would be about level
side-stands = { $side } { IS($side) } { $standing }
side-would-stand = { $side } would be { $standing }

## Closings.

cannot-get-it-back = { CAP($defender) } can't get it back.
may-win-it-back = But after { $other }, { $defender } may win it back.
may-avoid-it = But with { $other } instead of { $told }, { $defender } may avoid the loss.
either-way = Either way, { $clause }.
even-then = Even then, { $clause }.
even-so = Even so, { $clause }.
back-to-level = That brings { OBJ($side) } back to about level.
paid-for = { CAP(POSS($defender)) } position makes up for it, and the game is about level.
swing = { CAP($side) } { GOES($side) } from { $from } to { $to }.
swing-still-level = The game is still about level.
swing-already = { CAP($side) } { WAS($side) } already { $standing }.
swing-by-less = { CAP($side) } { IS($side) } still { $standing }, but by less.
one-way-to-finish = One way to finish is { $moves }.
one-way-ends = One way ends in { $last }.
one-line-is = One line is { $moves }.
ending-changes = A { $was } ending is now { $now }.
ending-is-a-draw = The ending is a draw.
ending-is-won = The ending is won for { OBJ($side) }.
drawn-by-stalemate = It is stalemate, and the game is a draw.
drawn-by-material = It leaves too little material to mate, and the game is a draw.
drawn-by-repetition = The same position has now come up three times, which is a draw.
drawn-by-fifty-moves = Fifty moves have now passed with no capture or pawn move, which is a draw.

## What the other side did in the game.

in-game-found = In the game { $side } found { $played }.
in-game-strayed = In the game { $side } found { $found }, but then played { $played } instead of { $missed }.
in-game-missed = In the game { $side } missed it and played { $played }.
in-game-other = In the game { $side } played { $played } instead.
in-game-ended = The game ended before the reply.

## What players are likely to do. $fate is one of the last two, or a standing.

players-find = { CAP($share) } of players rated { $rating } would find { $first }.
players-answer = { CAP($share) } of players rated { $rating } would answer { $blow } with { $answer }: { $fate }.
others-answer = { CAP($share) } would answer { $blow } with { $answer }: { $fate }.
gets-mated = { $side } get{ S($side) } mated
net-at-least = net at least { $net } for { OBJ($side) }

## A puzzle's task. $side is a colour.

task-mate = { $side } to move and mate in { $count }.
task-win = { $side } to move and win.
task-advantage = { $side } to move and get a clear advantage.
task-hold = { $side } to move and hold the game.
task-resist = { $side } to move and resist.
