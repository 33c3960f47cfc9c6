### Spanish, model-translated from en.ftl.

app-name = Ultimate Tic-Tac-Toe
app-name-first = Ultimate
app-name-rest = Tic-Tac-Toe

## Anywhere

back = Atrás
cancel = Cancelar
close = Cerrar
try-again = Reintentar
next = Siguiente
skip = Saltar
copied = Copiado
copy-failed = No se pudo copiar.
mark-0 = X
mark-1 = O
mark-2 = Cuadrado
mark-3 = Triángulo

## The main screen

home-continue = Continuar
home-new = Nueva partida
home-how = Cómo jugar
home-inbox = Te esperan
home-waiting = Esperando a otros
home-progress = { $rules } · jugada { $number }
welcome = Nueve tableros, un juego
welcome-about = Tu jugada decide en qué tablero responde tu rival. Lo aprendes en cuatro jugadas.
welcome-back = ¿Una partida?
welcome-back-about = Las partidas que empieces te esperan aquí.
versus = { $first } vs. { $second }
you = Tú

## New game

new-who = ¿Con quién juegas?
new-computer = Máquina
new-friend = Amigo
new-pass-and-play = Por turnos
start-local = Jugar
start-against = Jugar con { $name }
start-against-several = Jugar con { $count } máquinas
invite-nearby = Invitar aquí
invite-nearby-about = En la misma wifi
invite-online = Invitar en línea
invite-online-about = Con un enlace
game-options = Opciones
options-done = Listo
summary-first = Empieza { $mark }
names-who = ¿Quiénes juegan?
names-about = Se juega por turnos en esta pantalla. Con nombres, las victorias se suman en «Mis partidas».
name-of = Nombre de { $mark }
your-name = Tu nombre
your-name-hint = Así te ven los demás
your-mark = Juegas con
name-title = ¿Cómo te llamas?
name-about = Lo ve tu amigo, y también quien esté cerca cuando invitas. Puedes cambiarlo en «Nueva partida».
seat-of = Quién juega con { $mark }
seat-person = Persona
# How strong each of the computer's six characters is.
level-1 = Novato
level-2 = Aficionado
level-3 = Entusiasta
level-4 = Veterano
level-5 = Experto
level-6 = Maestro
character-1 = Pip
character-2 = Mimi
character-3 = Bruno
character-4 = Juno
character-5 = Otto
character-6 = Nova
character-1-about = Pip acaba de salir del huevo y nunca mira adónde te envía.
character-2-about = Mimi salta a la primera jugada que le gusta.
character-3-about = Bruno se para a pensar en tu respuesta.
character-4-about = Juno hace planes y le gusta tender trampas.
character-5-about = Otto ve muy lejos y casi nada se le escapa.
character-6-about = Nova juega con todo. ¡Suerte!
names-known = Nombres que han jugado aquí
no-help = Sin pistas ni deshacer
no-help-about = Cada jugada cuenta, toda la partida.
face-to-face = Cara a cara
face-to-face-about = Deja el dispositivo plano. El lado de enfrente se gira hacia su jugador.
clock = Reloj
clock-off = Sin
clock-none = Sin reloj
clock-custom = Otro
clock-time = Tiempo por jugador
clock-increment = Extra por jugada
clock-minutes = { $count } min
clock-seconds = { $count } s
clock-hours = { $count } h
clock-days = { $count } d
clock-per-move =
    { $count ->
        [one] 1 día por jugada
       *[other] { $count } días por jugada
    }
clock-days-about =
    { $count ->
        [one] Cada jugada tiene un día. Después, los demás pueden reclamar la partida o esperar.
       *[other] Cada jugada tiene { $count } días. Después, los demás pueden reclamar la partida o esperar.
    }
clock-about =
    { $increment ->
        [0] { $time } por jugador.
       *[other] { $time } por jugador, y { $increment } s más por cada jugada.
    }
clock-stay = Mantén la app abierta: tu reloj corre aunque esté cerrada.
clock-left = Los relojes de esa partida siguen corriendo.
fair-start = Inicio justo
fair-start-about = Empieza con unas jugadas al azar y equilibradas.
fair-start-unfit = El inicio justo requiere dos jugadores, el tablero habitual y el modo Clásico o Estándar.

## Settings

setting-rules = Reglas
setting-size = Tamaño del tablero
setting-line = En línea para ganar
setting-depth = Niveles de tableros
setting-players = Jugadores
setting-first = Primera jugada
setting-more = Tablero y jugadores
rules-classic = Clásico
rules-classic-about = Se sigue jugando en los tableros ganados.
rules-standard = Estándar
rules-standard-about = Un tablero ganado se cierra.
rules-pick = Ganador elige
rules-pick-about = Se termina un tablero; quien lo gana elige el siguiente.
summary-size = { $size }×{ $size }, { $line } en línea
summary-depth =
    { $depth ->
        [one] un tablero
       *[other] { $depth } niveles
    }
summary-players = { $players } jugadores
setting-adjusted = «{ $setting }» se ajustó a { $value }.
setting-dropped = «{ $setting }» no puede ser { $value } aquí: el máximo es { $most }.
setting-failed = Esos ajustes no son compatibles, así que no se cambió nada.
setting-drawish = Con tantos jugadores en un tablero de 3×3, muchas partidas acaban en tablas. Se juega mejor en uno más grande.

## The game

status-moves = Juega { $name }
title-friends =
    { $count ->
        [one] Tu amigo
       *[other] { $count } amigos
    }
title-invite = Tu invitación
status-moves-you = Tu turno
status-moves-friend = Juega tu amigo
status-picks-friend = Tu amigo elige un tablero
status-thinks = { $name } está pensando…
status-picks = { $name } elige tablero
status-picks-you = Elige un tablero
status-lobby = Esperando jugadores
status-stopped = Partida detenida
unsent-about = Llegará cuando ambos abran la app
hint-anywhere = Juega en cualquier casilla vacía
hint-free = ¡Jugada libre! Elige cualquier punto
hint-sent = Juega en el tablero con puntos
hint-pick = Elige un tablero con puntos
result-wins = ¡Gana { $name }!
result-wins-you = ¡Ganaste!
result-wins-friend = ¡Gana tu amigo!
result-draw = Empate
result-loses = { $name } pierde
result-loses-you = Pierdes
result-line = { $line } en línea
result-line-with-tie = { $line } en línea. Un tablero empatado cuenta para todos.
result-no-line = Esta vez no gana nadie
result-resigned = { $name } abandonó
result-resigned-you = Te has rendido
result-time = A { $name } se le acabó el tiempo
result-time-you = Se te acabó el tiempo
result-claimed = Se acabó el tiempo y no llegó la jugada de { $name }
result-claimed-you = Tu tiempo se acabó mientras no tenías conexión
result-no-line-left = { $cause }, pero el otro lado ya no podía ganar
result-agreed = De mutuo acuerdo
result-stated = El resultado venía con la partida
draws =
    { $count ->
        [one] 1 empate
       *[other] { $count } empates
    }
wins =
    { $count ->
        [one] 1 victoria
       *[other] { $count } victorias
    }
moves = Jugadas
moves-none = Aún no hay jugadas
moves-past = Tras la jugada { $number } de { $count }
step-earlier = Antes
step-later = Después
moves-return = Volver a la partida
resign-who = ¿Quién abandona?
resign-for = { $name } abandona
agree-draw = Acordar tablas
agree-draw-title = ¿Terminar en tablas?
agree-draw-about = Todos en la mesa deben estar de acuerdo.
side-by-side = Lado a lado
far-side = Controles del jugador de enfrente
clock-pause = Pausa
clock-resume = Seguir
clock-paused = Una jugada reanuda el reloj.
clock-paused-title = En pausa
clock-low = { $name }: quedan menos de { $seconds } segundos
days-left = quedan { $time }
days-up = se acabó el tiempo
restart = Reiniciar
restart-title = ¿Reiniciar la partida?
restart-about = La partida vuelve a su posición inicial. El marcador se mantiene. Las jugadas hechas se guardan en Mis partidas.
play-again = Otra partida
undo = Deshacer
undo-rated = El resultado se anula. Tu puntuación y la estrella, si la hay, no cambian, acabe como acabe ahora.
redo = Rehacer
hint = Pista
hint-thinking = Buscando una buena jugada…
hint-shown = Prueba la jugada del aro dorado
hint-lost = La jugada del aro dorado es tu mejor intento
confirm-move = Confirmar
proof-win =
    { $moves ->
        [one] { $name } puede ganar en una jugada
       *[other] { $name } puede ganar en { $moves } jugadas
    }
