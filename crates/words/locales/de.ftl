### German, model-translated from en.ftl.

app-name = Ultimate Tic-Tac-Toe
app-name-first = Ultimate
app-name-rest = Tic-Tac-Toe

## Anywhere

back = Zurück
cancel = Abbrechen
close = Schließen
try-again = Erneut versuchen
next = Weiter
skip = Überspringen
copied = Kopiert
copy-failed = Das ließ sich nicht kopieren.
mark-0 = X
mark-1 = O
mark-2 = Quadrat
mark-3 = Dreieck

## The main screen

home-continue = Fortsetzen
home-new = Neue Partie
home-how = Anleitung
home-inbox = Das wartet auf dich
home-waiting = Warten auf andere
home-progress = { $rules } · Zug { $number }
welcome = Neun Bretter, ein Spiel
welcome-about = Dein Zug bestimmt das Brett, in dem dein Gegenüber antworten muss. In vier Zügen hast du es gelernt.
welcome-back = Lust auf eine Partie?
welcome-back-about = Angefangene Partien warten hier auf dich.
versus = { $first } gegen { $second }
you = Du

## New game

new-who = Gegen wen spielst du?
new-computer = Computer
new-friend = Freund
new-pass-and-play = Reihum
start-local = Spielen
start-against = Gegen { $name } spielen
start-against-several = Gegen { $count } Computer spielen
invite-nearby = Hier einladen
invite-nearby-about = Im selben WLAN
invite-online = Online einladen
invite-online-about = Mit einem Link
game-options = Optionen
options-done = Fertig
summary-first = { $mark } beginnt
names-who = Wer spielt mit?
names-about = Spielt abwechselnd auf diesem Bildschirm. Mit Namen werden eure Siege unter „Meine Partien“ gezählt.
name-of = Name von { $mark }
your-name = Dein Name
your-name-hint = So sehen dich andere
your-mark = Du spielst
name-title = Wie heißt du?
name-about = Dein Freund sieht ihn, und wenn du einlädst, auch Leute in der Nähe. Du kannst ihn unter „Neue Partie“ ändern.
seat-of = Wer spielt { $mark }
seat-person = Mensch
# How strong each of the computer's six characters is.
level-1 = Anfänger
level-2 = Amateur
level-3 = Talent
level-4 = Könner
level-5 = Experte
level-6 = Meister
character-1 = Pip
character-2 = Mimi
character-3 = Bruno
character-4 = Juno
character-5 = Otto
character-6 = Nova
character-1-about = Pip ist frisch geschlüpft und achtet nie darauf, wohin ein Zug dich schickt.
character-2-about = Mimi hüpft auf den ersten Zug, der gut aussieht.
character-3-about = Bruno überlegt in Ruhe, was du antworten wirst.
character-4-about = Juno plant voraus und stellt gern Fallen.
character-5-about = Otto sieht weit voraus und übersieht fast nichts.
character-6-about = Nova gibt alles. Viel Glück!
names-known = Namen, die hier gespielt haben
no-help = Ohne Tipps und Rücknahme
no-help-about = Jeder Zug gilt, die ganze Partie lang.
face-to-face = Gegenüber
face-to-face-about = Das Gerät liegt flach. Die obere Seite ist zum Gegenüber gedreht.
clock = Uhr
clock-off = Keine
clock-none = Ohne Uhr
clock-custom = Andere
clock-time = Zeit pro Person
clock-increment = Zugabe pro Zug
clock-minutes = { $count } Min.
clock-seconds = { $count } Sek.
clock-hours = { $count } h
clock-days = { $count } T
clock-per-move =
    { $count ->
        [one] 1 Tag pro Zug
       *[other] { $count } Tage pro Zug
    }
clock-days-about =
    { $count ->
        [one] Jeder Zug hat einen Tag. Danach können die anderen das Spiel beanspruchen oder warten.
       *[other] Jeder Zug hat { $count } Tage. Danach können die anderen das Spiel beanspruchen oder warten.
    }
clock-about =
    { $increment ->
        [0] { $time } pro Person.
       *[other] { $time } pro Person, und { $increment } Sek. mehr für jeden Zug.
    }
clock-stay = Lass die App offen: Deine Uhr läuft auch, wenn sie geschlossen ist.
clock-left = Die Uhr dieser Partie läuft weiter.
fair-start = Fairer Start
fair-start-about = Beginnt mit ein paar zufälligen, ausgeglichenen Zügen.
fair-start-unfit = Ein fairer Start braucht zwei Spieler, das übliche Brett und die Regeln „Klassisch“ oder „Standard“.

## Settings

setting-rules = Regeln
setting-size = Brettgröße
setting-line = Reihe zum Sieg
setting-depth = Brettebenen
setting-players = Spieler
setting-first = Erster Zug
setting-more = Brett und Spieler
rules-classic = Klassisch
rules-classic-about = Auch in gewonnenen Brettern wird gespielt.
rules-standard = Standard
rules-standard-about = Ein gewonnenes Brett ist geschlossen.
rules-pick = Sieger wählt
rules-pick-about = Spielt ein Brett zu Ende; der Sieger wählt das nächste.
summary-size = { $size }×{ $size }, { $line } in einer Reihe
summary-depth =
    { $depth ->
        [one] ein Brett
       *[other] { $depth } Ebenen
    }
summary-players = { $players } Spieler
setting-adjusted = „{ $setting }“ wurde auf { $value } angepasst.
setting-dropped = „{ $setting }“ kann hier nicht { $value } sein: Das Maximum ist { $most }.
setting-failed = Diese Einstellungen passen nicht zusammen, daher wurde nichts geändert.
setting-drawish = Mit so vielen Spielern enden Partien auf einem 3×3-Brett oft remis. Ein größeres Brett spielt sich besser.

## The game

status-moves = { $name } ist am Zug
title-friends =
    { $count ->
        [one] Dein Freund
       *[other] { $count } Freunde
    }
title-invite = Deine Einladung
status-moves-you = Du bist am Zug
status-moves-friend = Dein Freund ist am Zug
status-picks-friend = Dein Freund wählt ein Brett
status-thinks = { $name } überlegt…
status-picks = { $name } wählt ein Brett
status-picks-you = Wähle ein Brett
status-lobby = Warten auf Spieler
status-stopped = Partie angehalten
unsent-about = Kommt an, sobald ihr beide die App öffnet
hint-anywhere = Setze auf ein leeres Feld
hint-free = Freier Zug! Setze auf einen Punkt
hint-sent = Spiele im Brett mit den Punkten
hint-pick = Wähle ein Brett mit Punkten
result-wins = { $name } gewinnt!
result-wins-you = Du gewinnst!
result-wins-friend = Dein Freund gewinnt!
result-draw = Unentschieden
result-loses = { $name } verliert
result-loses-you = Du verlierst
result-line = { $line } in einer Reihe
result-line-with-tie = { $line } in einer Reihe. Ein unentschiedenes Brett zählt für alle.
result-no-line = Diesmal hat niemand gewonnen
result-resigned = { $name } hat aufgegeben
result-resigned-you = Du hast aufgegeben
result-time = Die Zeit von { $name } ist abgelaufen
result-time-you = Deine Zeit ist abgelaufen
result-claimed = Die Zeit ist um, und von { $name } kam kein Zug
result-claimed-you = Deine Zeit lief ab, als du nicht erreichbar warst
result-no-line-left = { $cause }, aber die andere Seite konnte nicht mehr gewinnen
result-agreed = Darauf haben sich alle geeinigt
result-stated = Das Ergebnis stand bei der Partie
draws =
    { $count ->
        [one] 1 Remis
       *[other] { $count } Remis
    }
wins =
    { $count ->
        [one] 1 Sieg
       *[other] { $count } Siege
    }
moves = Züge
moves-none = Noch keine Züge
moves-past = Nach Zug { $number } von { $count }
step-earlier = Früher
step-later = Später
moves-return = Zurück zur Partie
resign-who = Wer gibt auf?
resign-for = { $name } gibt auf
agree-draw = Remis vereinbaren
agree-draw-title = Die Partie remis beenden?
agree-draw-about = Alle am Tisch sollten zustimmen.
side-by-side = Nebeneinander
far-side = Bedienung für das Gegenüber
clock-pause = Pause
clock-resume = Weiter
clock-paused = Ein Zug startet die Uhr.
clock-paused-title = Pause
clock-low = { $name }: weniger als { $seconds } Sekunden übrig
days-left = noch { $time }
days-up = die Zeit ist um
restart = Neu starten
restart-title = Partie neu starten?
restart-about = Die Partie geht zurück zu ihrer Anfangsstellung. Der Spielstand bleibt. Die bisherigen Züge bleiben unter „Meine Partien“.
play-again = Noch mal
undo = Rückgängig
undo-rated = Das Ergebnis ist zurückgenommen. An deiner Wertung und deinen Sternen ändert sich nichts mehr, wie auch immer die Partie jetzt endet.
redo = Wiederholen
hint = Tipp
hint-thinking = Suche einen guten Zug…
hint-shown = Probiere den Zug im goldenen Ring
hint-lost = Der Zug im goldenen Ring ist deine beste Chance
confirm-move = Bestätigen
proof-win =
    { $moves ->
        [one] { $name } kann mit einem Zug gewinnen
       *[other] { $name } kann in { $moves } Zügen gewinnen
    }
