### The sentences of a scene: its headline, its steps and its closing. Never pass a move to CAP.

sentence = { CAP($clause) }.

## Lines: moves with their point.

line = { $moves }
line-which = { $moves }, que { $deed }
line-and-mate = { $moves } y mate
line-winning = { $moves }, { GER($gain) }
line-winning-in-return = { $moves }, que a su vez { $gain }
line-on-top = { $moves }, y { SUJ($side) }lleva{ N($side) } la mejor parte
line-taking-back = { $moves }, que recaptura { $target }
# A mate has no article of its own.
chance-with =
    { ID($chance) ->
        [mate-in] un { $chance }
        [mate-within] un { $chance }
       *[other] { $chance }
    } con { $first }

## Verdicts.

was-blunder = { $played } fue un error grave.
was-mistake = { $played } fue un error.
was-inaccuracy = { $played } fue una imprecisión.
was-good = { $played } fue una buena jugada.
there-was-better = Había una jugada mejor.
better-was = Era mejor { $line }.
key-is = La clave es { $first }.
after-next-best = Tras la segunda mejor jugada, { $second }, { $clause }.
see-how = Veamos cómo.
see-how-in-a-few-moves = Hacen falta unas cuantas jugadas. Veamos cómo.

## Verdicts on a move that the reader asks about.

is-good = { $played } es una buena jugada.
is-equal = { $played } vale más o menos lo mismo que la mejor jugada.
is-playable = { $played } es jugable, aunque no la mejor.
is-inaccuracy = { $played } es una imprecisión.
is-mistake = { $played } es un error.
is-blunder = { $played } es un error grave.
would-be-worse = { $other } sería peor.
best-is = La mejor jugada es { $line }.
no-threat = No hay ninguna amenaza inmediata.
threat-is = La amenaza es { $line }.
threat-is-mate = La amenaza es un mate que empieza con { $threat }.

## Praise for a move of the game.

praise-only-move = { $played } era la única jugada buena.
praise-sacrifice = { $played } fue un sacrificio correcto.
praise-tactic = { $played } fue un buen hallazgo.
praise-punishment = { $played } castigó la jugada anterior.

## What the move does. The subject, left unsaid, is the move that the sentence before has named.

it-does = { CAP($deed) }.
also-misses = Además, pasa por alto { $line }.
mates-at-once = Da mate de inmediato.
allows-mate = Permite { EL($mate) }.
allows-long-mate =
    { ID($side) ->
        [you] Te permite
       *[other] Permite a { $side }
    } forzar { EL($mate) }.
ends-in-mate = Termina la partida con mate.
goes-for-king = Se lanza contra { $king }.
lets-go-for-king =
    { ID($side) ->
        [you] Te permite lanzarte
       *[other] Permite a { $side } lanzarse
    } contra { $king }.
leaves-king-bare = Deja { ALREY($side) } sin escudo de peones.
allows-fork = Permite un ataque doble con { $first }.
lets-go-for-mate =
    { ID($side) ->
        [you] Te permite
       *[other] Permite a { $side }
    } buscar el mate con { $first }.
lets-gain-time =
    { ID($side) ->
        [you] Te permite
       *[other] Permite a { $side }
    } ganar un tiempo con { $first }.
lets-set-up-threat =
    { ID($side) ->
        [you] Te permite
       *[other] Permite a { $side }
    } crear una amenaza con { $first }.
lets-draw =
    { ID($side) ->
        [you] Te permite
       *[other] Permite a { $side }
    } hacer tablas por { $rule }.
loses-nothing = No pierde material.
allows-no-mate = No permite ningún mate rápido.
side-can =
    { ID($side) ->
        [you] Puedes
       *[other] { CAP($side) } puede{ N($side) }
    } { INF($deed) }.
now = Ahora { $moves } { $deed }.

## Material. A net's .es is the same as a clause.

sum = { CAP($deed) }: balance de { $net } para { PREP($side) }.
net = balance de { $net } para { PREP($side) }
    .es = el balance es de { $net } para { PREP($side) }
net-zero = balance a cero
    .es = el balance queda a cero
only-took-back = { $played } no hizo más que recapturar { UN($piece) }.
counting-exchange = Contando el cambio iniciado con { $played }, el balance es de { $net }.
counting-both = Contando la captura { DEL($piece) } y la coronación con { $played }, el balance es de { $net }.
counting-capture = Contando { EL($piece) } capturad{ O($piece) } con { $played }, el balance es de { $net }.
counting-promotion = Contando la coronación con { $played }, el balance es de { $net }.
unknown-capture = Eso sin contar lo capturado con { $played }.

## Facts, as clauses.

after-move = Tras { $first }, { $clause }.
fact-loose = { $own } de { $square } está atacad{ O($own) } y sin defensa
fact-trapped = { $own } de { $square } está atacad{ O($own) } y no tiene ninguna casilla segura
fact-bare-king = { $own } no tiene escudo de peones
fact-passed-pawn = { $own } de { $square } está cerca de coronar

## Steps.

# Two deeds would name the piece again, as in "tu torre dobla las torres".
step =
    { $own } { ID($deed) ->
        [doubles-on-file] { PASO($deed) }
        [gets-long-diagonal]
            { PIEZA($own) ->
                [bishop] toma la gran diagonal
               *[other] { $deed }
            }
       *[other] { $deed }
    } ({ $played })
step-develops = { SUJ($side) }desarrolla{ N($side) } { EL($piece) } ({ $played })
step-centralises = { SUJ($side) }centraliza{ N($side) } { EL($piece) } ({ $played })
step-activates = { SUJ($side) }activa{ N($side) } { EL($piece) } ({ $played })
step-trades = { SUJ($side) }cambia{ N($side) } { $what } ({ $played })
step-trades-with-check = { SUJ($side) }cambia{ N($side) } { $what } con { $check } ({ $played })
step-keeps =
    { ID($side) ->
        [you] tu jugada de { $piece }
       *[other] la jugada de { $piece } de { $side }
    } { $deed } ({ $played })