proof-win-you =
    { $moves ->
        [one] Puedes ganar en una jugada
       *[other] Puedes ganar en { $moves } jugadas
    }
proof-draw = Empate, si nadie falla
move = Seguir en dos dispositivos
move-about = La partida sigue desde aquí. Se queda en este dispositivo hasta que tu amigo se una.
move-clocks = Los relojes empiezan de nuevo.
rules-button = Reglas
more = Más
board = Tablero de juego
zoom-out = Todo el tablero
zoom-in = Tablero en juego
tap-wrong-board = La última jugada te envía al tablero con puntos.
tap-wrong-board-pick = Termina primero el tablero con puntos.
tap-board-closed = Ese tablero está terminado.
rules-goal =
    { $depth ->
        [one] Pon { $line } marcas en línea para ganar.
        [2] Gana un tablero pequeño con { $line } marcas en línea, y la partida con { $line } tableros en línea.
       *[other] Gana un tablero pequeño con { $line } marcas en línea, y uno más grande con { $line } tableros en línea.
    }
rules-send = La casilla que marcas envía al siguiente jugador al tablero correspondiente.
zoom-hint = Toca un tablero para abrirlo
tile-board = tablero en fila { $row }, columna { $column }
tile-cell = casilla en fila { $row }, columna { $column }
tile-open = abierto
tile-empty = vacía
tile-available = disponible
tile-tied = empatado
tile-last = última jugada
tile-pending = jugada elegida
tile-hinted = jugada sugerida
# Read out by screen readers. $place is made of tile-board and tile-cell.
said-move = { $name } jugó: { $place }.
said-move-you = Has jugado: { $place }.
said-pick = Elección: { $place }.
said-board-won = Ese tablero es de { $name }.
said-board-won-you = Ese tablero es tuyo.
said-board-tied = Ese tablero queda empatado.
said-hint = Sugerencia: { $place }.

## Network matches

link-away-timed = No hay conexión. Si sigue así 30 segundos después de agotarse su tiempo, podrás reclamar la partida.
link-away-your-clock = No hay conexión, pero tu reloj sigue corriendo.
link-hosting = Esperando jugador
link-connecting = Conectando…
link-awaiting-host = Esperando a que te dejen entrar
link-connected = Conectado
link-reconnecting = Reconectando…
link-stopped = Detenido
link-away-hint = La partida está guardada. Sigue cuando ambos tengan la app abierta, aunque pasen semanas.
seat-free = Libre
seat-nameless = Jugador { $mark }
seat-away = sin conexión
seat-you = tú
spectators =
    { $count ->
        [one] 1 mirando
       *[other] { $count } mirando
    }
watching = Estás mirando
watching-host-away = Ahora no hay conexión con la partida. Seguimos intentándolo…
stop-watching = Dejar de mirar
invite-about = En la misma wifi, tu amigo toca «Nueva partida» y luego «Amigo». También puede escanear este código o abrir el enlace.
invite-about-camera = Con la misma wifi, basta con apuntar la cámara a este código. No hace falta la app.
invite-code = La invitación como código QR
invite-copy = Copiar enlace
invite-link = Enlace de invitación
invite-no-network = Este dispositivo no está en ninguna red. Conéctate a una wifi o activa tu punto de acceso para que se conecte tu amigo.
knock-play = { $name } quiere jugar
knock-watch = { $name } quiere mirar
knock-known = Ya has jugado con esta persona.
knock-stranger = Encontró esta partida cerca, sin tu invitación.
someone = Alguien
accept = Aceptar
decline = Rechazar
withdraw = Mejor no
claim = Reclamar
claim-about = No ha llegado ninguna jugada de { $name }, y su tiempo se acabó
claim-failed = Al final jugó a tiempo, así que la partida sigue.
clock-theirs-up = Se le acabó el tiempo. Si no llega ninguna jugada, pronto podrás reclamar la partida.
resign = Abandonar
resign-title = ¿Abandonar la partida?
resign-about = La partida termina para todos.
resign-rated = Cuenta como derrota en tu puntuación.
abandon = Dejar la partida
abandon-title = ¿Dejar esta partida?
no-result = Sin resultado
keep-waiting = Esperar más
silent-about = No llega ninguna jugada de { $name } desde hace una semana o más
end-match = Terminar sin resultado
end-match-title = ¿Terminar sin resultado?
end-match-about = Nadie gana ni pierde, y ningún marcador cambia. Si ya hay una jugada en camino, la partida sigue.
end-later = Si no llega ninguna jugada en una semana, podrás terminarla sin resultado.
end-failed = El otro jugador sigue ahí, así que la partida continúa.
ended-by = { $name } terminó el encuentro sin resultado
ended-by-you = Terminaste el encuentro sin resultado
resign-loses = Cuenta como derrota para ti y victoria para { $name }.
resign-loses-alone = Cuenta como derrota para ti y termina la partida para todos. Nadie gana.
resign-stopped = El encuentro está detenido, así que no cuenta como victoria ni derrota.
carry-on = Seguir con otra invitación
carry-on-about = Para quien ha perdido su dispositivo o los datos de su navegador. La partida sigue desde esta posición, con las mismas marcas y el mismo marcador. Este encuentro termina sin resultado.
carry-on-clocks = Los relojes vuelven a empezar con todo su tiempo.
carry-on-everyone = Envía la nueva invitación a todos los jugadores.
carry-on-for = Nueva invitación para { $name }
carry-on-open = Ir al nuevo encuentro
carried-on-by = { $name } sigue esta partida con otra invitación. Pídesela.
carried-on-by-you = Seguiste esta partida con otra invitación
games-carried-on = Sigue con otra invitación
lost-seat = ¿Es tu propia partida, de un dispositivo o navegador perdido? Pide a otro jugador que elija «Seguir con otra invitación» en su menú.
terminal-lost-seat = Si un asiento era tuyo, pide a otro jugador que elija «Seguir con otra invitación» o escriba «carryon».
terminal-end = Escribe «end» para terminar el encuentro sin resultado.
last-moved = Última jugada { $when }
just-now = ahora mismo
minutes-ago =
    { $count ->
        [one] hace 1 minuto
       *[other] hace { $count } minutos
    }
hours-ago =
    { $count ->
        [one] hace 1 hora
       *[other] hace { $count } horas
    }
days-ago =
    { $count ->
        [one] hace 1 día
       *[other] hace { $count } días
    }