proof-win-you =
    { $moves ->
        [one] Du kannst mit einem Zug gewinnen
       *[other] Du kannst in { $moves } Zügen gewinnen
    }
proof-draw = Remis, wenn niemand patzt
move = Auf zwei Geräten fortsetzen
move-about = Die Partie geht von hier aus weiter. Sie bleibt auf diesem Gerät, bis dein Freund dabei ist.
move-clocks = Die Uhren beginnen von vorn.
rules-button = Regeln
more = Mehr
board = Spielbrett
zoom-out = Ganzes Brett
zoom-in = Aktives Brett
tap-wrong-board = Der letzte Zug schickt dich ins Brett mit den Punkten.
tap-wrong-board-pick = Spiele erst das Brett mit den Punkten zu Ende.
tap-board-closed = Dieses Brett ist beendet.
rules-goal =
    { $depth ->
        [one] Wer { $line } Zeichen in einer Reihe hat, gewinnt.
        [2] Gewinne ein kleines Brett mit { $line } Zeichen in einer Reihe und die Partie mit { $line } Brettern in einer Reihe.
       *[other] Gewinne ein kleines Brett mit { $line } Zeichen in einer Reihe und ein größeres mit { $line } Brettern in einer Reihe.
    }
rules-send = Das Feld, auf das du setzt, schickt den nächsten Spieler ins entsprechende Brett.
zoom-hint = Tippe auf ein Brett, um es zu öffnen
tile-board = Brett in Zeile { $row }, Spalte { $column }
tile-cell = Feld in Zeile { $row }, Spalte { $column }
tile-open = offen
tile-empty = leer
tile-available = spielbar
tile-tied = unentschieden
tile-last = letzter Zug
tile-pending = ausgewählt
tile-hinted = empfohlen
# Read out by screen readers. $place is made of tile-board and tile-cell.
said-move = { $name } hat gesetzt: { $place }.
said-move-you = Du hast gesetzt: { $place }.
said-pick = Gewählt: { $place }.
said-board-won = Dieses Brett geht an { $name }.
said-board-won-you = Dieses Brett gehört dir.
said-board-tied = Dieses Brett endet unentschieden.
said-hint = Empfohlen: { $place }.

## Network matches

link-away-timed = Es besteht keine Verbindung. Bleibt das 30 Sekunden über ihre Zeit hinaus so, kannst du das Spiel beanspruchen.
link-away-your-clock = Nicht erreichbar, aber deine Uhr läuft weiter.
link-hosting = Warten auf Spieler
link-connecting = Verbinden…
link-awaiting-host = Warten auf Einlass
link-connected = Verbunden
link-reconnecting = Neu verbinden…
link-stopped = Gestoppt
link-away-hint = Die Partie ist gespeichert. Sie geht weiter, sobald ihr beide die App offen habt, auch Wochen später.
seat-free = Frei
seat-nameless = Spieler { $mark }
seat-away = nicht verbunden
seat-you = du
spectators =
    { $count ->
        [one] 1 schaut zu
       *[other] { $count } schauen zu
    }
watching = Du schaust zu
watching-host-away = Die Partie ist gerade nicht erreichbar. Wir versuchen es weiter…
stop-watching = Nicht mehr zuschauen
invite-about = Im selben WLAN tippt dein Freund auf „Neue Partie“ und dann auf „Freund“. Oder lass diesen Code scannen, oder schick den Link.
invite-about-camera = Sie richten im selben WLAN ihre Kamera auf diesen Code. Eine App brauchen sie nicht.
invite-code = Die Einladung als QR-Code
invite-copy = Link kopieren
invite-link = Einladungslink
invite-no-network = Dieses Gerät ist in keinem Netzwerk. Verbinde dich mit einem WLAN oder schalte deinen Hotspot für deinen Mitspieler ein.
knock-play = { $name } möchte mitspielen
knock-watch = { $name } möchte zuschauen
knock-known = Ihr habt schon gegeneinander gespielt.
knock-stranger = Diese Person hat die Partie in der Nähe gefunden, ohne deine Einladung.
someone = Jemand
accept = Annehmen
decline = Ablehnen
withdraw = Doch nicht
claim = Beanspruchen
claim-about = Von { $name } kam kein Zug, und die Zeit ist um
claim-failed = Der Zug kam doch rechtzeitig, die Partie geht weiter.
clock-theirs-up = Die Zeit ist um. Kommt kein Zug mehr an, kannst du bald den Sieg beanspruchen.
resign = Aufgeben
resign-title = Partie aufgeben?
resign-about = Damit endet die Partie für alle.
resign-rated = Das zählt in deiner Wertung als Niederlage.
abandon = Partie verlassen
abandon-title = Diese Partie verlassen?
no-result = Ohne Ergebnis
keep-waiting = Weiter warten
silent-about = Von { $name } kam seit mindestens einer Woche kein Zug
end-match = Ohne Ergebnis beenden
end-match-title = Ohne Ergebnis beenden?
end-match-about = Niemand gewinnt oder verliert, und kein Spielstand ändert sich. Ist schon ein Zug unterwegs, geht die Partie weiter.
end-later = Kommt eine Woche lang kein Zug, kannst du sie stattdessen ohne Ergebnis beenden.
end-failed = Die Gegenseite ist noch da, also geht die Partie weiter.
ended-by = { $name } hat das Match ohne Ergebnis beendet
ended-by-you = Du hast das Match ohne Ergebnis beendet
resign-loses = Das zählt als Niederlage für dich und als Sieg für { $name }.
resign-loses-alone = Das zählt als Niederlage für dich und beendet die Partie für alle. Niemand gewinnt.
resign-stopped = Das Match ist gestoppt, also zählt es weder als Sieg noch als Niederlage.
carry-on = Mit neuer Einladung fortsetzen
carry-on-about = Für Mitspieler, die ihr Gerät oder ihre Browserdaten verloren haben. Die Partie geht in dieser Stellung weiter, mit denselben Zeichen und demselben Spielstand. Dieses Match endet ohne Ergebnis.
carry-on-clocks = Die Uhren beginnen wieder mit voller Zeit.
carry-on-everyone = Schick die neue Einladung an alle Mitspieler.
carry-on-for = Neue Einladung für { $name }
carry-on-open = Zum neuen Match
carried-on-by = { $name } setzt diese Partie mit einer neuen Einladung fort. Bitte darum.
carried-on-by-you = Du hast diese Partie mit einer neuen Einladung fortgesetzt
games-carried-on = Mit neuer Einladung fortgesetzt
lost-seat = Ist das deine eigene Partie von einem verlorenen Gerät oder Browser? Bitte einen Mitspieler, im Menü „Mit neuer Einladung fortsetzen“ zu wählen.
terminal-lost-seat = War hier ein Platz deiner, bitte einen Mitspieler, „Mit neuer Einladung fortsetzen“ zu wählen oder „carryon“ zu tippen.
terminal-end = Tippe „end“, um das Match ohne Ergebnis zu beenden.
last-moved = Letzter Zug { $when }
just-now = gerade eben
minutes-ago =
    { $count ->
        [one] vor 1 Minute
       *[other] vor { $count } Minuten
    }
hours-ago =
    { $count ->
        [one] vor 1 Stunde
       *[other] vor { $count } Stunden
    }
days-ago =
    { $count ->
        [one] vor 1 Tag
       *[other] vor { $count } Tagen
    }