step-goes-on = la partida puede seguir con { $played }
step-if = Si { $clause }…
step-if-with-sum = Si { $clause }, { ES($sum) }.
# The unsaid subject would be the piece, which does not suit these deeds.
step-also =
    { ID($deed) ->
        [develops] De paso, se desarrolla
        [centralises] De paso, se centraliza
        [activates] De paso, se activa
        [simplifies] Así se { $deed }
        [pushes-passer] Así { $deed }
        [doubles-on-file] { CAP(PASO($deed)) }
        [gets-long-diagonal] La jugada { $deed }
        [outruns-king] La jugada { $deed }
       *[other] { CAP($deed) }
    }.
step-is-sacrifice = Es un sacrificio.
step-is-only-move = Es la única jugada legal.
step-is-mate = Jaque mate.
refutation = Si { $tried }, sigue { $line }.
refutation-by-duty = { CAP(EL($piece)) } está atad{ O($piece) } a la defensa de { $square }: { $tried } permite { $line }.

## Standings, as clauses.

game-is-level = la partida está más o menos igualada
game-would-be-level = la partida estaría más o menos igualada
side-stands =
    { SUJ($side) }{ VERBO($standing) ->
        [tener] tiene
       *[estar] está
    }{ N($side) } { $standing }
side-would-stand =
    { SUJ($side) }{ VERBO($standing) ->
        [tener] tendría
       *[estar] estaría
    }{ N($side) } { $standing }

## Closings.

cannot-get-it-back =
    { ID($defender) ->
        [you] No puedes
       *[other] { CAP($defender) } no puede{ N($defender) }
    } recuperar el material.
may-win-it-back = Pero tras { $other }, { SUJ($defender) }podría{ N($defender) } recuperar el material.
may-avoid-it = Pero con { $other } en lugar de { $told }, { SUJ($defender) }podría{ N($defender) } evitar la pérdida.
either-way = En cualquier caso, { $clause }.
even-then = Aun así, { $clause }.
even-so = Con todo, { $clause }.
back-to-level = Así, { SUJ($side) }vuelve{ N($side) } a tener una posición más o menos igualada.
paid-for =
    { ID($defender) ->
        [you] Tu posición
       *[other] La posición de { $defender }
    } lo compensa, y la partida está más o menos igualada.
# Without "solo", going from "ganadora" to "superior" would sound like a gain.
swing =
    { ID($side) ->
        [you] Tu posición
       *[other] La posición de { $side }
    } pasa de { ADJ($from) } a { ID($from) ->
        [winning]
            { ID($to) ->
                [better] ser solo { ADJ($to) }
                [clearly-better] ser solo { ADJ($to) }
               *[other] { ADJ($to) }
            }
       *[other] { ADJ($to) }
    }.
swing-still-level = La partida sigue más o menos igualada.
swing-already =
    { ID($side) ->
        [you] Ya
       *[other] { CAP($side) } ya
    } { VERBO($standing) ->
        [tener] tenía
       *[estar] estaba
    }{ N($side) } { $standing }.
swing-by-less =
    { ID($side) ->
        [you] Sigues
       *[other] { CAP($side) } sigue{ N($side) }
    } { VERBO($standing) ->
        [tener] teniendo
       *[estar] estando
    } { $standing }, pero con menos margen.
one-way-to-finish = Una forma de rematar es { $moves }.
one-way-ends = Una de las variantes termina en { $last }.
one-line-is = Una variante posible es { $moves }.
ending-changes = Un final { $was } pasa a ser un final { $now }.
ending-is-a-draw = El final es tablas.
ending-is-won = El final está ganado para { PREP($side) }.
drawn-by-stalemate = El rey queda ahogado, y la partida es tablas.
drawn-by-material = No queda material suficiente para dar mate, y la partida es tablas.
drawn-by-repetition = La misma posición se ha dado ya tres veces, así que son tablas.
drawn-by-fifty-moves = Han pasado ya cincuenta jugadas sin capturas ni movimientos de peón, así que son tablas.

## What the other side did in the game.

in-game-found = En la partida, { SUJ($side) }encontr{ PRET($side) } { $played }.
in-game-strayed = En la partida, { SUJ($side) }encontr{ PRET($side) } { $found }, pero luego jug{ PRET($side) } { $played } en lugar de { $missed }.
in-game-missed = En la partida, { SUJ($side) }no lo aprovech{ PRET($side) } y jug{ PRET($side) } { $played }.
in-game-other = En la partida, { SUJ($side) }opt{ PRET($side) } por { $played }.
in-game-ended = La partida terminó antes de la respuesta.

## What players are likely to do.

players-find = { CAP($share) } de los jugadores con un Elo de { $rating } encontraría { $first }.
players-answer = { CAP($share) } de los jugadores con un Elo de { $rating } respondería a { $blow } con { $answer }: { $fate }.
others-answer = { CAP($share) } respondería a { $blow } con { $answer }: { $fate }.
gets-mated = { SUJ($side) }recibe{ N($side) } mate
net-at-least = balance de al menos { $net } para { PREP($side) }

## A puzzle's task. $side is a colour, so the verbs are plural.

task-mate = Juegan { $side } y dan mate en { $count }.
task-win = Juegan { $side } y ganan.
task-advantage = Juegan { $side } y consiguen clara ventaja.
task-hold = Juegan { $side } y sostienen la posición.
task-resist = Juegan { $side } y resisten.