problem-no-result = El encuentro terminó sin resultado.
problem-carried-on = La partida sigue con otra invitación.
problem-too-early-to-end = Un encuentro solo puede terminar sin resultado si llevas una semana esperando una jugada, o si podrías reclamarlo.
invite-watchers = Invitar a alguien a mirar
watchers-online = Necesita la app, y solo puede mirar mientras la tuya esté abierta.
watchers-no-relay = Necesitan la app. Por ahora, puede que solo funcione en la misma wifi.
watchers-none = Nadie puede mirar una partida creada en un navegador.
lobby-about = La partida empieza cuando estén todos.
lobby-queued = Alguien pidió antes el último asiento. Solo será tuyo si queda libre.
leave-lobby = Salir
cancel-lobby = Cancelar partida
close-lobby = Sí, cancelarla
close-lobby-title = ¿Cancelar esta partida?
close-lobby-about = No ha empezado, así que nadie gana ni pierde. La invitación dejará de valer.
leave-seat = Salir
leave-seat-title = ¿Dejar esta partida?
leave-seat-about = Nadie puede ocupar tu sitio, así que la partida se cancela para todos. Nadie gana ni pierde.
leave-queue = Salir
leave-queue-title = ¿Retirar tu solicitud?
leave-queue-about = Aún no tienes asiento, así que nadie gana ni pierde. Puedes pedirlo más tarde.
lobby-guest-away = Un jugador no está. Su asiento sigue reservado.
lobby-host-away = Quien te invitó no está. Tu sitio queda guardado.
lobby-left = { $name } se fue antes de empezar, así que no hay resultado.
lobby-left-you = Te fuiste antes de empezar, así que no hay resultado.
lobby-cancelled = { $name } canceló la partida antes de empezar.
lobby-cancelled-you = Cancelaste la partida antes de empezar.
host-again = Crear otra invitación
join-another = Buscar partida
join-again = Pedir otra vez
copy-to-local = Jugar una copia aquí
copy-to-local-title = ¿Copiar con el reloj en marcha?
copy-to-local-about = La copia no tiene reloj. El encuentro sigue, y su reloj también: aún puedes perderlo por tiempo.
ask-draw = Ofrecer tablas
ask-take-back = Deshacer jugada
ask-rematch = Revancha
offer-draw = { $name } ofrece tablas
offer-draw-you = Tablas ofrecidas
offer-take-back = { $name } pide deshacer una jugada
offer-take-back-you = Has pedido deshacer una jugada
offer-rematch = { $name } quiere la revancha
offer-rematch-you = Revancha ofrecida
the-draw-offer = Oferta de tablas
the-take-back-offer = Petición de deshacer
the-rematch-offer = Revancha
offer-declined = { $offer } rechazada por { $name }
offer-declined-you = { $offer } rechazada
offer-withdrawn = { $offer } retirada
offer-lapsed = { $offer }: se anuló con esa jugada
messages = Mensajes
message-text = Mensaje
message-send = Enviar
messages-earlier = Mensajes anteriores
messages-none = Aún no hay mensajes.
messages-private = Solo quienes juegan pueden leer los mensajes. Quienes miran ven las respuestas rápidas.
messages-older-app = { $name } tiene una app antigua, que no puede mostrar mensajes.
messages-mute = Silenciar a { $name }
messages-unmute = Dejar de silenciar a { $name }
messages-turn-off = Desactivar mensajes
messages-turn-on = Activar mensajes
messages-are-off = Los mensajes están desactivados. Lo que escriben los demás se guarda, pero no se muestra.
messages-unread = { $count ->
    [one] Mensaje nuevo
   *[other] { $count } mensajes nuevos
}
phone-message = { $name } ha enviado un mensaje
option-messages = Mostrar mensajes
option-messages-about = Lo que escriben los demás, en todas las partidas
reaction-hello = ¡Hola!
reaction-nice = ¡Buena jugada!
reaction-oops = ¡Uy!
reaction-thinking = Pensando…
reaction-good-game = ¡Buena partida!

## Online play

where = ¿Dónde está tu amigo?
where-nearby = Cerca
where-online = En línea
where-browser = Desde un navegador se juega en línea. Tu rival puede usar la app o un navegador.
go-online = Jugar en línea
consent-title = ¿Jugar en línea?
consent-again = El juego en línea ha cambiado desde que aceptaste.
consent-about = Las partidas en línea pasan por servidores de otras personas, que ven tu dirección de internet, pero nunca tu nombre ni tus jugadas.
consent-details = Quién ve qué
consent-mailboxes = Buzones (relés de Nostr)
consent-mailboxes-about = Guardan tus jugadas cifradas hasta que tu amigo abre la app. Ven la dirección de internet de este dispositivo, la hora y el tamaño con relleno de cada mensaje, y claves aleatorias: una nueva por encuentro y una duradera por rival, con la que pueden reconocer este dispositivo.
consent-relays = Relés (la red IPFS)
consent-relays-about = Conectan dos apps abiertas. Ven la dirección de internet de este dispositivo y un identificador permanente.
consent-own = Para usar solo los tuyos, ve a «Avanzado» en Ajustes.
consent-agree = Jugar en línea
invite-about-online = Envía el enlace por cualquier app de mensajes. Si esta app está cerrada cuando se una, la partida empezará al abrirla.
invite-about-post = Envía el enlace por cualquier app de mensajes. Tu amigo puede unirse aunque tengas esta app cerrada.
invite-about-timed = Envía el enlace por cualquier app de mensajes. La partida empieza en cuanto se una.
invite-finding-relay = Buscando una vía para que tu amigo conecte contigo…
invite-no-relay = Ningún servidor ha respondido, así que por ahora la invitación solo sirve cerca. Seguimos intentándolo…
lobby-no-luck = ¿No te encuentran? Algunas redes wifi aíslan los dispositivos. Juega en línea o activa tu punto de acceso para que se conecten.
join-host-away = Tu amigo aún no ha respondido. Entrarás cuando ambos tengan la app abierta; pídele que la abra.
tried-nearby = Se buscó en esta red y en su última dirección.
tried-relays =
    { $count ->
        [0] Ningún servidor responde: revisa tu conexión a internet.
       *[other] El servidor responde, pero tu amigo no está.
    }
tried-search = También se buscó en línea.
advice-open-app = Pide a tu amigo que abra la app. Seguimos intentándolo…
advice-online = Si ya la abrió, puede que la wifi aísle los dispositivos: elige «Jugar en línea» en ambos o usa un punto de acceso.

## Playing by post

post-ready = Partida en línea
post-reading = Buscando jugadas…
hearing-no-mailbox = Ningún servidor responde
hearing-no-network = Sin red
hearing-no-network-about = Este dispositivo no tiene red, así que nada entra ni sale. Lo que hagas se guarda.
hearing-online-off = El juego en línea está desactivado
hearing-online-off-about = Has desactivado el juego en línea, así que esta partida solo sigue de cerca.
hearing-no-mailbox-about = Ahora no se llega a los servidores que llevan tus jugadas. Seguimos intentándolo…
hearing-bad-certificate = Conexión no segura
hearing-bad-certificate-about = Un servidor no pudo identificarse y ningún otro responde. Puede pasar en una wifi que pide iniciar sesión.
hearing-wrong-date = Revisa la fecha
hearing-wrong-date-about = Puede que la fecha de este dispositivo esté mal y le impida conectarse. Revisa la fecha y la hora.
hearing-refused = No se pudo enviar
hearing-refused-about = Ningún servidor acepta lo que envías. Uno dice: «{ $reason }». Puedes añadir un buzón propio en Ajustes.
delivery-saved = Guardado aquí
delivery-posted = Enviado
delivery-may-close = Enviado. Puedes cerrar la app.
delivery-received = Recibido
join-by-post = La otra app aún debe confirmar tu sitio. Lo hace cuando está abierta.

## Opponents

opponents-challenge = Volver a jugar con
opponents-mark = Juegas con { $mark }
opponents-blocked = Bloqueados
person-more = Más sobre { $name }
person-remove = Quitar
person-remove-about = Sale de esta lista hasta la próxima partida. Las partidas se conservan.
person-block = Bloquear
person-block-about = No podrá desafiarte, ni ver tus nuevas partidas o unirse a ellas.
person-unblock = Desbloquear
person-unblock-about = Podrá volver a desafiarte y unirse a tus partidas.
challenge-from = { $name } te desafía
challenge-sent = Has desafiado a { $name }
challenge-unanswered = Aún sin respuesta
challenge-refused = Rechazado
challenge-replaces = Tu desafío sigue en pie. Otro distinto lo sustituye.
challenge-nearby = Solo puede llegar mientras ambos tengan la app abierta en la misma wifi.
challenge-crossed = También te ha desafiado. Si aceptas, su partida sustituye a la tuya.
challenge-received = Ha llegado a su app. Aún no ha respondido.
challenge-unconfirmed = Su app no ha confirmado el desafío. Para asegurarte, envíale la invitación.
challenge-invite = Mostrar la invitación
challenge-declined = { $name } rechazó tu desafío.

## Joining