problem-no-result = Das Match ist ohne Ergebnis beendet.
problem-carried-on = Die Partie wird mit einer neuen Einladung fortgesetzt.
problem-too-early-to-end = Ein Match kann erst ohne Ergebnis enden, wenn du eine Woche auf einen Zug gewartet hast oder es beanspruchen könntest.
invite-watchers = Zuschauer einladen
watchers-online = Zuschauer brauchen die App und sehen nur etwas, solange deine offen ist.
watchers-no-relay = Zum Zuschauen braucht man die App. Im Moment klappt das vielleicht nur im selben WLAN.
watchers-none = Bei einer Partie, die im Browser gestartet wurde, kann niemand zuschauen.
lobby-about = Die Partie beginnt, sobald alle da sind.
lobby-queued = Jemand hat vor dir um den letzten Platz gebeten. Du bekommst ihn nur, wenn er frei bleibt.
leave-lobby = Verlassen
cancel-lobby = Partie abbrechen
close-lobby = Ja, absagen
close-lobby-title = Diese Partie abbrechen?
close-lobby-about = Sie hat nicht begonnen, also gewinnt oder verliert niemand. Die Einladung gilt dann nicht mehr.
leave-seat = Verlassen
leave-seat-title = Diese Partie verlassen?
leave-seat-about = Niemand kann deinen Platz übernehmen, also fällt die Partie für alle aus. Niemand gewinnt oder verliert.
leave-queue = Verlassen
leave-queue-title = Anfrage zurückziehen?
leave-queue-about = Du hast noch keinen Platz, also gewinnt oder verliert niemand. Du kannst später erneut anfragen.
lobby-guest-away = Ein Spieler ist weg. Sein Platz bleibt reserviert.
lobby-host-away = Wer dich eingeladen hat, ist gerade weg. Dein Platz bleibt frei für dich.
lobby-left = { $name } ist vor dem Start gegangen, daher gibt es kein Ergebnis.
lobby-left-you = Du bist vor dem Start gegangen, daher gibt es kein Ergebnis.
lobby-cancelled = { $name } hat die Partie vor dem Start abgebrochen.
lobby-cancelled-you = Du hast die Partie vor dem Start abgebrochen.
host-again = Neu einladen
join-another = Partie suchen
join-again = Erneut anfragen
copy-to-local = Hier eine Kopie spielen
copy-to-local-title = Kopieren, während die Uhr läuft?
copy-to-local-about = Die Kopie hat keine Uhr. Das Match läuft weiter, und seine Uhr auch: Du kannst es weiterhin auf Zeit verlieren.
ask-draw = Remis anbieten
ask-take-back = Zug zurück
ask-rematch = Revanche
offer-draw = { $name } bietet Remis an
offer-draw-you = Remis angeboten
offer-take-back = { $name } möchte einen Zug zurücknehmen
offer-take-back-you = Du möchtest einen Zug zurücknehmen
offer-rematch = { $name } möchte eine Revanche
offer-rematch-you = Revanche angeboten
the-draw-offer = Remisangebot
the-take-back-offer = Zugrücknahme
the-rematch-offer = Revanche
offer-declined = { $offer } von { $name } abgelehnt
offer-declined-you = { $offer } abgelehnt
offer-withdrawn = { $offer } zurückgezogen
offer-lapsed = { $offer }: mit dem Zug erledigt
messages = Nachrichten
message-text = Nachricht
message-send = Senden
messages-earlier = Frühere Nachrichten
messages-none = Noch keine Nachrichten.
messages-private = Nur wer mitspielt, kann Nachrichten lesen. Wer zuschaut, sieht Schnellantworten.
messages-older-app = { $name } hat eine ältere App, die keine Nachrichten anzeigen kann.
messages-mute = { $name } stummschalten
messages-unmute = { $name } wieder anzeigen
messages-turn-off = Nachrichten ausschalten
messages-turn-on = Nachrichten einschalten
messages-are-off = Nachrichten sind aus. Was andere schreiben, wird gespeichert, aber nicht angezeigt.
messages-unread = { $count ->
    [one] Neue Nachricht
   *[other] { $count } neue Nachrichten
}
phone-message = { $name } hat eine Nachricht gesendet
option-messages = Nachrichten zeigen
option-messages-about = Was andere schreiben, in allen Partien
reaction-hello = Hallo!
reaction-nice = Guter Zug!
reaction-oops = Hoppla!
reaction-thinking = Ich überlege…
reaction-good-game = Gut gespielt!

## Online play

where = Wo ist dein Mitspieler?
where-nearby = In der Nähe
where-online = Online
where-browser = Im Browser spielst du online. Dein Gegenüber kann die App oder einen Browser nutzen.
go-online = Online gehen
consent-title = Online spielen?
consent-again = Das Online-Spiel hat sich geändert, seit du zugestimmt hast.
consent-about = Online-Partien laufen über fremde Server, die deine Internetadresse sehen, aber nie deinen Namen oder deine Züge.
consent-details = Wer was sieht
consent-mailboxes = Postfächer (Nostr-Relays)
consent-mailboxes-about = Sie bewahren deine verschlüsselten Züge auf, bis dein Mitspieler die App öffnet. Sie sehen die Internetadresse dieses Geräts, Zeit und aufgefüllte Größe jeder Nachricht sowie Zufallsschlüssel: einen neuen je Match und einen dauerhaften je Gegner, an dem sie dieses Gerät wiedererkennen können.
consent-relays = Relays (das IPFS-Netzwerk)
consent-relays-about = Sie verbinden zwei offene Apps. Sie sehen die Internetadresse dieses Geräts und eine dauerhafte Kennung.
consent-own = Nur eigene verwenden: unter „Einstellungen“, „Erweitert“.
consent-agree = Online spielen
invite-about-online = Schick den Link per Messenger. Ist deine App beim Beitritt geschlossen, beginnt die Partie, sobald du sie öffnest.
invite-about-post = Schick den Link per Messenger. Dein Mitspieler kann auch beitreten, wenn deine App geschlossen ist.
invite-about-timed = Schick den Link per Messenger. Die Partie beginnt gleich beim Beitritt.
invite-finding-relay = Suche einen Weg, auf dem dein Mitspieler dich erreicht…
invite-no-relay = Kein Server hat geantwortet, daher gilt die Einladung vorerst nur in der Nähe. Wir versuchen es weiter…
lobby-no-luck = Niemand findet dich? Manche WLANs trennen Geräte voneinander. Geh online oder schalte deinen Hotspot für die anderen ein.
join-host-away = Dein Freund hat noch nicht geantwortet. Du bist dabei, sobald ihr beide die App offen habt. Bitte ihn, sie zu öffnen.
tried-nearby = In diesem Netzwerk und an seiner letzten Adresse gesucht.
tried-relays =
    { $count ->
        [0] Kein Server antwortet: Prüfe deine Internetverbindung.
       *[other] Der Server antwortet, aber dein Freund ist nicht da.
    }
tried-search = Auch online gesucht.
advice-open-app = Bitte deinen Mitspieler, die App zu öffnen. Suche läuft weiter…
advice-online = Ist sie schon offen, trennt vielleicht das WLAN die Geräte: Geht beide online oder nutzt einen Hotspot.

## Playing by post

post-ready = Online-Partie
post-reading = Suche neue Züge…
hearing-no-mailbox = Kein Server antwortet
hearing-no-network = Kein Netz
hearing-no-network-about = Dieses Gerät hat kein Netz, also geht nichts hinein oder hinaus. Was du tust, wird gespeichert.
hearing-online-off = Online-Spiel ist aus
hearing-online-off-about = Du hast das Online-Spiel ausgeschaltet, also geht diese Partie nur in der Nähe weiter.
hearing-no-mailbox-about = Die Server für deine Züge sind von hier gerade nicht erreichbar. Wir versuchen es weiter…
hearing-bad-certificate = Verbindung unsicher
hearing-bad-certificate-about = Ein Server konnte sich nicht ausweisen, und kein anderer antwortet. Das kann an einem WLAN mit Anmeldung liegen.
hearing-wrong-date = Datum prüfen
hearing-wrong-date-about = Das Datum dieses Geräts ist vielleicht falsch, daher klappt keine Verbindung. Prüfe Datum und Uhrzeit.
hearing-refused = Senden fehlgeschlagen
hearing-refused-about = Kein Server nimmt an, was du sendest. Einer sagt: „{ $reason }“. In den Einstellungen kannst du ein eigenes Postfach eintragen.
delivery-saved = Hier gespeichert
delivery-posted = Gesendet
delivery-may-close = Gesendet. Du kannst die App schließen.
delivery-received = Angekommen
join-by-post = Die andere App muss deinen Platz noch bestätigen. Das tut sie, wenn sie geöffnet ist.

## Opponents

opponents-challenge = Noch mal gegen
opponents-mark = Du spielst { $mark }
opponents-blocked = Blockiert
person-more = Mehr zu { $name }
person-remove = Entfernen
person-remove-about = Die Person verschwindet bis zur nächsten Partie aus dieser Liste. Eure Partien bleiben.
person-block = Blockieren
person-block-about = Die Person kann dich nicht herausfordern und deine neuen Partien weder sehen noch ihnen beitreten.
person-unblock = Freigeben
person-unblock-about = Die Person kann dich wieder herausfordern und deinen Partien beitreten.
challenge-from = { $name } fordert dich heraus
challenge-sent = Du hast { $name } herausgefordert
challenge-unanswered = Noch keine Antwort
challenge-refused = Abgelehnt
challenge-replaces = Deine Herausforderung steht. Eine andere ersetzt sie.
challenge-nearby = Sie kann nur ankommen, solange ihr beide im selben WLAN die App offen habt.
challenge-crossed = Du wurdest auch herausgefordert. Nimmst du an, ersetzt diese Partie deine.
challenge-received = Sie ist in der anderen App angekommen. Die Antwort steht noch aus.
challenge-unconfirmed = Die andere App hat die Herausforderung nicht bestätigt. Schick zur Sicherheit die Einladung.
challenge-invite = Einladung zeigen
challenge-declined = { $name } hat deine Herausforderung abgelehnt.

## Joining

join-nearby = Partien in der Nähe
join-looking = Suche in diesem WLAN…
join-none = Noch keine. Seid ihr im selben WLAN?
matches-their-move = Warten auf den Gegner
join-invite = Hast du eine Einladung?
join-paste = Hier einfügen
join-kept = Deine Einladung bleibt hier. Sie gilt für eine Online-Partie.
join-kept-open = Einladung öffnen
join-open = Öffnen
join-reaching = Suche die Partie deines Freundes…
join-unreachable = Dein Freund antwortet nicht. Bitte ihn, die App zu öffnen, oder sonst online zu gehen oder einen Hotspot zu nutzen. Wir versuchen es weiter…
join-no-link = Diese Seite erreicht das andere Handy nicht. Bitte darum, das Spiel dort offen zu lassen, und lade die Seite neu. Hilft das nicht, lass dich online einladen. Versuche es weiter …
join-game-of = Partie von { $name }
join-game = Eine Partie
join-seats =
    { $count ->
        [0] Läuft gerade
        [one] 1 freier Platz
       *[other] { $count } freie Plätze
    }
