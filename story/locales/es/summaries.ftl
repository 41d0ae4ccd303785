### Summaries: of a mistake, of a good move and of a game.

## A clause that blames a move. It starts with a move, so it must not be passed to CAP.

move-does = { $moves } { $deed }
blame-and =
    { $blame }{ COMPOUND($blame, $deed) ->
        [true] ,
       *[false] {""}
    } y { $deed }
attacked-and-left = { $last } atacaba { AL($own) }, y { $blame }
uncovered-and-left = { $last } descubrió un ataque sobre { $own }, y { $blame }

## A mistake.

same-idea = La misma idea que en { $earlier }.
blame = { $blame }.
blame-and-play = { $blame }: { $moves } { $deed }.
blame-and-move = { $blame }, con { $moves } a continuación.
bad-trade = { $blame } ({ $moves }), un mal cambio.
too-slow-for = { $played } es una jugada demasiado lenta y deja tiempo para { $line }.
grabs-but = { $played } se come un peón, pero permite { $line }.
also-does = Además, { $moves } { $deed }.
gives-time-for = Eso deja tiempo para { $line }.
and-next = Tras { $between }, { $next } { $deed }.
move-draws = { $played } termina la partida en tablas por { $rule }.
move-mates = { $played } termina la partida con mate.
better-was-with-sequel = Era mejor { $first }, que { $deed }: { $moves } { $then }.
that-does = Esa jugada { $deed }.

## A good move.

it-does-with-sequel = { CAP($deed) }: { $moves } { $then }.
by-contrast = En cambio, { $sentence }
lets-chance-go = { $other } dejaría escapar esa ocasión.

## Questions that a reader may ask next.

ask-why-not = ¿Por qué no { $other }?
ask-what-if = ¿Y si { $moves }?
ask-why-best = ¿Por qué { $other } es la mejor jugada?

## A game.

game-ended = { CAP($result) }.
game-was-level = La lucha estuvo más o menos igualada hasta la jugada { $at }, y { $result }.
game-stayed-level = Ningún bando llegó a tener clara ventaja, y { $result }.
game-swung = La ventaja cambió de manos { VECES($number) }, y { $result }.
game-turned =
    { ID($side) ->
        [you] Tenías
       *[other] { CAP($side) } tenía{ N($side) }
    } una posición ganadora en la jugada { $at }, pero { $result }.
result-mate = { SUJ($side) }gan{ PRET($side) } por jaque mate en la jugada { $last }
result-time = { SUJ($side) }gan{ PRET($side) } por tiempo tras la jugada { $last }
result-win =
    { SUJ($side) }gan{ PRET($side) } en { $last ->
        [one] 1 jugada
       *[other] { $last } jugadas
    }
result-draw =
    la partida acabó en tablas tras { $last ->
        [one] 1 jugada
       *[other] { $last } jugadas
    }
result-open = la partida se interrumpe sin resultado tras la jugada { $last }
clock-decided = Decidió el reloj: en la posición final, { $clause }.
at-the-end = En la posición final, { $clause }.
outplayed =
    { ID($side) ->
        [you] No cometiste ningún error de bulto, pero fuiste
        [they] Tu rival no cometió ningún error de bulto, pero fue
       *[other] { CAP($side) } no cometieron ningún error de bulto, pero fueron
    } perdiendo terreno poco a poco.
turning-point = El momento decisivo fue { $played }.
turning-point-in-haste = El momento decisivo fue { $played }, con { $time } en el reloj.
win-let-go = La victoria se escapó con { $played }.
win-let-go-in-haste = La victoria se escapó con { $played }, jugada con { $time } en el reloj.
seconds =
    { $count ->
        [one] 1 segundo
       *[other] { $count } segundos
    }

## The one thing to take away from a game.

lesson = La lección que deja { $played }: { $advice }.
lesson-of-game = La lección: { $advice }.
advice-clock = reserva algo de tiempo para los momentos críticos
advice-mate = antes de mover, revisa todos los jaques que podrá darte tu rival
advice-missed-mate = cuando el rey enemigo tenga pocas casillas, revisa primero todos los jaques
advice-hanging-piece = antes de mover, comprueba qué podría capturar después tu rival
advice-missed-capture = revisa todas las capturas antes de elegir tu jugada
advice-tactic = antes de mover, revisa los jaques, las capturas y las amenazas de tu rival
advice-missed-tactic = antes que nada, revisa tus propios jaques, capturas y amenazas
advice-king-attack = pregúntate cómo afecta cada jugada a la seguridad de tu rey
advice-missed-attack = cuando puedas atacar al rey enemigo, no le des tiempo
advice-trade = antes de un cambio, imagina la posición que queda
advice-opening = en la apertura, procura que cada jugada contribuya al desarrollo
advice-structure = piénsalo dos veces antes de alterar la estructura de peones, porque no hay vuelta atrás
advice-activity = pregúntate qué piezas ganan actividad con cada jugada, las tuyas o las de tu rival
advice-endgame = con peones pasados o pocas piezas en el tablero, calcula cada jugada con exactitud
advice-draw = ten cuidado con el ahogado, la repetición y el jaque perpetuo

## The opening. Its name stays in English.

opening = Apertura: { $name } ({ $eco }).
opening-left = Apertura: { $name } ({ $eco }). Con { $played }, la partida se apartó de las variantes catalogadas.