join-nearby = Partidas cercanas
join-looking = Buscando en esta wifi…
join-none = Aún ninguna. ¿Están en la misma wifi?
matches-their-move = Esperando su jugada
join-invite = ¿Tienes una invitación?
join-paste = Pégala aquí
join-kept = Tu invitación sigue aquí. Es para una partida en línea.
join-kept-open = Abrir la invitación
join-open = Abrir
join-reaching = Buscando la partida de tu amigo…
join-unreachable = Tu amigo no responde. Pídele que abra la app; si ya lo hizo, que juegue en línea o comparta su conexión. Seguimos intentándolo…
join-no-link = Esta página no llega al móvil de tu amigo. Pídele que deje el juego en pantalla y vuelve a cargarla. Si no funciona, pídele una invitación en línea. Sigo intentándolo…
join-game-of = Partida de { $name }
join-game = Una partida
join-seats =
    { $count ->
        [0] En juego
        [one] 1 asiento libre
       *[other] { $count } asientos libres
    }
join-known = Rival conocido
join-first = Le toca a { $mark }.
join-opening = La partida empieza en esta posición, en la jugada { $number }.
join-host-silent = Tu amigo aún no ha respondido. Puedes unirte ya, y la partida esperará a que vuelva.
join-full = Todos los asientos están ocupados.
join-sit = Unirme
join-return = Volver a la partida
join-watch = Mirar

scan = Escanear
scan-title = Escanear invitación
scan-hint = Apunta la cámara al código de la pantalla de tu amigo.
scan-other = Ese código no es una invitación a este juego.
scan-no-camera = La cámara no está disponible. Actívala en los permisos de la app o pega el enlace.

## The phone

access-refused = Para jugar con dispositivos cercanos hace falta el permiso «Dispositivos cercanos».
open-settings = Abrir ajustes
invite-share = Compartir invitación
invite-message =
    ¡Juega conmigo a Ultimate Tic-Tac-Toe! Abre este enlace o comparte este mensaje con la app:
    { $link }
invite-message-site = ¡Juega conmigo a Ultimate Tic-Tac-Toe! { $link }
open-in-app = Abrir en la app
update-failed = No se pudo descargar la actualización. Inténtalo más tarde.
update-none = Este sitio aún no tiene una versión más reciente.
update-now = Actualizar
update-ready = Hay una versión nueva.
get-the-app = Descargar la app
take-over = Jugar en esta pestaña
invite-download = Descarga la app: { $url }
phone-reachable = Manteniendo la conexión con tu encuentro
phone-alerts = Llegadas y jugadas
phone-moved = { $name } ha jugado
phone-reminder = Te toca contra { $name }: { $left }
phone-begun = Tu partida con { $name } ha empezado
phone-over = Tu partida con { $name } ha terminado
phone-joined = { $name } se unió a tu partida
phone-wants-to-join = { $name } quiere unirse a tu partida

## My games

my-games = Mis partidas
games-unfinished = En curso
games-finished = Terminadas
games-results = Resultados
games-unfinished-none = No hay partidas pendientes. Todas se guardan aquí mientras juegas.
games-finished-none = Las partidas que terminas se guardan aquí, para repasarlas y analizarlas.
games-results-none = Aquí se suman tus victorias, empates y derrotas.
games-more = Mostrar más
games-won = Ganaste
games-lost = Perdiste
games-winner = Ganó { $name }
games-loser = { $name } perdió
games-not-finished = Sin terminar
games-from-replay = Desde una repetición, no cuenta
games-never-began = No llegó a empezar
turned-away-full = No quedaba asiento para ti
turned-away-closed = Cancelada antes de empezar
turned-away-declined = Tu amigo dijo que no
turned-away-unknown = Tu amigo ya no tiene esta partida
games-asked = Esperando a que te dejen entrar
games-waiting-for = Esperando a { $name }
games-damaged = Partida dañada
games-damaged-about = No se puede abrir, solo borrar.
filter-opponent = Rival
filter-rules = Reglas
filter-result = Resultado
filter-any = Todo
filter-won = Ganadas
filter-drawn = Tablas
filter-lost = Perdidas
filter-none = Ninguna partida cumple estos filtros.
filter-needs-name = En las partidas por turnos, elige también un nombre.
filter-clear = Mostrar todas
date = { $day } { $month } { $year }
months = ene feb mar abr may jun jul ago sept oct nov dic
losses =
    { $count ->
        [one] 1 derrota
       *[other] { $count } derrotas
    }
standings = Por turnos
standings-rank = Puesto
standings-name = Nombre
standings-won = G
standings-drawn = E
standings-lost = P
results-computer = { $name } (nivel { $level })
delete = Eliminar
deleted =
    { $count ->
        [one] Partida borrada
       *[other] { $count } partidas borradas
    }
share-record = Exportar las jugadas
share-uttt-ai = Enlace para uttt.ai
share = Compartir
share-link = Enlace a esta partida
share-link-about = Con el enlace, cualquiera puede ver la partida, sin la app.
share-save-picture = Guardar la imagen
share-me = Yo
share-i-won = ¡Gané!
share-unfinished = ¿Quién ganará?
play-this-game = Jugar a este juego
shared-save = Guardar
import = Importar una partida
import-paste = Pega el enlace de una partida, o sus jugadas, como: 44 40 04
import-file = Elegir archivo
import-reading = Leyendo…
import-saving = Guardando…
import-which = Estas jugadas son válidas en dos notaciones. ¿Cuál es la correcta?
import-moves =
    { $count ->
        [one] 1 jugada
       *[other] { $count } jugadas
    }
import-first-of = La primera de { $count } partidas
import-save =
    { $count ->
        [0] Mostrar
        [one] Añadir partida
       *[other] Añadir { $count } partidas
    }
imported =
    { $count ->
        [one] Partida importada
       *[other] { $count } partidas importadas
    }
import-known =
    { $count ->
        [one] 1 partida ya estaba guardada
       *[other] { $count } partidas ya estaban guardadas
    }
import-unfinished = { $count } en «En curso»
notation-ours = Leída como notación de esta app.
notation-standard = Leída con las reglas Estándar, pues sus jugadas no valen en las clásicas.
notation-digit-pairs = Leída como pares de cifras del 1 al 9: el tablero y luego la casilla.
notation-uttt-ai = Leída como enlace de uttt.ai.
notation-utn = Leída como UTN, p. ej. 5-5.
notation-upgn = Leída como UPGN, p. ej. E5.
notation-ugn = Leída como UGN: un tablero de la A a la I y luego una casilla.
notation-compass = Leída como puntos cardinales, p. ej. C/NW.

## Replay and review

replay-move = Jugada { $number }
replay-slider = Jugadas realizadas
replay-back = Jugada anterior
replay-on = Jugada siguiente
play-from-here = Seguir aquí
show-result = Resultado
replay-continue = Continuar
review = Analizar
review-running = Analizando la partida
review-graph = Las opciones de cada jugador a lo largo de la partida
replay-try = Toca una casilla para probar una jugada.
coach = Entrenador
accuracy = Precisión
percent = { $number } %
mistake-before = Error anterior
mistake-after = Error siguiente
mistake-caption = { $grade }: jugada { $number }, en { $place }.
mistake-caption-by = { $grade } de { $name }: jugada { $number }, en { $place }.
grade-inaccuracy = Imprecisión
grade-mistake = Error
grade-blunder = Error grave
grades-inaccuracy =
    { $count ->
        [one] 1 imprecisión
       *[other] { $count } imprecisiones
    }
grades-mistake =
    { $count ->
        [one] 1 error
       *[other] { $count } errores
    }
grades-blunder =
    { $count ->
        [one] 1 error grave
       *[other] { $count } errores graves
    }
grades-none = No se encontró ningún error.
reason-none = La jugada del círculo era mejor. Los números muestran cómo podría seguir.
reason-missed-win =
    { $moves ->
        [one] Deja escapar una victoria con una jugada: la del círculo.
       *[other] Deja escapar una victoria en { $moves } jugadas, que empieza con la jugada del círculo.
    }
reason-gave-game = Deja al rival ganar la partida de inmediato, con la jugada numerada.
reason-lost-board = Deja al rival ganar el tablero dorado, que hacía falta para una línea. Los números muestran cómo.
reason-missed-board = Deja escapar el tablero dorado, que gana la jugada del círculo.
reason-sent-to-board = Envía al rival al tablero dorado, que puede ganar.
reason-free-move = Regala una jugada libre, porque el tablero dorado está terminado.
reason-allowed-win =
    { $moves ->
        [one] Deja que el rival gane con una jugada más.
       *[other] Deja que el rival gane a la fuerza en { $moves } jugadas. Los números muestran cómo.
    }