join-known = Bekannter Gegner
join-first = { $mark } ist am Zug.
join-opening = Die Partie beginnt in dieser Stellung, bei Zug { $number }.
join-host-silent = Dein Freund hat noch nicht geantwortet. Du kannst schon beitreten, die Partie wartet auf ihn.
join-full = Alle Plätze sind besetzt.
join-sit = Mitspielen
join-return = Zurück zur Partie
join-watch = Zuschauen

scan = Scannen
scan-title = Einladung scannen
scan-hint = Richte die Kamera auf den Code auf dem Bildschirm deines Mitspielers.
scan-other = Dieser Code ist keine Einladung zu diesem Spiel.
scan-no-camera = Die Kamera ist nicht verfügbar. Erlaube sie in den App-Berechtigungen oder füge den Link ein.

## The phone

access-refused = Zum Spielen mit Geräten in der Nähe ist die Berechtigung „Geräte in der Nähe“ nötig.
open-settings = Einstellungen öffnen
invite-share = Einladung teilen
invite-message =
    Spiel Ultimate Tic-Tac-Toe mit mir! Öffne diesen Link oder teile diese Nachricht mit der App:
    { $link }
invite-message-site = Spiel Ultimate Tic-Tac-Toe mit mir! { $link }
open-in-app = In der App öffnen
update-failed = Das Update ließ sich nicht laden. Versuche es später noch einmal.
update-none = Diese Seite hat noch keine neuere Version.
update-now = Aktualisieren
update-ready = Eine neue Version ist bereit.
get-the-app = App holen
take-over = In diesem Tab spielen
invite-download = Hol dir die App: { $url }
phone-reachable = Verbindung zu deinem Match bleibt aktiv
phone-alerts = Beitritte und Züge
phone-moved = { $name } hat gezogen
phone-reminder = Dein Zug gegen { $name }: { $left }
phone-begun = Deine Partie mit { $name } hat begonnen
phone-over = Deine Partie mit { $name } ist zu Ende
phone-joined = { $name } ist deiner Partie beigetreten
phone-wants-to-join = { $name } möchte deiner Partie beitreten

## My games

my-games = Meine Partien
games-unfinished = Laufend
games-finished = Beendet
games-results = Bilanz
games-unfinished-none = Keine Partie wartet. Jede Partie wird beim Spielen hier gespeichert.
games-finished-none = Beendete Partien findest du hier, zum Nachspielen und Analysieren.
games-results-none = Hier werden deine Siege, Remis und Niederlagen gezählt.
games-more = Mehr anzeigen
games-won = Du hast gewonnen
games-lost = Du hast verloren
games-winner = { $name } hat gewonnen
games-loser = { $name } hat verloren
games-not-finished = Nicht beendet
games-from-replay = Aus einer Wiedergabe, zählt nicht
games-never-began = Nie begonnen
turned-away-full = Für dich war kein Platz mehr frei
turned-away-closed = Vor dem Start abgesagt
turned-away-declined = Dein Freund hat abgelehnt
turned-away-unknown = Dein Freund hat diese Partie nicht mehr
games-asked = Warten auf Einlass
games-waiting-for = Warten auf { $name }
games-damaged = Beschädigte Partie
games-damaged-about = Sie lässt sich nur noch löschen.
filter-opponent = Gegner
filter-rules = Regeln
filter-result = Ergebnis
filter-any = Alle
filter-won = Gewonnen
filter-drawn = Remis
filter-lost = Verloren
filter-none = Keine Partie passt zu diesen Filtern.
filter-needs-name = Wähle für Reihum-Partien auch einen Namen.
filter-clear = Alle anzeigen
date = { $day }. { $month } { $year }
months = Jan. Feb. März Apr. Mai Juni Juli Aug. Sept. Okt. Nov. Dez.
losses =
    { $count ->
        [one] 1 Niederlage
       *[other] { $count } Niederlagen
    }
standings = Reihum
standings-rank = Platz
standings-name = Name
standings-won = S
standings-drawn = U
standings-lost = N
results-computer = { $name } (Stufe { $level })
delete = Löschen
deleted =
    { $count ->
        [one] Partie gelöscht
       *[other] { $count } Partien gelöscht
    }
share-record = Züge exportieren
share-uttt-ai = Link für uttt.ai
share = Teilen
share-link = Link zu dieser Partie
share-link-about = Mit dem Link kann jeder die Partie nachspielen, ganz ohne App.
share-save-picture = Bild speichern
share-me = Ich
share-i-won = Gewonnen!
share-unfinished = Wer gewinnt?
play-this-game = Selbst spielen
shared-save = Speichern
import = Partie importieren
import-paste = Füge den Link zu einer Partie ein, oder ihre Züge, etwa: 44 40 04
import-file = Datei wählen
import-reading = Lesen…
import-saving = Speichern…
import-which = Diese Züge sind in zwei Notationen gültig. Welche ist gemeint?
import-moves =
    { $count ->
        [one] 1 Zug
       *[other] { $count } Züge
    }
import-first-of = Die erste von { $count } Partien
import-save =
    { $count ->
        [0] Anzeigen
        [one] Hinzufügen
       *[other] { $count } hinzufügen
    }
imported =
    { $count ->
        [one] Partie importiert
       *[other] { $count } Partien importiert
    }
import-known =
    { $count ->
        [one] 1 Partie war schon gespeichert
       *[other] { $count } Partien waren schon gespeichert
    }
import-unfinished = { $count } unter „Laufend“
notation-ours = Als Notation dieser App gelesen.
notation-standard = Mit den Regeln „Standard“ gelesen, da die Züge bei „Klassisch“ nicht erlaubt sind.
notation-digit-pairs = Als Ziffernpaare von 1 bis 9 gelesen: erst das Brett, dann das Feld.
notation-uttt-ai = Als Link zu uttt.ai gelesen.
notation-utn = Als UTN gelesen, etwa 5-5.
notation-upgn = Als UPGN gelesen, etwa E5.
notation-ugn = Als UGN gelesen: ein Brett von A bis I, dann ein Feld.
notation-compass = Als Kompassnotation gelesen, etwa C/NW.

## Replay and review

replay-move = Zug { $number }
replay-slider = Gespielte Züge
replay-back = Vorheriger Zug
replay-on = Nächster Zug
play-from-here = Hier weiter
show-result = Ergebnis
replay-continue = Fortsetzen
review = Analyse
review-running = Partie wird analysiert
review-graph = Die Chancen der Spieler im Lauf der Partie
replay-try = Tippe auf ein Feld, um einen Zug zu probieren.
coach = Trainer
accuracy = Genauigkeit
percent = { $number } %
mistake-before = Voriger Fehler
mistake-after = Nächster Fehler
mistake-caption = { $grade }: Zug { $number }, auf { $place }.
mistake-caption-by = { $grade } von { $name }: Zug { $number }, auf { $place }.
grade-inaccuracy = Ungenau
grade-mistake = Fehler
grade-blunder = Patzer
grades-inaccuracy =
    { $count ->
        [one] 1 Ungenauigkeit
       *[other] { $count } Ungenauigkeiten
    }
grades-mistake = { $count } Fehler
grades-blunder = { $count } Patzer
grades-none = Kein Fehler gefunden.
reason-none = Der umkreiste Zug war besser. Zahlen zeigen eine mögliche Folge.
reason-missed-win =
    { $moves ->
        [one] Dieser Zug vergibt einen Sieg mit einem Zug: dem umkreisten.
       *[other] Dieser Zug vergibt einen Sieg in { $moves } Zügen, der mit dem umkreisten Zug beginnt.
    }
reason-gave-game = Der Gegner kann nun mit dem bezifferten Zug sofort die Partie gewinnen.
reason-lost-board = Der Gegner kann das goldene Brett holen, das zur Reihe fehlte. Die Zahlen zeigen, wie.
reason-missed-board = Dieser Zug lässt das goldene Brett liegen. Der umkreiste gewinnt es.
reason-sent-to-board = Das schickt den Gegner ins goldene Brett, das er gewinnen kann.
reason-free-move = Das schenkt einen freien Zug, denn das goldene Brett ist fertig.
reason-allowed-win =
    { $moves ->
        [one] Der Gegner gewinnt nun mit einem Zug.
       *[other] Der Gegner kann nun in { $moves } Zügen den Sieg erzwingen. Die Zahlen zeigen, wie.
    }
reason-gave-board = Der Gegner holt sich nun das goldene Brett, egal was gespielt wird. Die Zahlen zeigen, wie.
reason-missed-capture = Der umkreiste Zug gewinnt das goldene Brett, egal was der Gegner spielt.
reason-gave-next-board = Das nächste Brett geht nun an den Gegner, egal was gespielt wird. Die Zahlen zeigen einen Weg.
reason-missed-next-board = Der umkreiste Zug sichert das nächste Brett. Die Zahlen zeigen einen Weg.
reason-missed-block = Die Reihe des Gegners im goldenen Brett bleibt offen. Der umkreiste Zug blockiert sie.
reason-cornered = Nach der nummerierten Antwort verschenkt jeder Zug im goldenen Brett ein Brett oder einen freien Zug.
reason-missed-corner = Der umkreiste Zug schickt den Gegner dorthin, wo jeder Zug ein Brett oder einen freien Zug verschenkt.
reason-allowed-block = Der Gegner kann nun im goldenen Brett eine Reihe blockieren, der nur ein Zeichen fehlte.
reason-missed-threat = Nach dem umkreisten Zug fehlt nur ein Zeichen zum goldenen Brett. Dieser Zug bedroht kein neues Brett.
reason-allowed-threat = Dem Gegner fehlt nach seiner Antwort nur ein Zeichen zum goldenen Brett.
reason-missed-waste = Der umkreiste Zug lässt den Gegner ein Zeichen im goldenen Brett vergeuden, das schon entschieden ist.
reason-allowed-waste = Die nummerierte Antwort erzwingt ein vergeudetes Zeichen im goldenen Brett, das schon entschieden ist.
reason-allowed-keeping = Der Gegner kann das Spiel im goldenen Brett halten. Der nächste Zug dort muss ihn in ein anderes schicken.
reason-missed-keeping = Der umkreiste Zug hält den Gegner im goldenen Brett fest.
reason-missed-fork = Der umkreiste Zug schafft zwei Wege, das goldene Brett zu gewinnen.
reason-picked-their-line = Im goldenen Brett vollendet schon ein Unentschieden die Reihe des Gegners.
tile-played = in der Partie gespielt
tile-outlined = golden
tile-step = Schritt { $number }, von { $name }
tile-candidate = Wahl { $rank }, { $percent } %

## The analysis board

engine = Beste Züge
engine-depth =
    { $count ->
        [one] Chancen, 1 Zug voraus
       *[other] Chancen, { $count } Züge voraus
    }
variation-other = { $tile } wurde hier auch probiert: { $place }
variation-delete = Diese Züge löschen
variation-deleted = Die probierten Züge sind gelöscht.
analysis = Analysebrett
analysis-title = Analyse
analysis-about = Probiere Züge aus und sieh die besten
analysis-clear = Leeren
position = Stellung einfügen
position-paste = Ein uttt.ai-Link mit state= oder seine 93 Ziffern
position-open = Analysieren
position-not-found = Hier steht keine Stellung. Sie hat 93 Ziffern, allein oder nach state= in einem Link. Ein Link mit Zügen ist eine Partie: Importiere sie bei deinen Partien.
position-wrong-length = Eine Stellung hat 93 Ziffern, diese hat { $count }.
position-bad-digit = Ziffer { $place } kann nicht { $digit } sein.
position-wrong-counts = Die Zeichen passen nicht dazu, wer am Zug ist: X hat { $x } und O hat { $o }.
position-wrong-owner = Die Zeichen passen nicht dazu, wem das { $board } gehört.
position-wrong-result = Die Bretter passen nicht zum Ergebnis der Partie.
position-sent-to-closed = Der nächste Zug soll ins { $board }, das schon fertig ist.
position-no-last-move = Kein Zeichen kann der letzte Zug gewesen sein: Keines führt dorthin, wo es weitergeht.
position-no-order = Keine Zugfolge führt zu diesen Zeichen.
position-too-few-marks = Ins { $board } wurden mehr Züge geschickt, als dort Zeichen stehen.

## Learning

learn = Lernen
daily = Tagesrätsel
daily-waiting = Heute ein neues Rätsel
daily-solved = Heute gelöst
daily-today = Das von heute
daily-streak =
    { $count ->
        [one] Serie: 1 Tag
       *[other] Serie: { $count } Tage
    }
run = Rätselserie
run-about = Immer schwerere Aufgaben · beste Serie: { $best }
run-count = { $count } in Folge
more-puzzles = Mehr Rätsel
due = Fehler wiederholen
due-about = { $count } für heute
progress = Dein Fortschritt
progress-about = Wie gut du bist und was du üben kannst
progress-rating = Deine Wertung
progress-no-games = Spiel eine Partie gegen den Computer zu Ende, ohne Tipp und Rücknahme. Dann bekommst du eine Wertung.
progress-provisional =
    { $count ->
        [one] Eine erste Schätzung aus 1 Partie. Mit jeder weiteren wird sie genauer.
       *[other] Eine erste Schätzung aus { $count } Partien. Mit jeder weiteren wird sie genauer.
    }
progress-settled = Aus { $count } Partien.
progress-match = { $name } passt am besten zu dir.
progress-graph = Deine Wertung von Partie zu Partie, von { $first } bis { $last }
progress-puzzles = Deine Rätselwertung ist { $rating }. Sie bestimmt dein nächstes Rätsel.
progress-puzzles-none = Versuch ein Rätsel, dann bekommst du eine Rätselwertung.
progress-scale = Die Skala gilt nur in diesem Spiel, mit Pip bei 400. Mit Wertungen im Schach oder in anderen Apps ist sie nicht vergleichbar.
rating = Wertung { $rating }
rating-yours = Deine Wertung: { $rating }
rating-change = Deine Wertung: { $rating } ({ $change })
weakness = Was du üben kannst
weakness-looking = Deine letzten Partien werden durchgesehen…
weakness-no-games = Spiel eine Partie gegen den Computer oder einen Freund zu Ende. Dann steht hier dein häufigster Fehler.
weakness-none =
    { $games ->
        [one] In deiner letzten Partie fällt kein Fehler besonders auf.
       *[other] In deinen letzten { $games } Partien fällt kein Fehler besonders auf.
    }
weakness-count =
    { $games ->
        [one] Fehler in deiner letzten Partie: { $mistakes }. Davon dieser Art: { $count }.
       *[other] Fehler in deinen letzten { $games } Partien: { $mistakes }. Davon dieser Art: { $count }.
    }
weakness-win = Einen Sieg übersehen
weakness-take-board = Ein Brett übersehen, das zu holen war
weakness-defend = Drohungen des Gegners übersehen
weakness-free-move = Freie Züge verschenken
weakness-sending = Den Gegner ins falsche Brett schicken
practise = Mit fünf Rätseln üben
practice = Üben
practice-done = Das waren alle fünf. Achte in deiner nächsten Partie darauf.
mistakes = Deine Fehler
mistakes-learn = Aus Fehlern lernen
mistakes-left =
    { $count ->
        [0] Der letzte
        [one] Noch 1
       *[other] Noch { $count }
    }
mistakes-done = Das war der letzte. Was du verfehlt hast, kommt morgen unter Lernen wieder.
mistake-task = { $name } hat hier den blassen Zug gespielt. Finde einen besseren.
mistake-solution = Spiel den umkreisten Zug. Der blasse war der Fehler.
mistake-right = Guter Zug! Er ist so gut wie der beste, oder fast.
mistake-best = Der beste Zug!
mistake-wrong = Es gibt einen besseren Zug.
mistake-same = Das ist der Zug aus der Partie.
puzzle-task =
    { $moves ->
        [one] { $name } ist am Zug und gewinnt die Partie mit einem Zug.
       *[other] { $name } ist am Zug und gewinnt die Partie in { $moves } Zügen.
    }
task-take-board = { $name } ist am Zug. Hol dir ein Brett, und achte darauf, wohin das den Gegner schickt.
task-defend = { $name } ist am Zug. Der Gegner steht kurz vor einem Brett: Halte ihn auf.
task-free-move = { $name } ist am Zug. Finde den besten Zug, der keinen freien Zug verschenkt.
task-sending = { $name } ist am Zug. Schick den Gegner dorthin, wo er keinen guten Zug hat.
answer-take-board = Er holt ein Brett, und jeder andere Zug ist viel schlechter.
answer-defend = Er blockiert die Reihe des Gegners und lässt ihm kein Brett zum Holen.
answer-free-move = Er schenkt keinen freien Zug, und jeder andere ist viel schlechter.
answer-sending = Er schickt den Gegner dorthin, wo er nichts holen kann.
answer-judging = Der Zug wird geprüft…
refuted = Das Brett zeigt die wahrscheinliche Antwort.
puzzle-right = Richtig! Weiter so.
puzzle-wrong = Das gewinnt nicht rechtzeitig.
puzzle-solved = Gelöst!
puzzle-solution = Die Zahlen zeigen die Lösung. Du kannst sie nachspielen.
solution-shown = Der umkreiste Zug ist die Lösung.
exercise-loading = Wird aufgebaut…
solution = Lösung
retry = Noch mal
ladder = Die Leiter
ladder-about = Besiege sie der Reihe nach. Ein Sieg ohne Tipp und Rücknahme bringt einen Stern.
ladder-next = Als Nächstes
ladder-beaten = Besiegt
ladder-star = Ein Stern!
play-level = Weiter: { $name }
first-game = Spiele deine erste Partie
strategy = Strategie
strategy-about = Drei kurze Lektionen
strategy-done = Das waren die drei Lektionen. Probiere sie jetzt am Computer aus.
strategy-sending = Sieh nach, wohin dein Zug O schickt. Finde einen, nach dem O kein Brett holen kann.
strategy-sending-right = Dort kann O nichts holen. Wohin du O schickst, zählt oft mehr als dein Zeichen.
strategy-sending-wrong = O hat dort zwei in einer Reihe und kann das Brett holen.
strategy-free-move = Schickst du O in ein fertiges Brett, darf O überall setzen. Finde einen anderen Zug.
strategy-free-move-right = O muss setzen, wo du willst. Gib einen freien Zug nur für etwas Größeres her.
strategy-free-move-wrong = Das Brett ist fertig, also darf O nun das beste aller Felder wählen.
strategy-waste = Ein Zeichen in einem gewonnenen Brett bringt dort nichts. Lass O einen Zug vergeuden.
strategy-waste-right = O muss in ein entschiedenes Brett setzen. Jeder solche Zug ist einer mehr für dich.
strategy-waste-wrong = Das Brett ist noch offen, also zählt das Zeichen von O dort.
strategy-restraint = Nicht jedes Brett lohnt sich. Sieh, welches O zur Reihe fehlt, und halte O davon fern.
strategy-restraint-right = Das Brett zu holen hätte die Partie gekostet. Nur eine Reihe von Brettern gewinnt.
strategy-restraint-wrong = Jetzt kann O das dritte Brett einer Reihe holen, und die Partie.
strategy-block = Ein Versehen kostet ein Brett, also prüfe zuerst die Reihen von O. Stoppe diese.
strategy-block-right = Geblockt. Suche vor jedem Zug nach zwei Zeichen in einer Reihe.
strategy-block-wrong = O kann die Reihe vollenden und das Brett holen.
strategy-fork = O kann immer nur eine Reihe blocken. Drohe mit zweien zugleich.
strategy-fork-right = Das ist eine Gabel. Welche Reihe O auch blockt, du vollendest die andere.
strategy-fork-wrong = Das droht nur mit einer Reihe, und O wird sie blocken.
strategy-tie = Ein Brett im Remis zählt für beide. Wähle das, in dem dir ein Remis zum Sieg reicht.
strategy-tie-right = Jetzt musst du dort nur ein Remis halten, und deine Reihe ist vollendet.
strategy-tie-wrong = Dieses Brett vollendet deine Reihe nicht.