reason-gave-board = El rival puede ganar el tablero dorado, se juegue lo que se juegue. Los números muestran cómo.
reason-missed-capture = La jugada del círculo gana el tablero dorado, juegue lo que juegue el rival.
reason-gave-next-board = El próximo tablero será del rival, se juegue lo que se juegue. Los números muestran una forma.
reason-missed-next-board = La jugada del círculo asegura el próximo tablero. Los números muestran una forma.
reason-missed-block = Deja abierta la línea del rival en el tablero dorado. La jugada del círculo la bloquea.
reason-cornered = Tras la respuesta numerada, toda jugada en el tablero dorado regala un tablero o una jugada libre.
reason-missed-corner = La jugada del círculo envía al rival adonde toda jugada regala un tablero o una jugada libre.
reason-allowed-block = Deja que el rival bloquee en el tablero dorado una línea a la que solo faltaba una marca.
reason-missed-threat = La jugada del círculo queda a una marca de ganar el tablero dorado. Esta no amenaza nada nuevo.
reason-allowed-threat = Deja que el rival quede a una marca de ganar el tablero dorado.
reason-missed-waste = La jugada del círculo hace que el rival malgaste una marca en el tablero dorado, ya decidido.
reason-allowed-waste = La respuesta numerada obliga a malgastar una marca en el tablero dorado, ya decidido.
reason-allowed-keeping = Deja que el rival mantenga el juego en el tablero dorado. La siguiente jugada allí debe enviarlo a otro.
reason-missed-keeping = La jugada del círculo retiene al rival en el tablero dorado.
reason-missed-fork = La jugada del círculo crea dos formas de ganar el tablero dorado.
reason-picked-their-line = Elige el tablero dorado, donde hasta un empate completa la línea del rival.
tile-played = jugada en la partida
tile-outlined = dorado
tile-step = paso { $number }, de { $name }
tile-candidate = opción { $rank }, { $percent } %

## The analysis board

engine = Mejores jugadas
engine-depth =
    { $count ->
        [one] Opciones, a 1 jugada
       *[other] Opciones, a { $count } jugadas
    }
variation-other = { $tile } también se probó aquí: { $place }
variation-delete = Borrar estas jugadas
variation-deleted = Se borraron las jugadas que probaste.
analysis = Tablero de análisis
analysis-title = Análisis
analysis-about = Prueba jugadas y mira las mejores
analysis-clear = Vaciar
position = Pegar posición
position-paste = Un enlace de uttt.ai con state=, o sus 93 dígitos
position-open = Analizar
position-not-found = Aquí no hay ninguna posición. Son 93 dígitos, solos o tras state= en un enlace. Un enlace con jugadas es una partida: impórtala en tus partidas.
position-wrong-length = Una posición tiene 93 dígitos, y esta tiene { $count }.
position-bad-digit = El dígito { $place } no puede ser { $digit }.
position-wrong-counts = Las marcas no cuadran con el turno: X tiene { $x } y O tiene { $o }.
position-wrong-owner = Las marcas no cuadran con el dueño del { $board }.
position-wrong-result = Los tableros no cuadran con el resultado.
position-sent-to-closed = La próxima jugada va al { $board }, que ya está terminado.
position-no-last-move = Ninguna marca pudo ser la última jugada: ninguna lleva a donde toca jugar.
position-no-order = Ningún orden de jugadas lleva a estas marcas.
position-too-few-marks = Se enviaron más jugadas al { $board } que marcas tiene.

## Learning

learn = Aprender
daily = Problema del día
daily-waiting = Hoy, un problema nuevo
daily-solved = Resuelto hoy
daily-today = El de hoy
daily-streak =
    { $count ->
        [one] Racha: 1 día
       *[other] Racha: { $count } días
    }
run = Serie de problemas
run-about = Problemas cada vez más difíciles · mejor racha: { $best }
run-count = Seguidos: { $count }
more-puzzles = Más problemas
due = Errores para repasar
due-about = { $count } para hoy
progress = Tu progreso
progress-about = Tu nivel, y qué practicar
progress-rating = Tu puntuación
progress-no-games = Termina una partida contra la máquina, sin pistas ni deshacer, para tener una puntuación.
progress-provisional =
    { $count ->
        [one] Un primer cálculo, con 1 partida. Se afina al jugar más.
       *[other] Un primer cálculo, con { $count } partidas. Se afina al jugar más.
    }
progress-settled = Con { $count } partidas.
progress-match = { $name } es tu rival más igualado.
progress-graph = Tu puntuación, partida a partida, de { $first } a { $last }
progress-puzzles = Tu puntuación en problemas es { $rating }. Con ella se elige el siguiente.
progress-puzzles-none = Prueba un problema para tener una puntuación en problemas.
progress-scale = La escala es propia de este juego, con Pip en 400. No se puede comparar con la del ajedrez ni con otras apps.
rating = Puntuación { $rating }
rating-yours = Tu puntuación: { $rating }
rating-change = Tu puntuación: { $rating } ({ $change })
weakness = Qué practicar
weakness-looking = Revisando tus últimas partidas…
weakness-no-games = Termina una partida contra la máquina o un amigo, y aquí verás tu error más frecuente.
weakness-none =
    { $games ->
        [one] Ningún tipo de error destaca en tu última partida.
       *[other] Ningún tipo de error destaca en tus últimas { $games } partidas.
    }
weakness-count =
    { $games ->
        [one] Errores en tu última partida: { $mistakes }. De este tipo: { $count }.
       *[other] Errores en tus últimas { $games } partidas: { $mistakes }. De este tipo: { $count }.
    }
weakness-win = No ver una victoria
weakness-take-board = No ver un tablero a tu alcance
weakness-defend = Pasar por alto las amenazas del rival
weakness-free-move = Regalar jugadas libres
weakness-sending = Enviar al rival al tablero equivocado
practise = Practicar con cinco problemas
practice = Práctica
practice-done = Esos eran los cinco. Fíjate en lo mismo en tu próxima partida.
mistakes = Tus errores
mistakes-learn = Aprende de tus errores
mistakes-left =
    { $count ->
        [0] El último
        [one] Queda 1
       *[other] Quedan { $count }
    }
mistakes-done = Ese era el último. Los que fallaste vuelven mañana, en Aprender.
mistake-task = { $name } hizo aquí la jugada atenuada. Encuentra una mejor.
mistake-solution = Haz la jugada del círculo. La atenuada fue el error.
mistake-right = ¡Buena jugada! Es tan buena como la mejor, o casi.
mistake-best = ¡La mejor jugada!
mistake-wrong = Hay una jugada mejor.
mistake-same = Esa es la jugada que se hizo en la partida.
puzzle-task =
    { $moves ->
        [one] Juega { $name } y gana la partida con una jugada.
       *[other] Juega { $name } y gana la partida en { $moves } jugadas.
    }