## The Settings page

options = Einstellungen
options-playing = Spielen
options-online = Online-Spiel
options-advanced = Erweitert
options-advanced-about = Eigene Postfächer, Relays und Knoten
storage = Deine Partien
storage-about = Sie liegen nur in diesem Browser, der sie löschen kann. Safari löscht sie, wenn du eine Woche nicht spielst. Mach zur Sicherheit eine Sicherung und lege das Spiel auf den Home-Bildschirm. Öffne es dort und stelle sie in den Einstellungen wieder her.
storage-at-table = Diese Seite kommt vom Gerät deines Freundes und öffnet sich nur während eurer Partie. Der Browser kann ihre Partien löschen.
export-all = Alle Partien exportieren
backup = Sicherung
backup-about = Eine Datei enthält deine Partien, Matches, Gegner, Fortschritte und Einstellungen. Das Wiederherstellen fügt sie einem Gerät hinzu und löscht nichts.
back-up = Sichern
restore-backup = Wiederherstellen
backup-warning = Wer diese Datei hat, kann als du spielen. Behalte sie für dich.
backup-making = Wird gesichert…
backup-reading = Sicherung wird gelesen…
backup-restoring = Wird wiederhergestellt…
backup-holds = { $games ->
    [one] 1 Partie
   *[other] { $games } Partien
} · { $matches ->
    [one] 1 laufendes Match
   *[other] { $matches } laufende Matches
} · { $opponents } Gegner
backup-new = { $count ->
    [0] Dieses Gerät hat schon alle ihre Partien.
    [one] 1 Partie ist neu für dieses Gerät.
   *[other] { $count } Partien sind neu für dieses Gerät.
}
backup-merges = Hier wird nichts gelöscht. Deine Matches gehen auf diesem Gerät weiter.
backup-left-out = { $count ->
    [one] 1 beschädigte Partie wurde ausgelassen.
   *[other] { $count } beschädigte Partien wurden ausgelassen.
}
backup-restored = Die Sicherung ist wiederhergestellt.
backup-save = Speichern
backup-share = Teilen
backup-saved = Die Sicherung ist gespeichert.
backup-downloaded = Sieh in deinen Downloads nach der Sicherung.
backup-not-saved = Die Sicherung konnte nicht gespeichert werden.
backup-unreadable = Die Datei konnte nicht gelesen werden.
backup-offer = Dieser Browser kann deine Matches löschen. Mit einer Sicherung spielst du weiter.
backup-later = Nicht jetzt
options-help = Wenn keine Verbindung klappt
options-system = Sprache, Textgröße und Dunkelmodus folgen den Einstellungen deines Geräts.
options-version = Version { $version } ({ $build })
options-translated = Dieser Text wurde von einem Sprachmodell aus dem Englischen übersetzt.
option-confirm = Züge bestätigen
option-confirm-about = Tippe einmal auf ein Feld, um es zu wählen, und noch einmal, um zu setzen.
option-sound = Ton
option-sound-about = Ein kurzer Ton bei jedem Zug.
option-colour-blind = Farben bei Rot-Grün-Schwäche
option-colour-blind-about = Orange und Grau statt Rot und Grün.
option-agreed = Online-Spiel erlauben
option-agreed-about = Fremde Server sehen deine Internetadresse, aber keinen Namen und keinen Zug.
option-looks = Im Hintergrund nachsehen
option-looks-about = Sucht bei geschlossener App ab und zu nach neuen Zügen und sagt dir Bescheid.
option-ignore-challenges = Spielanfragen ignorieren
option-ignore-challenges-about = Die App achtet nicht darauf. Einladungen funktionieren weiter.
option-mailboxes = Eigene Postfächer
option-mailboxes-about = Server, die deine Züge aufheben, bis dein Freund zurück ist: Nostr-Relays, eines pro Zeile. Jedes beginnt mit wss:// oder ws://.
option-relays = Eigene Relays
option-relays-about = Adressen, die „uttt relay“ ausgibt, eine pro Zeile.
option-own-only = Nur diese verwenden
option-own-only-about = Kein öffentliches Postfach nutzen und nie im öffentlichen Netzwerk nach Relays suchen.
option-bootstrap = Bootstrap-Knoten
option-bootstrap-about = Dort beginnt diese Suche. Für das IPFS-Netzwerk leer lassen.
copy-report = Verbindungsbericht kopieren
copy-report-about = Was das Netzwerk getan hat, für eine Fehlermeldung. Er enthält Netzwerkadressen, aber keinen Schlüssel und keine Einladung.

## How to play

lesson-number = { $number }/{ $count }
lesson-other = Dieser Zug ist auch erlaubt. Versuch es erneut, und tippe auf das umkreiste Feld.
lesson-send = Du bist X. Dein Feld bestimmt, wo O danach spielt. Tippe auf das umkreiste Feld oben rechts.
lesson-send-done = Ein Feld oben rechts schickt O ins Brett oben rechts. Ein Rahmen zeigt, wo der nächste Zug hin muss.
lesson-win-board = Drei in einer Reihe gewinnen ein kleines Brett. Vollende deine Reihe.
lesson-win-board-done = Das Brett gehört für immer dir.
lesson-still-open = O schickt dich in dein gewonnenes Brett. Du spielst dort weiter. Wähle einen Punkt.
lesson-still-open-done = Das Brett bleibt deins, und dein Zug schickt O weiter. Nur ein volles Brett gibt einen freien Zug.
lesson-free-move = O schickt dich in dein gewonnenes Brett. Es ist gesperrt, also darfst du überall setzen. Wähle einen Punkt.
lesson-free-move-done = Das war ein freier Zug. Schenk deinem Gegner lieber keinen!
lesson-pick = Du bist X und wählst, wo es losgeht. Tippe auf das umkreiste Brett.
lesson-pick-done = O zieht dort zuerst. Ihr bleibt beide in diesem Brett, bis es beendet ist.
lesson-winner-picks = Gewonnen, also wählst du das nächste. Tippe auf ein offenes Brett.
lesson-winner-picks-done = Wieder zieht O dort zuerst. Nach einem Unentschieden wählt der andere Spieler.
lesson-win-game = Drei Bretter in einer Reihe gewinnen. Zwei hast du: Hol dir das dritte.
lesson-win-game-done = Du gewinnst! Das ist schon alles.
how-play = Neue Partie
how-classic = Ein gewonnenes Brett behält seinen Besitzer, bleibt aber spielbar. Frei ziehen darfst du nur, wenn du in ein volles Brett geschickt wirst.
how-classic-solved = Bei perfektem Spiel gewinnt hier, wer beginnt. Wenn du es gut kannst, probiere „Standard“.
how-standard = Ein gewonnenes oder unentschiedenes Brett ist gesperrt. Wirst du dorthin geschickt, hast du einen freien Zug, egal wo. Ein unentschiedenes Brett zählt für niemanden.
how-pick = Niemand wird irgendwohin geschickt. Der erste Spieler wählt ein Brett, der nächste beginnt dort, und ihr spielt es zu Ende. Der Sieger wählt das nächste Brett; nach einem Unentschieden geht die Wahl weiter an den nächsten Spieler.
how-ties = Ein unentschiedenes Brett wird lila, zeigt zwei Balken und zählt für alle. Es kann also die Reihe eines Spielers vollenden, der gar nicht gezogen hat. Bekommen so mehrere zugleich eine Reihe, ist auch das ein Unentschieden.

## Problems

problem-game-over = Die Partie ist vorbei.
problem-no-such-tile = Diese Position gibt es auf dem Brett nicht.
problem-not-a-cell = Das ist ein Brett. Setze auf eines seiner Felder.
problem-must-pick-board = Zuerst muss ein Brett gewählt werden.
problem-wrong-board = Der Zug muss in Brett { $board } erfolgen.
problem-cell-taken = Dieses Feld ist besetzt.
problem-board-closed = Brett { $board } ist beendet.
problem-no-seat = Du hast in dieser Partie keinen Platz.
problem-not-your-turn = Du bist nicht am Zug.
problem-not-started = Die Partie beginnt, sobald alle da sind.
problem-not-over = Die Partie ist noch nicht vorbei.
problem-offer-open = Ein anderes Angebot wartet noch auf Antwort.
problem-no-offer = Es gibt kein offenes Angebot.
problem-too-many-offers = Das sind genug Angebote für einen Zug.
problem-nothing-to-take-back = Es gibt keinen Zug zum Zurücknehmen.
problem-wrong-kind-of-game = Das geht in dieser Art von Partie nicht.
problem-busy = Deine letzte Aktion ist noch unterwegs.
problem-match-stopped = Dieses Match wurde gestoppt.
problem-overtaken = Jemand war schneller, daher zählt das nicht mehr.
problem-nothing-to-redo = Es gibt keinen Zug zum Wiederholen.
problem-no-help-in-match = Während einer Partie mit Freunden gibt es keine Tipps und keine Analyse.
problem-no-help-in-game = Diese Partie wurde ohne Tipps und ohne Rückgängig begonnen.
problem-too-early-to-claim = Du kannst die Partie erst kurz nach Ablauf der gegnerischen Zeit beanspruchen.
problem-days-on-one-phone = Tage pro Zug gibt es nur für Spiele zwischen Geräten.
problem-not-linked = Nicht gesendet. Die ältere App erhält Schnellantworten nur bei bestehender Verbindung.
problem-message-empty = Gib zuerst eine Nachricht ein.
problem-messages-too-fast = Nicht gesendet. Warte kurz vor der nächsten Nachricht.
problem-message-too-long = Nicht gesendet. Eine Nachricht darf bis zu { $limit } Zeichen haben.
problem-too-many-messages = Nicht gesendet. Du kannst in einer Partie { $limit } Nachrichten schreiben.
problem-messages-waiting = Nicht gesendet. { $limit } deiner Nachrichten sind noch nicht angekommen.
problem-folder-in-use = Eine andere Instanz des Spiels nutzt bereits { $path }. Schließe sie zuerst.
problem-disk-full = Der Speicher ist voll, daher wurde das nicht gespeichert und zählt nicht. Schaffe Platz für { $path } und versuche es erneut.
problem-unwritable = In { $path } lässt sich nichts speichern, daher zählt das nicht: { $detail }.
problem-database-newer = Die Partien in { $path } stammen von einer neueren Version und wurden nicht verändert. Aktualisiere die App, um sie zu öffnen.
problem-database-damaged = Die gespeicherten Partien in { $path } sind beschädigt. Öffne das Spiel, um zu retten, was noch lesbar ist.
problem-database-kept-aside = Die gespeicherten Partien waren beschädigt. { $saved ->
        [0] Keine ließ sich retten.
        [one] 1 Partie wurde gerettet.
       *[other] { $saved } Partien wurden gerettet.
    } { $lost ->
        [0] Ein Verlust ist nicht bekannt.
        [one] 1 ging verloren.
        [unknown] Partien oder Züge können verloren sein.
       *[other] { $lost } gingen verloren.
    } Die beschädigte Datei bleibt als { $path } erhalten.
problem-game-damaged = Eine gespeicherte Partie ist beschädigt und lässt sich nicht öffnen. Du kannst sie unter „Meine Partien“ löschen.
problem-bad-request = Die Anfrage war nicht lesbar: { $detail }.
problem-no-such-game = Diese Partie wurde nicht gefunden.
problem-no-open-game = Diese Partie ist nicht geöffnet.
problem-nothing-to-continue = Es gibt keine Partie zum Fortsetzen.
problem-still-playing = Dieses Match läuft noch. Verlasse es zuerst.
problem-record-too-large = Das ist zu viel. Du kannst bis zu 50.000 Partien oder 16 MB auf einmal importieren.
problem-record-not-text = Diese Datei lässt sich nicht als Text lesen. Speichere sie als UTF-8 und versuche es noch einmal.
problem-record-is-backup = Das ist eine Sicherung. Wähle dafür Wiederherstellen in den Einstellungen.
problem-game-link-damaged = Dieser Link zu einer Partie ist beschädigt oder unvollständig. Bitte noch einmal darum.
problem-game-link-newer = Dieser Link zu einer Partie stammt aus einer neueren Version. Aktualisiere die App, um ihn zu öffnen.
problem-record-empty = Hier steht keine Partie. Eine Notation ist eine Liste von Zügen wie 44 40 04.
problem-record-bad-tag = Zeile { $line }: „{ $text }“ ist nicht lesbar. Ein Tag sieht so aus: [Rules "pick"].
problem-record-bad-setting = Zeile { $line }: Die Einstellung „{ $text }“ ist hier nicht möglich.
problem-record-repeated-tag = Zeile { $line }: „{ $text }“ steht zweimal da, mit verschiedenen Werten.
problem-record-misspelt-setting = Zeile { $line }: „{ $text }“ ist keine Einstellung. Meinst du „{ $key }“?
problem-record-unreadable-result = Zeile { $line }: Das Ergebnis „{ $text }“ ist nicht lesbar. Möglich sind ein Zeichen, ein eindeutiger Name, „draw“ oder „*“.
problem-record-conflicting-result = Zeile { $line }: „{ $text }“ widerspricht dem Ergebnis der Partie.
problem-record-ambiguous-result = Zeile { $line }: Dieses Ergebnis könnte zu beiden Partien gehören. Setze eine Leerzeile nur dort, wo eine Partie endet.
problem-record-unclosed-comment = Zeile { $line }: Hier beginnt ein Kommentar, der nicht geschlossen wird.
problem-record-unclosed-variation = Zeile { $line }: Hier beginnt eine Variante, die nicht geschlossen wird.
problem-record-position = Zeile { $line }: Das ist eine Stellung. Eine Partie braucht ihre Züge ab dem leeren Brett. Füge sie unter Lernen ins Analysebrett ein.
problem-record-game-too-long = Zeile { $line }: Das sind zu viele Tags oder Zeilen für eine Partie.
problem-record-unreadable-move = Zeile { $line }, Zug { $number }: „{ $text }“ ist kein Zug wie etwa { $example }.
problem-record-illegal-move = Zeile { $line }, Zug { $number }: { $text } kann nicht gespielt werden. { $reason }
problem-record-out-of-turn = Zeile { $line }, Zug { $number }: { $text } kann nicht gespielt werden. { $mark } ist am Zug.
problem-not-an-invite = Das ist keine Einladung. Füge den ganzen Link ein, den du bekommen hast.
problem-invite-too-long = Dieser Text ist zu lang für eine Einladung. Füge nur den Link ein.
problem-invite-cut-short = Die Einladung ist unvollständig. Kopiere den ganzen Link.
problem-invite-damaged = Die Einladung wurde unterwegs verändert. Lass sie dir noch einmal schicken.
problem-invite-newer = Die Einladung stammt von einer neueren Version. Aktualisiere die App.
problem-invite-expired = Die Partie dieser Einladung ist vorbei, oder dein Freund hat sie nicht mehr. Bitte um eine neue Einladung.
problem-own-invite = Das ist deine eigene Einladung. Schick sie einem Mitspieler.
problem-online-invite = Diese Einladung ist für das Online-Spiel.
problem-bad-node-address = „{ $detail }“ ist keine Knotenadresse wie /ip4/203.0.113.7/tcp/4001/p2p/12D3KooW…
problem-no-way-online = Online-Spiel braucht ein eigenes Postfach oder Relay, oder die öffentlichen. Wähle unter „Einstellungen“, „Erweitert“.
problem-bad-address = „{ $detail }“ ist keine Netzwerkadresse wie /ip4/0.0.0.0/tcp/4001.
problem-cannot-listen = Der Netzwerkzugang ließ sich nicht öffnen: { $detail }.
problem-peer-newer = Das andere Gerät hat eine neuere Version. Aktualisiere die App.
problem-unknown-match = Dein Freund hat diese Partie nicht mehr.
problem-wrong-secret = Diese Einladung gilt nicht mehr. Bitte um eine neue.
problem-declined = Dein Freund hat abgelehnt.
problem-table-full = Alle Plätze sind besetzt, oder die Partie wurde abgesagt.
status-catching-up = Wird nachgeholt
take-seats-back = Stattdessen hier spielen
problem-seats-moved = Du spielst jetzt auf einem anderen Gerät. Hier geht es nicht weiter, und der Stand ist vielleicht alt. Fehlt dort ein Match, sichere hier und stelle dort wieder her.
problem-catching-up = Diese Kopie des Matches ist vielleicht veraltet. Spätere Züge kommen, sobald ein Mitspieler die App öffnet.
problem-forked = Nach Zug { $moves } haben beide Seiten verschiedene Züge. Das kann nach einer Wiederherstellung passieren.
carry-on-shared = Von dort weiterspielen
terminal-forked = Um von dort weiterzuspielen: uttt resume --carry-on
terminal-take-back = Um stattdessen hier zu spielen: uttt resume --take-back
terminal-took-over = Die Matches laufen jetzt nur noch auf diesem Gerät weiter.
terminal-match-stopped = Dieses Match steht still. Den Grund zeigt uttt resume --game mit seiner Kennung.
problem-not-a-backup = Das ist keine Sicherung von Ultimate Tic-Tac-Toe. Notierte Partien importierst du unter „Meine Partien“.
problem-backup-cut-short = Die Sicherung ist unvollständig. Kopiere die ganze Datei noch einmal.
problem-backup-damaged = Die Sicherung ist beschädigt. Kopiere die Datei noch einmal oder erstelle eine neue.
problem-backup-newer = Die Sicherung stammt aus einer neueren Version. Aktualisiere zuerst das Spiel.
problem-backup-too-large = Eine Sicherung darf höchstens 100 MB groß sein, entpackt 400 MB.
problem-backup-too-many-keys = Ein Gerät kann die Schlüssel von höchstens 64 Geräten halten.
problem-seat-lost = Dieses Match wurde mit dem Schlüssel eines anderen Geräts gespielt, daher hast du hier keinen Platz darin. Du kannst es auf dieses Gerät kopieren.
problem-peer-fault = Das Match wurde nach Zug { $moves } gestoppt, der gespeichert ist: Vom anderen Gerät kam { $fault ->
        [badSignature] ein Zug, den sein Spieler nie signiert hat
        [wrongPatch] ein Brett, das sich nicht aus dem Zug ergibt
        [wrongHash] eine Stellung, die nicht zu unserer passt
        [diverged] ein anderer Verlauf
        [badHeader] eine Partie, die nicht spielbar ist
       *[other] ein regelwidriger Zug
    }.