task-take-board = Juega { $name }. Gana un tablero, y mira adónde envías al rival.
task-defend = Juega { $name }. El rival está a punto de ganar un tablero: impídelo.
task-free-move = Juega { $name }. Encuentra la mejor jugada que no dé una jugada libre.
task-sending = Juega { $name }. Envía al rival adonde no tenga una buena jugada.
answer-take-board = Gana un tablero, y cualquier otra jugada es mucho peor.
answer-defend = Bloquea la línea del rival y no le deja ningún tablero que ganar.
answer-free-move = No regala una jugada libre, y cualquier otra es mucho peor.
answer-sending = Envía al rival adonde no puede ganar nada.
answer-judging = Comprobando esa jugada…
refuted = El tablero muestra la respuesta probable.
puzzle-right = ¡Bien! Sigue.
puzzle-wrong = Eso no gana a tiempo.
puzzle-solved = ¡Resuelto!
puzzle-solution = Los números muestran la solución. Puedes jugarla.
solution-shown = La jugada del círculo es la solución.
exercise-loading = Preparando…
solution = Solución
retry = Reintentar
ladder = La escalera
ladder-about = Gánales uno tras otro. Una victoria sin pistas ni deshacer da una estrella.
ladder-next = El siguiente
ladder-beaten = Vencido
ladder-star = ¡Estrella!
play-level = Ahora: { $name }
first-game = Juega tu primera partida
strategy = Estrategia
strategy-about = Tres lecciones cortas
strategy-done = Esas son las tres lecciones. Ahora pruébalas contra la máquina.
strategy-sending = Mira adónde envías a O antes de jugar. Busca una jugada que no le deje ganar un tablero.
strategy-sending-right = Allí O no puede ganar nada. Adónde lo envías suele importar más que tu marca.
strategy-sending-wrong = O tiene allí dos en línea y puede ganar el tablero.
strategy-free-move = Si envías a O a un tablero terminado, juega donde quiera. Busca una jugada que lo evite.
strategy-free-move-right = O debe jugar donde elegiste. Regala una jugada libre solo a cambio de algo mayor.
strategy-free-move-wrong = Ese tablero está terminado, así que O elige la mejor casilla de todas.
strategy-waste = Una marca en un tablero ya ganado no logra nada allí. Haz que O pierda una jugada.
strategy-waste-right = O debe jugar en un tablero decidido. Cada jugada así es una más para ti.
strategy-waste-wrong = Ese tablero sigue abierto, así que la marca de O cuenta.
strategy-restraint = No todo tablero vale la pena. Mira cuál necesita O para una línea y no lo dejes entrar.
strategy-restraint-right = Ganar ese tablero habría perdido la partida. Solo gana una línea de tableros.
strategy-restraint-wrong = Ahora O puede ganar un tercer tablero en línea, y la partida.
strategy-block = Un descuido cuesta un tablero, así que mira primero las líneas de O. Frena esta.
strategy-block-right = Bloqueada. Antes de cada jugada, busca dos marcas en línea.
strategy-block-wrong = O puede completar la línea y ganar el tablero.
strategy-fork = O solo puede bloquear una línea cada vez. Amenaza dos a la vez.
strategy-fork-right = Es una doble amenaza. Bloquee la que bloquee O, completas la otra.
strategy-fork-wrong = Eso amenaza una sola línea, y O la bloqueará.
strategy-tie = Un tablero empatado cuenta para ambos. Elige aquel en el que empatar te da la partida.
strategy-tie-right = Ahora basta con empatar allí, y tu línea estará completa.
strategy-tie-wrong = Ese tablero no completa tu línea.

## The Settings page

options = Ajustes
options-playing = Juego
options-online = Juego en línea
options-advanced = Avanzado
options-advanced-about = Tus propios buzones, relés y nodos
storage = Tus partidas
storage-about = Solo se guardan en este navegador, que puede borrarlas. Safari las borra si no entras en una semana. Para no perderlas, haz una copia y añade el juego a tu pantalla de inicio. Ábrelo allí y restáurala en Ajustes.
storage-at-table = Esta página viene del dispositivo de tu amigo y solo se abre durante la partida. El navegador puede borrar sus partidas.
export-all = Exportar todas las partidas
backup = Copia de seguridad
backup-about = Un solo archivo guarda tus partidas, encuentros, rivales, progreso y ajustes. Al restaurarlo se añaden a un dispositivo y no se borra nada.
back-up = Hacer copia
restore-backup = Restaurar
backup-warning = Quien tenga este archivo puede jugar en tu nombre. No se lo des a nadie.
backup-making = Haciendo la copia…
backup-reading = Leyendo la copia…
backup-restoring = Restaurando…
backup-holds = { $games ->
    [one] 1 partida
   *[other] { $games } partidas
} · { $matches ->
    [one] 1 encuentro sin terminar
   *[other] { $matches } encuentros sin terminar
} · { $opponents ->
    [one] 1 rival
   *[other] { $opponents } rivales
}
backup-new = { $count ->
    [0] Este dispositivo ya tiene todas sus partidas.
    [one] 1 partida es nueva en este dispositivo.
   *[other] { $count } partidas son nuevas en este dispositivo.
}
backup-merges = Aquí no se borra nada. Tus encuentros siguen desde este dispositivo.
backup-left-out = { $count ->
    [one] Se omitió 1 partida dañada.
   *[other] Se omitieron { $count } partidas dañadas.
}
backup-restored = La copia se ha restaurado.
backup-save = Guardar
backup-share = Compartir
backup-saved = La copia se ha guardado.
backup-downloaded = Busca la copia en tus descargas.
backup-not-saved = No se pudo guardar la copia.
backup-unreadable = No se pudo leer el archivo.
backup-offer = Este navegador puede borrar tus encuentros. Con una copia podrás seguir.
backup-later = Ahora no
options-help = Si no conecta
options-system = El idioma, el tamaño del texto y el modo oscuro siguen los ajustes de tu dispositivo.
options-version = Versión { $version } ({ $build })
options-translated = Este texto fue traducido del inglés por un modelo de lenguaje.
option-confirm = Confirmar jugadas
option-confirm-about = Toca una casilla una vez para elegirla y otra para jugarla.
option-sound = Sonido
option-sound-about = Un tono breve en cada jugada.
option-colour-blind = Paleta para daltonismo
option-colour-blind-about = Naranja y gris en vez de rojo y verde.
option-agreed = Permitir juego en línea
option-agreed-about = Los servidores de otras personas ven tu dirección de internet, pero ningún nombre ni jugada.
option-looks = Comprobar en segundo plano
option-looks-about = Con la app cerrada, busca jugadas nuevas de vez en cuando y te avisa.
option-ignore-challenges = Ignorar desafíos
option-ignore-challenges-about = La app no los busca. Las invitaciones siguen funcionando.
option-mailboxes = Tus propios buzones
option-mailboxes-about = Servidores que guardan tus jugadas hasta que vuelva tu amigo: relés Nostr, uno por línea. Cada uno empieza por wss:// o ws://.
option-relays = Tus propios relés
option-relays-about = Direcciones que muestra «uttt relay», una por línea.
option-own-only = Usar solo estos
option-own-only-about = No usar buzones públicos ni buscar nunca relés en la red pública.
option-bootstrap = Nodos de arranque
option-bootstrap-about = Donde empieza esa búsqueda. Déjalo vacío para usar la red IPFS.
copy-report = Copiar informe de conexión
copy-report-about = Lo que ha hecho la red, para informar de un fallo. Contiene direcciones de red, pero ninguna clave ni invitación.

## How to play

lesson-number = { $number }/{ $count }
lesson-other = Esa jugada también vale. Reinténtalo y toca la casilla del círculo.
lesson-send = Eres X. La casilla que marcas decide dónde juega O. Toca la del círculo, arriba a la derecha.
lesson-send-done = Casilla superior derecha: O va al tablero superior derecho. Un marco indica dónde hay que jugar.
lesson-win-board = Tres en línea ganan un tablero pequeño. Completa tu línea.
lesson-win-board-done = El tablero es tuyo para siempre.
lesson-still-open = O te envió al tablero que ganaste. Sigues jugando ahí. Toca cualquier punto.
lesson-still-open-done = Sigue siendo tuyo, y tu jugada aún decide adónde va O. Solo un tablero lleno da una jugada libre.
lesson-free-move = O te envió al tablero que ganaste. Está cerrado, así que juegas donde quieras. Toca cualquier punto.
lesson-free-move-done = Eso fue una jugada libre. ¡Procura no regalarle una a tu rival!
lesson-pick = Eres X y eliges dónde empieza la partida. Toca el tablero del círculo.
lesson-pick-done = O juega primero ahí. Nadie sale de ese tablero hasta que esté terminado.
lesson-winner-picks = Ganaste ese tablero, así que eliges el siguiente. Toca uno abierto.
lesson-winner-picks-done = De nuevo, O juega primero en él. Tras un empate, elige el otro jugador.
lesson-win-game = Tres tableros en línea ganan la partida. Tienes dos: gana el tercero.
lesson-win-game-done = ¡Ganaste! Así de fácil.
how-play = Nueva partida
how-classic = Un tablero ganado conserva su dueño, pero se sigue jugando en él. Solo juegas donde quieras si te envían a un tablero lleno.
how-classic-solved = Con un juego perfecto, aquí gana quien empieza. Cuando lo domines, prueba el modo Estándar.
how-standard = Un tablero ganado o empatado se cierra. Si te envían a él, tienes una jugada libre, donde quieras. Un tablero empatado no cuenta para nadie.
how-pick = Nadie es enviado a ningún sitio. El primer jugador elige un tablero, el siguiente empieza en él y se juega hasta terminarlo. Quien lo gana elige el próximo; tras un empate, la elección pasa al siguiente jugador.
how-ties = Un tablero empatado se vuelve morado, con dos barras, y cuenta para todos. Así, un empate puede completar la línea de un jugador que no hizo la jugada. Si da una línea a varios jugadores a la vez, eso también es un empate.

## Problems

problem-game-over = La partida ha terminado.
problem-no-such-tile = Ese lugar no existe en este tablero.
problem-not-a-cell = Eso es un tablero. Marca una de sus casillas.
problem-must-pick-board = Primero hay que elegir un tablero.
problem-wrong-board = Hay que jugar en el tablero { $board }.
problem-cell-taken = Esa casilla está ocupada.
problem-board-closed = El tablero { $board } está terminado.
problem-no-seat = No tienes asiento en esta partida.
problem-not-your-turn = No es tu turno.
problem-not-started = La partida empieza cuando estén todos.
problem-not-over = La partida aún no ha terminado.
problem-offer-open = Hay otra oferta esperando respuesta.
problem-no-offer = No hay ninguna oferta pendiente.
problem-too-many-offers = Ya son bastantes ofertas para una jugada.
problem-nothing-to-take-back = No hay ninguna jugada que deshacer.
problem-wrong-kind-of-game = Eso no se puede hacer en este tipo de partida.
problem-busy = Lo último que hiciste aún está en camino.
problem-match-stopped = Este encuentro se ha detenido.
problem-overtaken = Otro jugador se adelantó, así que eso ya no cuenta.
problem-nothing-to-redo = No hay ninguna jugada que rehacer.
problem-no-help-in-match = No hay pistas ni análisis durante una partida con un amigo.
problem-no-help-in-game = Esta partida se empezó sin pistas y sin deshacer.
problem-too-early-to-claim = Solo puedes reclamar la partida un poco después de que se agote el tiempo del rival.
problem-days-on-one-phone = Los días por jugada son para partidas entre dispositivos.
problem-not-linked = No se envió. Su app antigua solo recibe respuestas rápidas con conexión en directo.
problem-message-empty = Escribe primero un mensaje.
problem-messages-too-fast = No se envió. Espera un momento antes del siguiente mensaje.
problem-message-too-long = No se envió. Un mensaje puede tener hasta { $limit } caracteres.
problem-too-many-messages = No se envió. Puedes escribir { $limit } mensajes en una partida.
problem-messages-waiting = No se envió. { $limit } de tus mensajes aún no han llegado.
problem-folder-in-use = Otra copia del juego ya está usando { $path }. Ciérrala primero.
problem-disk-full = El almacenamiento está lleno, así que eso no se guardó y no cuenta. Libera espacio para { $path } y vuelve a intentarlo.
problem-unwritable = No se puede guardar nada en { $path }, así que eso no cuenta: { $detail }.
problem-database-newer = Las partidas de { $path } se guardaron con una versión más reciente y no se han modificado. Actualiza la app para abrirlas.
problem-database-damaged = Las partidas guardadas en { $path } están dañadas. Abre el juego para rescatar lo que se pueda leer.
problem-database-kept-aside = Las partidas guardadas estaban dañadas. { $saved ->
        [0] No se pudo rescatar ninguna.
        [one] Se rescató 1 partida.
       *[other] Se rescataron { $saved } partidas.
    } { $lost ->
        [0] No consta ninguna pérdida.
        [one] Se perdió 1.
        [unknown] Puede que falten partidas o jugadas.
       *[other] Se perdieron { $lost }.
    } El archivo dañado se conserva como { $path }.
problem-game-damaged = Una partida guardada está dañada y no se puede abrir. Puedes borrarla en «Mis partidas».
problem-bad-request = No se pudo leer la petición: { $detail }.
problem-no-such-game = No se encontró esa partida.
problem-no-open-game = Esa partida no está abierta.
problem-nothing-to-continue = No hay ninguna partida que continuar.
problem-still-playing = Ese encuentro sigue en juego. Primero tienes que dejarlo.
problem-record-too-large = Es demasiado para importar. Se pueden importar hasta 50 000 partidas, o 16 MB, a la vez.
problem-record-not-text = Este archivo no se puede leer como texto. Guárdalo como UTF-8 y vuelve a intentarlo.
problem-record-is-backup = Esto es una copia de seguridad. Para usarla, elige Restaurar en Ajustes.
problem-game-link-damaged = Este enlace a una partida está dañado o incompleto. Pídelo de nuevo.
problem-game-link-newer = Este enlace a una partida es de una versión más reciente. Actualiza la app para abrirlo.
problem-record-empty = Aquí no hay ninguna partida. Una notación es una lista de jugadas como 44 40 04.
problem-record-bad-tag = Línea { $line }: no se puede leer «{ $text }». Una etiqueta tiene la forma [Rules "pick"].
problem-record-bad-setting = Línea { $line }: el ajuste «{ $text }» no es posible aquí.
problem-record-repeated-tag = Línea { $line }: «{ $text }» aparece dos veces, con valores distintos.
problem-record-misspelt-setting = Línea { $line }: «{ $text }» no es un ajuste. ¿Querías decir «{ $key }»?
problem-record-unreadable-result = Línea { $line }: no se puede leer el resultado «{ $text }». Debe ser la marca o el nombre de un solo jugador, «draw» o «*».
problem-record-conflicting-result = Línea { $line }: «{ $text }» contradice el resultado de la partida.
problem-record-ambiguous-result = Línea { $line }: este resultado podría ser de cualquiera de las dos partidas. Deja una línea en blanco solo donde acaba una partida.
problem-record-unclosed-comment = Línea { $line }: aquí se abre un comentario que no se cierra.
problem-record-unclosed-variation = Línea { $line }: aquí se abre una variante que no se cierra.
problem-record-position = Línea { $line }: esto es una posición. Una partida necesita sus jugadas desde el tablero vacío. Pégala en el tablero de análisis, en Aprender.
problem-record-game-too-long = Línea { $line }: son demasiadas etiquetas o líneas para una partida.
problem-record-unreadable-move = Línea { $line }, jugada { $number }: «{ $text }» no es una jugada como { $example }.
problem-record-illegal-move = Línea { $line }, jugada { $number }: no se puede jugar { $text }. { $reason }
problem-record-out-of-turn = Línea { $line }, jugada { $number }: no se puede jugar { $text }. Es el turno de { $mark }.
problem-not-an-invite = Eso no es una invitación. Pega el enlace entero que te enviaron.
problem-invite-too-long = Ese texto es demasiado largo para ser una invitación. Pega solo el enlace.
problem-invite-cut-short = La invitación está incompleta. Copia el enlace entero.
problem-invite-damaged = La invitación se alteró por el camino. Pídela de nuevo.
problem-invite-newer = La invitación viene de una versión más reciente. Actualiza la app.
problem-invite-expired = La partida de esa invitación terminó, o tu amigo ya no la tiene. Pide otra invitación.
problem-own-invite = Esa es tu propia invitación. Envíasela a un amigo.
problem-online-invite = Esa invitación es para jugar en línea.
problem-bad-node-address = «{ $detail }» no es una dirección de nodo como /ip4/203.0.113.7/tcp/4001/p2p/12D3KooW…
problem-no-way-online = El juego en línea necesita un buzón o relé propio, o los públicos. Elige en «Avanzado», en Ajustes.
problem-bad-address = «{ $detail }» no es una dirección de red como /ip4/0.0.0.0/tcp/4001.
problem-cannot-listen = No se pudo abrir el acceso a la red: { $detail }.
problem-peer-newer = El otro dispositivo tiene una versión más reciente. Actualiza la app.
problem-unknown-match = Tu amigo ya no tiene esta partida.
problem-wrong-secret = Esta invitación ya no sirve. Pide otra.
problem-declined = Tu amigo dijo que no.
problem-table-full = Todos los asientos están ocupados, o la partida se canceló.
status-catching-up = Poniéndose al día
take-seats-back = Jugar aquí
problem-seats-moved = Ahora juegas en otro dispositivo. Aquí ya no se juega y pueden faltar jugadas. Si allí falta un encuentro, haz una copia aquí y restáurala allí.
problem-catching-up = Puede que esta copia del encuentro no esté al día. Las jugadas posteriores llegarán cuando otro jugador abra la app.
problem-forked = Los dos lados tienen jugadas distintas tras la jugada { $moves }, como puede pasar después de restaurar.
carry-on-shared = Seguir desde ahí
terminal-forked = Para seguir desde ahí, ejecuta: uttt resume --carry-on
terminal-take-back = Para jugar aquí, ejecuta: uttt resume --take-back
terminal-took-over = Sus encuentros siguen ahora solo en este dispositivo.
terminal-match-stopped = Este encuentro se ha detenido. Para ver por qué, ejecuta uttt resume --game con su id.
problem-not-a-backup = Esto no es una copia de seguridad de Ultimate Tic-Tac-Toe. Las partidas anotadas se importan en Mis partidas.
problem-backup-cut-short = La copia está incompleta. Vuelve a copiar el archivo entero.
problem-backup-damaged = La copia está dañada. Vuelve a copiar el archivo o haz una nueva.
problem-backup-newer = La copia es de una versión más reciente. Actualiza el juego y restáurala.
problem-backup-too-large = Una copia puede ocupar como mucho 100 MB, y 400 MB descomprimida.
problem-backup-too-many-keys = Un dispositivo puede guardar las claves de 64 dispositivos como mucho.
problem-seat-lost = Este encuentro se jugó con la clave de otro dispositivo, así que aquí no tienes asiento en él. Puedes copiarlo a este dispositivo.
problem-peer-fault = El encuentro se detuvo tras la jugada { $moves }, que está guardada: el otro dispositivo envió { $fault ->
        [badSignature] una jugada que su jugador nunca firmó
        [wrongPatch] un tablero que no corresponde a su jugada
        [wrongHash] una posición que no coincide con la nuestra
        [diverged] un historial distinto
        [badHeader] una partida que no se puede jugar
       *[other] una jugada contraria a las reglas
    }.