problem-peer-refused = Das Match wurde nach Zug { $moves } gestoppt, der gespeichert ist: Das andere Gerät { $fault ->
        [diverged] hat einen anderen Verlauf
       *[other] akzeptiert nicht, was dieses gesendet hat
    }.
problem-clock-wrong = Die Uhr dieses Geräts scheint vorzugehen, daher klappt keine Verbindung. Prüfe Datum, Uhrzeit und Zeitzone.
problem-lobby-closed = Jemand ist vor Spielbeginn gegangen, daher gibt es kein Ergebnis.
problem-bad-mailbox = „{ $detail }“ ist kein Postfach. Die Adresse beginnt mit wss:// oder ws:// und hat höchstens 100 Zeichen.
problem-no-such-person = Diese Person ist nicht unter deinen Gegnern.
problem-challenge-declined = Deine Herausforderung wurde abgelehnt.
problem-challenge-gone = Diese Herausforderung gilt nicht mehr.
problem-not-in-match = Du bist nicht in dieser Partie. Du kannst erneut um einen Platz bitten.
problem-browser-full = Dieser Browser hat keinen Platz mehr. Das wurde nicht gespeichert und zählt nicht. Schaffe Platz oder lösche Partien und versuche es erneut.
problem-browser-refuses = Dieser Browser speichert keine Partien ({ $detail }). Erlaube Cookies und Daten dieser Website oder verlasse den privaten Modus.
problem-browser-newer = Deine Partien stammen aus einer neueren Version und bleiben unverändert. Schließe alle Tabs des Spiels und öffne es neu.
problem-browser-cleared = Die Daten dieser Website wurden gelöscht, und mit ihnen die Partien in diesem Browser. Falls du eine Sicherung hast, stelle sie in den Einstellungen wieder her.
problem-browser-disconnected = Dieser Browser erreicht seinen Speicher nicht, daher lässt sich gerade nichts speichern. Wenn das so bleibt, schließe den Browser und öffne ihn erneut.
problem-browser-damaged = Ein Teil der Daten in diesem Browser ist beschädigt, daher kann eine Partie fehlen. Der Rest ist unversehrt.
problem-other-tab = Das Spiel ist in einem anderen Tab geöffnet. Es läuft immer nur in einem.
problem-part-missing = Ein Teil des Spiels ließ sich nicht laden. Prüfe die Verbindung und lade die Seite neu. Deine Partien sind gespeichert.
problem-invite-not-by-post = Diese Seite erreicht deinen Freund nicht. Richte in seinem WLAN die Kamera auf den Code auf seinem Bildschirm. Oder bitte um eine Online-Einladung.
problem-cannot-watch = Von hier kann man nicht zuschauen. Online brauchen dafür beide Seiten die App.

## The terminal

terminal-boards = Bretter: { $boards }
terminal-last = Letzter Zug: { $tile }
terminal-hint = Tipp: { $tile }
terminal-prompt = Gib eine der angezeigten IDs oder „help“ ein.
terminal-help = Gib die ID eines Felds oder Bretts ein, um dort zu spielen, oder einen dieser Befehle: hint, undo, redo, resign, draw, takeback, accept, decline, pause, claim, end, carryon, say TEXT, messages, quit.
terminal-read-as = Notation: { $notation }
terminal-also-legal = Auch als { $notation } gültig, das ergibt: { $record }
terminal-unreadable = „{ $text }“ ist weder die ID eines Felds oder Bretts noch ein Befehl. Gib „help“ ein.
terminal-answer = Gib „accept“ oder „decline“ ein.
terminal-claim = Die Zeit ist abgelaufen, und es kommt nichts. Tippe „claim“, um die Partie zu beenden.
terminal-invite = Verschicke diese Einladung oder lass sie mit einem Gerät scannen:
terminal-link = Wer keine App hat, öffnet diesen Link oder richtet die Kamera darauf:
terminal-join-nearby = Beitreten mit: uttt join --nearby ID
terminal-not-posted = Kein Postfach hat geantwortet. Die Partie ist gespeichert und wird beim nächsten „uttt resume“ oder „uttt sync“ gesendet.
terminal-none-waiting = Keine Partie wartet auf dich.
terminal-mail-not-saved = Die Post konnte nicht gespeichert werden. Vielleicht wartet noch mehr.
terminal-letter-refused = Nicht abgeschickt. Das Postfach meldet: { $reason }
terminal-letter-waits = Noch nicht abgeschickt. Das Postfach nimmt vorerst nichts mehr an.
terminal-still-to-post = { $count ->
    [one] Für eine Partie ist noch etwas abzuschicken. Führe den Befehl später erneut aus.
   *[other] Für { $count } Partien ist noch etwas abzuschicken. Führe den Befehl später erneut aus.
  }
terminal-not-synced = { $count ->
    [one] Für eine Partie hat kein Postfach geantwortet.
   *[other] Für { $count } Partien hat kein Postfach geantwortet.
  }
terminal-delivery = Deine letzte Aktion: { $delivery }
terminal-unplayed = { $tile } wurde nicht gezogen, weil du nicht an die Reihe kamst.
terminal-saved = Die Partie ist gespeichert. Fortsetzen mit: uttt resume

## Check my connection

check-connection = Meine Verbindung prüfen
check-mailbox = Postfach { $name }
check-relay = Relay { $name }
check-found-relay = Öffentliche Relays
check-local-network = WLAN
check-checking = Wird geprüft …
check-works = Funktioniert.
check-slow = Funktioniert, brauchte aber { $seconds } Sekunden.
check-unreachable = War nicht erreichbar.
check-silent = War erreichbar, hat aber nicht geantwortet.
check-refuses = War erreichbar, hat dieses Gerät aber abgewiesen.
check-refuses-because = Nimmt keine Züge an. Die Antwort war: „{ $reason }“
check-forgets = Hat geantwortet, das Geschriebene aber nicht zurückgegeben.
check-bad-certificate = Das Zertifikat ist nicht vertrauenswürdig. Vielleicht verlangt dieses WLAN erst eine Anmeldung.
check-wrong-date = Das Zertifikat ist abgelaufen, oder das Datum dieses Geräts ist falsch.
check-no-network = Nicht verbunden, daher kann niemand in der Nähe mitspielen.
check-only-mobile-data = Nur mobile Daten sind an. Für Spiele in der Nähe braucht es WLAN oder einen Hotspot.
check-cannot-listen = Das System hat dem Spiel das Netz nicht erlaubt.
check-nearby = Verbunden, als { $address }. { $others ->
        [0] Kein anderes Gerät hat geantwortet. Prüfe zur Sicherheit noch einmal, während hier jemand eine Einladung offen hat.
        [one] Ein anderes Gerät hat geantwortet.
       *[other] { $others } andere Geräte haben geantwortet.
    }
check-online-works = Du kannst online spielen, auch wenn die andere Person gerade weg ist.
check-online-only-live = Du kannst online spielen, aber nur, solange ihr beide die App offen habt.
check-online-fails = Online spielen geht von hier aus nicht.
check-online-off = Online spielen ist aus, daher wurde kein Server geprüft.