problem-peer-refused = El encuentro se detuvo tras la jugada { $moves }, que está guardada: el otro dispositivo { $fault ->
        [diverged] tiene un historial distinto
       *[other] no acepta lo que envió este
    }.
problem-clock-wrong = El reloj de este dispositivo parece adelantado y le impide conectarse. Revisa la fecha, la hora y la zona horaria.
problem-lobby-closed = Alguien se fue antes de empezar la partida, así que no tiene resultado.
problem-bad-mailbox = «{ $detail }» no es un buzón. Su dirección empieza por wss:// o ws:// y tiene como mucho 100 caracteres.
problem-no-such-person = Esa persona no está entre tus rivales.
problem-challenge-declined = Tu desafío fue rechazado.
problem-challenge-gone = Ese desafío ya no está abierto.
problem-not-in-match = No estás en esta partida. Puedes pedir unirte otra vez.
problem-browser-full = Este navegador no tiene más espacio, así que eso no se guardó y no cuenta. Libera espacio o borra partidas e inténtalo de nuevo.
problem-browser-refuses = Este navegador no guarda partidas ({ $detail }). Permite las cookies y los datos de este sitio o sal de la navegación privada.
problem-browser-newer = Tus partidas se guardaron con una versión más reciente y siguen intactas. Cierra todas las pestañas del juego y vuelve a abrirlo.
problem-browser-cleared = Se borraron los datos de este sitio, así que sus partidas ya no están en este navegador. Si tienes una copia de seguridad, restáurala en Ajustes.
problem-browser-disconnected = Este navegador ha perdido el acceso a su almacenamiento, así que ahora no se puede guardar nada. Si sigue así, cierra el navegador y vuelve a abrirlo.
problem-browser-damaged = Parte de lo que guardó este navegador está dañado y puede faltar una partida. El resto está intacto.
problem-other-tab = El juego está abierto en otra pestaña. Solo funciona en una a la vez.
problem-part-missing = No se pudo cargar una parte del juego. Revisa la conexión y recarga la página. Tus partidas están guardadas.
problem-invite-not-by-post = Esta página no llega a tu amigo. En su wifi, apunta la cámara al código de su pantalla. O pídele una invitación en línea.
problem-cannot-watch = Esta partida no se puede mirar desde aquí. En línea, hace falta la app en ambos lados.

## The terminal

terminal-boards = Tableros: { $boards }
terminal-last = Última jugada: { $tile }
terminal-hint = Pista: { $tile }
terminal-prompt = Escribe uno de los ID mostrados, o «help».
terminal-help = Escribe el ID de una casilla o un tablero para jugar ahí, o uno de estos comandos: hint, undo, redo, resign, draw, takeback, accept, decline, pause, claim, end, carryon, say TEXTO, messages, quit.
terminal-read-as = Notación: { $notation }
terminal-also-legal = También es válida como { $notation }, que da: { $record }
terminal-unreadable = «{ $text }» no es un ID de casilla o tablero, ni un comando. Escribe «help».
terminal-answer = Escribe «accept» o «decline».
terminal-claim = Se acabó su tiempo y no responde. Escribe «claim» para terminar la partida.
terminal-invite = Envía esta invitación o deja que la escaneen con un dispositivo:
terminal-link = Quien no tenga la app puede abrir este enlace o apuntarle con la cámara:
terminal-join-nearby = Únete a una con: uttt join --nearby ID
terminal-not-posted = Ningún buzón respondió. La partida está guardada y se enviará con el próximo «uttt resume» o «uttt sync».
terminal-none-waiting = Ninguna partida te espera.
terminal-mail-not-saved = No se pudo guardar el correo, así que puede haber más en espera.
terminal-letter-refused = No enviado. El buzón respondió: { $reason }
terminal-letter-waits = Aún no enviado. El buzón no acepta más por ahora.
terminal-still-to-post = { $count ->
    [one] Queda algo por enviar en una partida. Vuelve a ejecutarlo más tarde.
   *[other] Queda algo por enviar en { $count } partidas. Vuelve a ejecutarlo más tarde.
  }
terminal-not-synced = { $count ->
    [one] Ningún buzón respondió para una partida.
   *[other] Ningún buzón respondió para { $count } partidas.
  }
terminal-delivery = Tu última acción: { $delivery }
terminal-unplayed = { $tile } no se jugó porque no llegó tu turno.
terminal-saved = La partida está guardada. Continúa con: uttt resume

## Check my connection

check-connection = Comprobar mi conexión
check-mailbox = Buzón { $name }
check-relay = Repetidor { $name }
check-found-relay = Repetidores públicos
check-local-network = Wi-Fi
check-checking = Comprobando…
check-works = Funciona.
check-slow = Funciona, pero tardó { $seconds } segundos.
check-unreachable = No se pudo conectar.
check-silent = Se conectó, pero no respondió.
check-refuses = Se conectó, pero rechazó este dispositivo.
check-refuses-because = No acepta jugadas. Dijo: «{ $reason }»
check-forgets = Respondió, pero no devolvió lo escrito.
check-bad-certificate = Su certificado no es de fiar. Puede que este Wi-Fi pida iniciar sesión primero.
check-wrong-date = Su certificado ha caducado, o la fecha de este dispositivo está mal.
check-no-network = Sin conexión, así que nadie cercano puede unirse.
check-only-mobile-data = Solo hay datos móviles. Para jugar cerca hace falta Wi-Fi o un punto de acceso.
check-cannot-listen = El sistema no dejó que el juego usara la red.
check-nearby = Conectado, como { $address }. { $others ->
        [0] Ningún otro dispositivo respondió. Para asegurarte, repite mientras alguien de aquí tiene una invitación abierta.
        [one] Respondió otro dispositivo.
       *[other] Respondieron otros { $others } dispositivos.
    }
check-online-works = Puedes jugar en línea, aunque la otra persona no esté.
check-online-only-live = Puedes jugar en línea, pero solo mientras ambos tengáis la app abierta.
check-online-fails = El juego en línea no funciona desde aquí.
check-online-off = El juego en línea está desactivado, así que no se probó ningún servidor.
