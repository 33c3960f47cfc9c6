### French, model-translated from en.ftl.
### The spaces before ! ? : ; and inside « » are no-break spaces (U+00A0).

app-name = Ultimate Tic-Tac-Toe
app-name-first = Ultimate
app-name-rest = Tic-Tac-Toe

## Anywhere

back = Retour
cancel = Annuler
close = Fermer
try-again = Réessayer
next = Suivant
skip = Passer
copied = Copié
copy-failed = La copie a échoué.
mark-0 = X
mark-1 = O
mark-2 = Carré
mark-3 = Triangle

## The main screen

home-continue = Continuer
home-new = Nouvelle partie
home-how = Comment jouer
home-inbox = On t’attend
home-waiting = En attente des autres
home-progress = { $rules } · coup { $number }
welcome = Neuf grilles, un seul jeu
welcome-about = Ton coup choisit la grille où l’autre doit répondre. Ça s’apprend en quatre coups.
welcome-back = Une petite partie ?
welcome-back-about = Tes parties en cours t’attendent ici.
versus = { $first } contre { $second }
you = Toi

## New game

new-who = Avec qui joues-tu ?
new-computer = Ordinateur
new-friend = Ami
new-pass-and-play = Tour à tour
start-local = Jouer
start-against = Jouer contre { $name }
start-against-several = Jouer contre { $count } ordinateurs
invite-nearby = Inviter ici
invite-nearby-about = Sur le même Wi-Fi
invite-online = Inviter en ligne
invite-online-about = Avec un lien
game-options = Options
options-done = Terminé
summary-first = { $mark } commence
names-who = Qui joue ?
names-about = Jouez à tour de rôle sur cet écran. Avec des noms, vos victoires s’ajoutent dans « Mes parties ».
name-of = Nom du joueur { $mark }
your-name = Ton nom
your-name-hint = Ce que voit ton ami
your-mark = Tu joues
name-title = Comment t’appelles-tu ?
name-about = Ton ami le voit, ainsi que les gens à proximité quand tu invites. Tu peux le changer dans « Nouvelle partie ».
seat-of = Qui joue { $mark }
seat-person = Humain
# How strong each of the computer's six characters is.
level-1 = Débutant
level-2 = Amateur
level-3 = Passionné
level-4 = Vétéran
level-5 = Expert
level-6 = Maître
character-1 = Pip
character-2 = Mimi
character-3 = Bruno
character-4 = Juno
character-5 = Otto
character-6 = Nova
character-1-about = Pip sort de l’œuf et ne regarde jamais où son coup t’envoie.
character-2-about = Mimi saute sur le premier coup qui lui plaît.
character-3-about = Bruno prend le temps de penser à ta réponse.
character-4-about = Juno prévoit ses coups et aime tendre des pièges.
character-5-about = Otto voit loin et ne rate presque rien.
character-6-about = Nova ne fait pas de cadeau. Bonne chance !
names-known = Noms ayant joué ici
no-help = Sans indice ni annulation
no-help-about = Chaque coup compte, toute la partie.
face-to-face = Face à face
face-to-face-about = Pose l’appareil à plat. Le côté d’en face est tourné vers son joueur.
clock = Pendule
clock-off = Sans
clock-none = Sans pendule
clock-custom = Autre
clock-time = Temps par joueur
clock-increment = Ajout par coup
clock-minutes = { $count } min
clock-seconds = { $count } s
clock-hours = { $count } h
clock-days = { $count } j
clock-per-move =
    { $count ->
        [one] 1 jour par coup
       *[other] { $count } jours par coup
    }
clock-days-about =
    { $count ->
        [one] Chaque coup a un jour. Ensuite, les autres peuvent réclamer la partie, ou attendre.
       *[other] Chaque coup a { $count } jours. Ensuite, les autres peuvent réclamer la partie, ou attendre.
    }
clock-about =
    { $increment ->
        [0] { $time } par joueur.
       *[other] { $time } par joueur, et { $increment } s de plus par coup.
    }
clock-stay = Garde l’appli ouverte : ta pendule tourne même si elle est fermée.
clock-left = Les pendules de cette partie tournent toujours.
fair-start = Départ équitable
fair-start-about = Commence par quelques coups aléatoires et équilibrés.
fair-start-unfit = Un départ équitable demande deux joueurs, la grille habituelle et le mode Classique ou Standard.

## Settings

setting-rules = Règles
setting-size = Taille de la grille
setting-line = À aligner pour gagner
setting-depth = Niveaux de grilles
setting-players = Joueurs
setting-first = Premier coup
setting-more = Grille et joueurs
rules-classic = Classique
rules-classic-about = On joue encore dans les grilles gagnées.
rules-standard = Standard
rules-standard-about = Une grille gagnée est fermée.
rules-pick = Au choix
rules-pick-about = On termine une grille ; qui la gagne choisit la suivante.
summary-size = { $size }×{ $size }, { $line } à aligner
summary-depth =
    { $depth ->
        [one] { $depth } grille
       *[other] { $depth } niveaux
    }
summary-players = { $players } joueurs
setting-adjusted = Le paramètre « { $setting } » a été ajusté à { $value }.
setting-dropped = Le paramètre « { $setting } » ne peut pas valoir { $value } ici : le maximum est { $most }.
setting-failed = Ces paramètres sont incompatibles, donc rien n’a changé.
setting-drawish = Avec autant de joueurs sur une grille 3×3, les parties sont souvent nulles. Mieux vaut une grille plus grande.

## The game

status-moves = À { $name } de jouer
title-friends =
    { $count ->
        [one] Ton ami
       *[other] { $count } amis
    }
title-invite = Ton invitation
status-moves-you = À toi de jouer
status-moves-friend = À ton ami de jouer
status-picks-friend = Ton ami choisit une grille
status-thinks = { $name } réfléchit…
status-picks = { $name } choisit une grille
status-picks-you = Choisis une grille
status-lobby = En attente de joueurs
status-stopped = Partie arrêtée
unsent-about = Envoi dès que vos deux applis sont ouvertes
hint-anywhere = Joue dans une case vide
hint-free = Coup libre ! Joue sur un des points
hint-sent = Joue dans la grille avec les points
hint-pick = Choisis une grille avec des points
result-wins = { $name } gagne !
result-wins-you = Tu as gagné !
result-wins-friend = Ton ami gagne !
result-draw = Égalité
result-loses = { $name } perd
result-loses-you = Tu as perdu
result-line = Alignement de { $line }
result-line-with-tie = Alignement de { $line }. Une grille à égalité compte pour tous.
result-no-line = Personne ne gagne cette fois
result-resigned = { $name } a abandonné
result-resigned-you = Tu as abandonné
result-time = { $name } n’a plus de temps
result-time-you = Ton temps est écoulé
result-claimed = Le temps est écoulé, sans coup de { $name }
result-claimed-you = Ton temps s’est écoulé pendant que tu étais injoignable
result-no-line-left = { $cause }, mais l’autre camp ne pouvait plus gagner
result-agreed = Par accord mutuel
result-stated = Le résultat était fourni avec la partie
draws =
    { $count ->
        [one] { $count } nulle
       *[other] { $count } nulles
    }
wins =
    { $count ->
        [one] { $count } victoire
       *[other] { $count } victoires
    }
moves = Coups
moves-none = Pas encore de coup
moves-past = Après le coup { $number } sur { $count }
step-earlier = Avant
step-later = Après
moves-return = Retour à la partie
resign-who = Qui abandonne ?
resign-for = { $name } abandonne
agree-draw = Convenir du nul
agree-draw-title = Finir sur un match nul ?
agree-draw-about = Tout le monde doit être d’accord.
side-by-side = Côte à côte
far-side = Commandes du joueur d’en face
clock-pause = Pause
clock-resume = Reprendre
clock-paused = Un coup relance la pendule.
clock-paused-title = En pause
clock-low = { $name } : moins de { $seconds } secondes
days-left = il reste { $time }
days-up = le temps est écoulé
restart = Recommencer
restart-title = Recommencer la partie ?
restart-about = La partie revient à sa position de départ. Le score est conservé. Les coups déjà joués restent dans Mes parties.
play-again = Rejouer
undo = Annuler
undo-rated = Le résultat est annulé. Ton classement et ton étoile éventuelle restent, quelle que soit la suite.
redo = Rétablir
hint = Indice
hint-thinking = Recherche d’un bon coup…
hint-shown = Essaie le coup cerclé d’or
hint-lost = Le coup cerclé d’or est ta meilleure chance
confirm-move = Confirmer
proof-win =
    { $moves ->
        [one] { $name } peut gagner en un coup
       *[other] { $name } peut gagner en { $moves } coups
    }
proof-win-you =
    { $moves ->
        [one] Tu peux gagner en un coup
       *[other] Tu peux gagner en { $moves } coups
    }
proof-draw = Égalité, si personne ne se trompe
move = Finir sur deux appareils
move-about = La partie continue d’ici. Elle reste sur cet appareil jusqu’à l’arrivée de ton ami.
move-clocks = Les pendules repartent du début.
rules-button = Règles
more = Plus
board = Grille de jeu
zoom-out = Grille entière
zoom-in = Grille en jeu
tap-wrong-board = Le dernier coup t’envoie dans la grille avec les points.
tap-wrong-board-pick = Termine d’abord la grille avec les points.
tap-board-closed = Cette grille est terminée.
rules-goal =
    { $depth ->
        [one] Aligne { $line } symboles pour gagner.
        [2] Gagne une petite grille en alignant { $line } symboles, et la partie en alignant { $line } grilles.
       *[other] Gagne une petite grille en alignant { $line } symboles, et une plus grande en alignant { $line } grilles.
    }
rules-send = La case que tu joues envoie le joueur suivant dans la grille correspondante.
zoom-hint = Touche une grille pour l’ouvrir
tile-board = grille ligne { $row }, colonne { $column }
tile-cell = case ligne { $row }, colonne { $column }
tile-open = ouverte
tile-empty = vide
tile-available = jouable
tile-tied = à égalité
tile-last = dernier coup
tile-pending = choisie
tile-hinted = suggérée
# Read out by screen readers. $place is made of tile-board and tile-cell.
said-move = { $name } a joué : { $place }.
said-move-you = Tu as joué : { $place }.
said-pick = Choix : { $place }.
said-board-won = Cette grille revient à { $name }.
said-board-won-you = Cette grille est à toi.
said-board-tied = Cette grille est à égalité.
said-hint = Suggestion : { $place }.

## Network matches

link-away-timed = Il n’y a pas de connexion. Si cela dure 30 secondes au-delà de son temps, tu pourras réclamer la partie.
link-away-your-clock = Hors d’atteinte, mais ta pendule tourne toujours.
link-hosting = Attente d’un joueur
link-connecting = Connexion…
link-awaiting-host = En attente d’une réponse
link-connected = Connecté
link-reconnecting = Reconnexion…
link-stopped = Arrêté
link-away-hint = La partie est enregistrée. Elle reprend quand vos deux applis sont ouvertes, même des semaines après.
seat-free = Libre
seat-nameless = Joueur { $mark }
seat-away = non connecté
seat-you = toi
spectators =
    { $count ->
        [one] { $count } spectateur
       *[other] { $count } spectateurs
    }
watching = Tu regardes la partie
watching-host-away = La partie est injoignable pour l’instant. Nouvel essai en cours…
stop-watching = Ne plus regarder
invite-about = Sur le même Wi-Fi, ton ami touche « Nouvelle partie », puis « Ami ». Il peut aussi scanner ce code ou ouvrir le lien.
invite-about-camera = Sur le même Wi-Fi, il suffit de viser ce code avec l’appareil photo. Pas besoin de l’appli.
invite-code = L’invitation en code QR
invite-copy = Copier le lien
invite-link = Lien d’invitation
invite-no-network = Cet appareil n’est sur aucun réseau. Connecte-toi à un Wi-Fi, ou active ton partage de connexion pour ton ami.
knock-play = { $name } veut jouer
knock-watch = { $name } veut regarder
knock-known = Tu as déjà joué contre cette personne.
knock-stranger = Cette personne a trouvé la partie à proximité, sans ton invitation.
someone = Quelqu’un
accept = Accepter
decline = Refuser
withdraw = Laisser tomber
claim = Réclamer
claim-about = Aucun coup de { $name } n’est arrivé, et son temps est écoulé
claim-failed = Le coup était dans les temps, la partie continue.
clock-theirs-up = Son temps est écoulé. Si aucun coup n’arrive, tu pourras bientôt réclamer la partie.
resign = Abandonner
resign-title = Abandonner la partie ?
resign-about = La partie se termine pour tout le monde.
resign-rated = Cela compte comme une défaite dans ton classement.
abandon = Quitter la partie
abandon-title = Quitter cette partie ?
no-result = Sans résultat
keep-waiting = Attendre
silent-about = Aucun coup de { $name } depuis au moins une semaine
end-match = Finir sans résultat
end-match-title = Finir sans résultat ?
end-match-about = Personne ne gagne ni ne perd, et aucun score ne change. Si un coup est déjà en route, la partie continue.
end-later = Si aucun coup n’arrive pendant une semaine, tu pourras la finir sans résultat.
end-failed = L’autre joueur est toujours là : la partie continue.
ended-by = { $name } a mis fin au match sans résultat
ended-by-you = Tu as mis fin au match sans résultat
resign-loses = Cela compte comme une défaite pour toi et une victoire pour { $name }.
resign-loses-alone = Cela compte comme une défaite pour toi et met fin à la partie pour tous. Personne ne gagne.
resign-stopped = Le match est arrêté : il ne compte ni comme victoire ni comme défaite.
carry-on = Reprendre avec une nouvelle invitation
carry-on-about = Pour un ami qui a perdu son appareil ou les données de son navigateur. La partie reprend à cette position, avec les mêmes symboles et le même score. Ce match se termine sans résultat.
carry-on-clocks = Les pendules repartent avec tout leur temps.
carry-on-everyone = Envoie la nouvelle invitation à tous les joueurs.
carry-on-for = Nouvelle invitation pour { $name }
carry-on-open = Voir le nouveau match
carried-on-by = { $name } reprend cette partie avec une nouvelle invitation. Demande-la-lui.
carried-on-by-you = Tu as repris cette partie avec une nouvelle invitation
games-carried-on = Reprise avec une nouvelle invitation
lost-seat = C’est ta propre partie, d’un appareil ou d’un navigateur perdu ? Demande à un autre joueur de choisir « Reprendre avec une nouvelle invitation » dans son menu.
terminal-lost-seat = Si une place était la tienne, demande à un autre joueur de choisir « Reprendre avec une nouvelle invitation » ou de taper « carryon ».
terminal-end = Tape « end » pour finir le match sans résultat.
last-moved = Dernier coup { $when }
just-now = à l’instant
minutes-ago =
    { $count ->
        [one] il y a { $count } minute
       *[other] il y a { $count } minutes
    }
hours-ago =
    { $count ->
        [one] il y a { $count } heure
       *[other] il y a { $count } heures
    }
days-ago =
    { $count ->
        [one] il y a { $count } jour
       *[other] il y a { $count } jours
    }
problem-no-result = Le match s’est terminé sans résultat.
problem-carried-on = La partie reprend avec une nouvelle invitation.
problem-too-early-to-end = Un match ne peut finir sans résultat qu’après une semaine d’attente d’un coup, ou quand tu pourrais le réclamer.
invite-watchers = Inviter un spectateur
watchers-online = Il lui faut l’appli, et la tienne doit rester ouverte.
watchers-no-relay = Il leur faut l’appli. Pour l’instant, cela ne marche peut-être que sur le même Wi-Fi.
watchers-none = Personne ne peut regarder une partie lancée dans un navigateur.
lobby-about = La partie commence quand tout le monde est là.
lobby-queued = Quelqu’un a demandé la dernière place avant toi. Tu ne l’auras que si elle reste libre.
leave-lobby = Quitter
cancel-lobby = Annuler la partie
close-lobby = Oui, l’annuler
close-lobby-title = Annuler cette partie ?
close-lobby-about = Elle n’a pas commencé : personne ne gagne ni ne perd. L’invitation ne marchera plus.
leave-seat = Quitter
leave-seat-title = Quitter cette partie ?
leave-seat-about = Personne ne peut prendre ta place, donc la partie est annulée pour tous. Personne ne gagne ni ne perd.
leave-queue = Quitter
leave-queue-title = Retirer ta demande ?
leave-queue-about = Tu n’as pas encore de place : personne ne gagne ni ne perd. Tu pourras redemander.
lobby-guest-away = Un joueur est absent. Sa place est gardée.
lobby-host-away = L’ami qui t’a invité est absent. Ta place est gardée.
lobby-left = { $name } a quitté avant le début : il n’y a pas de résultat.
lobby-left-you = Tu as quitté avant le début : il n’y a pas de résultat.
lobby-cancelled = { $name } a annulé la partie avant son début.
lobby-cancelled-you = Tu as annulé la partie avant son début.
host-again = Créer une autre invitation
join-another = Chercher une partie
join-again = Redemander
copy-to-local = Jouer une copie ici
copy-to-local-title = Copier pendant que la pendule tourne ?
copy-to-local-about = La copie n’a pas de pendule. Le match continue, et sa pendule aussi : tu peux encore le perdre au temps.
ask-draw = Proposer nulle
ask-take-back = Annuler coup
ask-rematch = Revanche
offer-draw = { $name } propose la nulle
offer-draw-you = Nulle proposée
offer-take-back = { $name } demande à annuler un coup
offer-take-back-you = Tu as demandé à annuler un coup
offer-rematch = { $name } veut une revanche
offer-rematch-you = Revanche proposée
the-draw-offer = Nulle
the-take-back-offer = Annulation du coup
the-rematch-offer = Revanche
offer-declined = { $offer } refusée par { $name }
offer-declined-you = { $offer } refusée
offer-withdrawn = { $offer } retirée
offer-lapsed = { $offer } : sans suite après ce coup
messages = Messages
message-text = Message
message-send = Envoyer
messages-earlier = Messages précédents
messages-none = Pas encore de message.
messages-private = Seuls les joueurs peuvent lire les messages. Les spectateurs voient les réponses rapides.
messages-older-app = { $name } a une ancienne appli, qui ne peut pas afficher les messages.
messages-mute = Masquer { $name }
messages-unmute = Ne plus masquer { $name }
messages-turn-off = Désactiver les messages
messages-turn-on = Activer les messages
messages-are-off = Les messages sont désactivés. Ce que les autres écrivent est conservé, mais pas affiché.
messages-unread = { $count ->
    [one] Nouveau message
   *[other] { $count } nouveaux messages
}
phone-message = { $name } a envoyé un message
option-messages = Afficher les messages
option-messages-about = Ce que les autres écrivent, dans toutes les parties
reaction-hello = Salut !
reaction-nice = Joli coup !
reaction-oops = Oups !
reaction-thinking = Je réfléchis…
reaction-good-game = Belle partie !

## Online play

where = Où est ton ami ?
where-nearby = À proximité
where-online = En ligne
where-browser = Depuis un navigateur, on joue en ligne. Ton adversaire peut utiliser l’appli ou un navigateur.
go-online = Passer en ligne
consent-title = Jouer en ligne ?
consent-again = Le jeu en ligne a changé depuis ton accord.
consent-about = Les parties en ligne passent par les serveurs d’autres personnes, qui voient ton adresse internet, mais jamais ton nom ni tes coups.
consent-details = Qui voit quoi
consent-mailboxes = Boîtes aux lettres (relais Nostr)
consent-mailboxes-about = Elles gardent tes coups chiffrés jusqu’à ce que ton ami ouvre l’appli. Elles voient l’adresse internet de cet appareil, l’heure et la taille arrondie de chaque message, et des clés aléatoires : une nouvelle par match, et une durable par adversaire, qui leur permet de reconnaître cet appareil.
consent-relays = Relais (le réseau IPFS)
consent-relays-about = Ils relient deux applis ouvertes. Ils voient l’adresse internet de cet appareil et un identifiant permanent.
consent-own = Pour n’utiliser que les tiens, va dans Paramètres, puis « Avancé ».
consent-agree = Jouer en ligne
invite-about-online = Envoie le lien par la messagerie de ton choix. Si ton appli est fermée à son arrivée, la partie commence quand tu l’ouvres.
invite-about-post = Envoie le lien par la messagerie de ton choix. Ton ami peut rejoindre même si ton appli est fermée.
invite-about-timed = Envoie le lien par la messagerie de ton choix. La partie commence dès son arrivée.
invite-finding-relay = Recherche d’un moyen pour ton ami de te joindre…
invite-no-relay = Aucun serveur n’a répondu : l’invitation ne marche qu’à proximité pour l’instant. Nouvel essai en cours…
lobby-no-luck = On ne te trouve pas ? Certains réseaux Wi-Fi isolent les appareils. Passe en ligne, ou active ton partage de connexion pour ton ami.
join-host-away = Ton ami n’a pas encore répondu. Tu entres dès que vos deux applis sont ouvertes : demande-lui d’ouvrir la sienne.
tried-nearby = Recherche faite sur ce réseau et à sa dernière adresse.
tried-relays =
    { $count ->
        [0] Aucun serveur ne répond : vérifie ta connexion internet.
       *[other] Le serveur répond, mais ton ami n’est pas là.
    }
tried-search = Recherche faite en ligne aussi.
advice-open-app = Demande à ton ami d’ouvrir l’appli. La recherche continue…
advice-online = Si c’est fait, le Wi-Fi isole peut-être les appareils : passe en ligne sur les deux, ou utilise un partage de connexion.

## Playing by post

post-ready = Partie en ligne
post-reading = Recherche de coups…
hearing-no-mailbox = Aucun serveur ne répond
hearing-no-network = Pas de réseau
hearing-no-network-about = Cet appareil n’a pas de réseau : rien n’arrive ni ne part. Ce que tu fais est enregistré.
hearing-online-off = Le jeu en ligne est désactivé
hearing-online-off-about = Tu as désactivé le jeu en ligne : cette partie ne continue qu’à proximité.
hearing-no-mailbox-about = Les serveurs qui portent tes coups sont injoignables d’ici. Nouvel essai en cours…
hearing-bad-certificate = Connexion non sûre
hearing-bad-certificate-about = Un serveur n’a pas pu prouver son identité, et aucun autre ne répond. Un Wi-Fi qui demande de se connecter peut en être la cause.
hearing-wrong-date = Vérifie la date
hearing-wrong-date-about = La date de cet appareil est peut-être fausse, ce qui l’empêche de se connecter. Vérifie la date et l’heure.
hearing-refused = Envoi impossible
hearing-refused-about = Aucun serveur n’accepte tes envois. L’un dit : « { $reason } ». Tu peux ajouter ta propre boîte dans les Paramètres.
delivery-saved = Enregistré ici
delivery-posted = Envoyé
delivery-may-close = Envoyé. Tu peux fermer l’appli.
delivery-received = Reçu
join-by-post = L’autre appli doit encore confirmer ta place. Elle le fait quand elle est ouverte.

## Opponents

opponents-challenge = Rejouer avec
opponents-mark = Tu joues { $mark }
opponents-blocked = Bloqués
person-more = Plus sur { $name }
person-remove = Retirer
person-remove-about = Cette personne quitte la liste jusqu’à votre prochaine partie. Vos parties restent.
person-block = Bloquer
person-block-about = Cette personne ne peut plus te défier, ni voir ou rejoindre tes nouvelles parties.
person-unblock = Débloquer
person-unblock-about = Cette personne peut de nouveau te défier et rejoindre tes parties.
challenge-from = { $name } te défie
challenge-sent = Tu as défié { $name }
challenge-unanswered = Pas encore de réponse
challenge-refused = Refusé
challenge-replaces = Ton défi tient toujours. Un défi différent le remplace.
challenge-nearby = Le défi ne peut arriver que si vos deux applis sont ouvertes sur le même Wi-Fi.
challenge-crossed = Tu as aussi reçu son défi. Si tu acceptes, sa partie remplace la tienne.
challenge-received = Le défi est arrivé dans son appli. Pas encore de réponse.
challenge-unconfirmed = Son appli n’a pas confirmé le défi. Par sûreté, envoie-lui l’invitation.
challenge-invite = Afficher l’invitation
challenge-declined = { $name } a refusé ton défi.

## Joining

join-nearby = Parties à proximité
join-looking = Recherche sur ce Wi-Fi…
join-none = Aucune pour l’instant. Êtes-vous sur le même Wi-Fi ?
matches-their-move = En attente de son coup
join-invite = Tu as une invitation ?
join-paste = Colle-la ici
join-kept = Ton invitation est gardée. C’est une partie en ligne.
join-kept-open = Ouvrir l’invitation
join-open = Ouvrir
join-reaching = Recherche de la partie de ton ami…
join-unreachable = Ton ami ne répond pas. Demande-lui d’ouvrir l’appli, ou sinon de passer en ligne ou de partager sa connexion. Nouvel essai en cours…
join-no-link = Cette page ne joint pas le téléphone de ton ami. Demande-lui de garder le jeu à l’écran, et recharge la page. Sinon, demande une invitation en ligne. On réessaie…
join-game-of = Partie avec { $name }
join-game = Une partie
join-seats =
    { $count ->
        [0] En cours
        [one] { $count } place libre
       *[other] { $count } places libres
    }
join-known = Adversaire connu
join-first = À { $mark } de jouer.
join-opening = La partie commence dans cette position, au coup { $number }.
join-host-silent = Ton ami n’a pas encore répondu. Tu peux déjà rejoindre la partie, elle attendra son retour.
join-full = Toutes les places sont prises.
join-sit = Rejoindre
join-return = Retour à la partie
join-watch = Regarder

scan = Scanner
scan-title = Scanner une invitation
scan-hint = Vise le code sur l’écran de ton ami avec l’appareil photo.
scan-other = Ce code n’est pas une invitation à ce jeu.
scan-no-camera = L’appareil photo n’est pas disponible. Active-le dans les autorisations de l’appli, ou colle le lien.

## The phone

access-refused = Pour jouer avec des appareils à proximité, il faut l’autorisation « Appareils à proximité ».
open-settings = Ouvrir les paramètres
invite-share = Partager l’invitation
invite-message =
    Viens jouer à Ultimate Tic-Tac-Toe avec moi ! Ouvre ce lien, ou partage ce message vers l’appli :
    { $link }
invite-message-site = Joue à Ultimate Tic-Tac-Toe avec moi ! { $link }
open-in-app = Ouvrir dans l’appli
update-failed = La mise à jour n’a pas pu être téléchargée. Réessaie plus tard.
update-none = Ce site n’a pas encore de version plus récente.
update-now = Mettre à jour
update-ready = Une nouvelle version est prête.
get-the-app = Obtenir l’appli
take-over = Jouer dans cet onglet
invite-download = Télécharge l’appli : { $url }
phone-reachable = Connexion à ton match maintenue
phone-alerts = Arrivées et coups
phone-moved = { $name } a joué
phone-reminder = À toi de jouer contre { $name } : { $left }
phone-begun = Ta partie avec { $name } a commencé
phone-over = Ta partie avec { $name } est terminée
phone-joined = { $name } a rejoint ta partie
phone-wants-to-join = { $name } veut rejoindre ta partie

## My games

my-games = Mes parties
games-unfinished = En cours
games-finished = Terminées
games-results = Résultats
games-unfinished-none = Aucune partie en attente. Chaque partie s’enregistre ici au fil du jeu.
games-finished-none = Les parties que tu termines sont gardées ici, pour les revoir et les analyser.
games-results-none = Tes victoires, nulles et défaites s’ajoutent ici.
games-more = Afficher plus
games-won = Tu as gagné
games-lost = Tu as perdu
games-winner = { $name } a gagné
games-loser = { $name } a perdu
games-not-finished = Inachevée
games-from-replay = Depuis une relecture, ne compte pas
games-never-began = Jamais commencée
turned-away-full = Il ne restait plus de place pour toi
turned-away-closed = Annulée avant son début
turned-away-declined = Ton ami a refusé
turned-away-unknown = Ton ami n’a plus cette partie
games-asked = En attente d’une réponse
games-waiting-for = En attente de { $name }
games-damaged = Partie endommagée
games-damaged-about = Elle ne peut plus être que supprimée.
filter-opponent = Adversaire
filter-rules = Règles
filter-result = Résultat
filter-any = Tout
filter-won = Gagnées
filter-drawn = Nulles
filter-lost = Perdues
filter-none = Aucune partie ne répond à ces filtres.
filter-needs-name = Pour les parties tour à tour, choisis aussi un nom.
filter-clear = Tout afficher
date = { $day } { $month } { $year }
months = janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.
losses =
    { $count ->
        [one] { $count } défaite
       *[other] { $count } défaites
    }
standings = Tour à tour
standings-rank = Rang
standings-name = Nom
standings-won = V
standings-drawn = N
standings-lost = D
results-computer = { $name } (niveau { $level })
delete = Supprimer
deleted =
    { $count ->
        [one] Partie supprimée
       *[other] { $count } parties supprimées
    }
share-record = Exporter les coups
share-uttt-ai = Lien pour uttt.ai
share = Partager
share-link = Lien vers cette partie
share-link-about = Avec le lien, tout le monde peut revoir la partie, sans appli.
share-save-picture = Enregistrer l’image
share-me = Moi
share-i-won = J’ai gagné !
share-unfinished = Qui va gagner ?
play-this-game = Jouer à ce jeu
shared-save = Enregistrer
import = Importer une partie
import-paste = Colle le lien d’une partie, ou ses coups, comme : 44 40 04
import-file = Choisir un fichier
import-reading = Lecture…
import-saving = Enregistrement…
import-which = Ces coups sont valides dans deux notations. Laquelle est la bonne ?
import-moves =
    { $count ->
        [one] { $count } coup
       *[other] { $count } coups
    }
import-first-of = La première de { $count } parties
import-save =
    { $count ->
        [0] Afficher
        [one] Ajouter
       *[other] Ajouter { $count } parties
    }
imported =
    { $count ->
        [one] { $count } partie importée
       *[other] { $count } parties importées
    }
import-known =
    { $count ->
        [one] 1 partie était déjà enregistrée
       *[other] { $count } parties étaient déjà enregistrées
    }
import-unfinished = { $count } sous « En cours »
notation-ours = Lue comme notation de cette appli.
notation-standard = Lue avec les règles Standard, car ses coups sont illégaux en Classique.
notation-digit-pairs = Lue comme paires de chiffres de 1 à 9 : la grille, puis la case.
notation-uttt-ai = Lue comme lien uttt.ai.
notation-utn = Lue comme UTN, p. ex. 5-5.
notation-upgn = Lue comme UPGN, p. ex. E5.
notation-ugn = Lue comme UGN : une grille de A à I, puis une case.
notation-compass = Lue comme points cardinaux, p. ex. C/NW.

## Replay and review

replay-move = Coup { $number }
replay-slider = Coups joués
replay-back = Coup précédent
replay-on = Coup suivant
play-from-here = Reprendre ici
show-result = Résultat
replay-continue = Continuer
review = Analyser
review-running = Analyse de la partie
review-graph = Les chances de chaque joueur au fil de la partie
replay-try = Touche une case pour essayer un coup.
coach = Coach
accuracy = Précision
percent = { $number } %
mistake-before = Erreur précédente
mistake-after = Erreur suivante
mistake-caption = { $grade } : coup { $number }, en { $place }.
mistake-caption-by = { $grade } ({ $name }) : coup { $number }, en { $place }.
grade-inaccuracy = Imprécision
grade-mistake = Erreur
grade-blunder = Gaffe
grades-inaccuracy =
    { $count ->
        [one] { $count } imprécision
       *[other] { $count } imprécisions
    }
grades-mistake =
    { $count ->
        [one] { $count } erreur
       *[other] { $count } erreurs
    }
grades-blunder =
    { $count ->
        [one] { $count } gaffe
       *[other] { $count } gaffes
    }
grades-none = Aucune erreur trouvée.
reason-none = Le coup entouré était meilleur. Les numéros montrent une suite possible.
reason-missed-win =
    { $moves ->
        [one] Ce coup laisse échapper un gain en un coup : celui qui est entouré.
       *[other] Ce coup laisse échapper un gain en { $moves } coups, qui commence par le coup entouré.
    }
reason-gave-game = L’adversaire peut gagner la partie aussitôt, avec le coup numéroté.
reason-lost-board = L’adversaire peut prendre la grille dorée, qui manquait pour une ligne. Les numéros montrent comment.
reason-missed-board = Ce coup laisse échapper la grille dorée, que le coup entouré remporte.
reason-sent-to-board = Cela envoie l’adversaire dans la grille dorée, qu’il peut prendre.
reason-free-move = Cela offre un coup libre, car la grille dorée est terminée.
reason-allowed-win =
    { $moves ->
        [one] L’adversaire gagne alors en un coup.
       *[other] L’adversaire peut alors forcer le gain en { $moves } coups. Les numéros montrent comment.
    }
reason-gave-board = L’adversaire peut prendre la grille dorée, quoi qu’on joue. Les numéros montrent comment.
reason-missed-capture = Le coup entouré gagne la grille dorée, quoi que joue l’adversaire.
reason-gave-next-board = La prochaine grille ira à l’adversaire, quoi qu’on joue. Les numéros en donnent un exemple.
reason-missed-next-board = Le coup entouré assure la prochaine grille. Les numéros en donnent un exemple.
reason-missed-block = La ligne adverse reste ouverte dans la grille dorée. Le coup entouré la bloque.
reason-cornered = Après la réponse numérotée, tout coup dans la grille dorée offre une grille ou un coup libre.
reason-missed-corner = Le coup entouré envoie l’adversaire là où tout coup offre une grille ou un coup libre.
reason-allowed-block = L’adversaire peut bloquer, dans la grille dorée, une ligne à qui il ne manquait qu’une marque.
reason-missed-threat = Après le coup entouré, il ne manque qu’une marque pour la grille dorée. Celui-ci ne menace rien de neuf.
reason-allowed-threat = L’adversaire peut arriver à une marque de la grille dorée.
reason-missed-waste = Le coup entouré fait gaspiller une marque à l’adversaire dans la grille dorée, déjà décidée.
reason-allowed-waste = La réponse numérotée oblige à gaspiller une marque dans la grille dorée, déjà décidée.
reason-allowed-keeping = L’adversaire peut garder le jeu dans la grille dorée. Il faudra ensuite l’envoyer dans une autre grille.
reason-missed-keeping = Le coup entouré retient l’adversaire dans la grille dorée.
reason-missed-fork = Le coup entouré crée deux façons de gagner la grille dorée.
reason-picked-their-line = Dans la grille dorée, même une égalité complète la ligne adverse.
tile-played = jouée dans la partie
tile-outlined = dorée
tile-step = étape { $number }, par { $name }
tile-candidate = choix { $rank }, { $percent } %

## The analysis board

engine = Meilleurs coups
engine-depth =
    { $count ->
        [one] Chances, à { $count } coup
       *[other] Chances, à { $count } coups
    }
variation-other = { $tile } a aussi été essayé ici : { $place }
variation-delete = Supprimer ces coups
variation-deleted = Les coups essayés sont supprimés.
analysis = Plateau d’analyse
analysis-title = Analyse
analysis-about = Essaie des coups et vois les meilleurs
analysis-clear = Vider
position = Coller une position
position-paste = Un lien uttt.ai avec state=, ou ses 93 chiffres
position-open = Analyser
position-not-found = Il n’y a pas de position ici. Elle a 93 chiffres, seuls ou après state= dans un lien. Un lien avec des coups est une partie : importe-la dans tes parties.
position-wrong-length = Une position a 93 chiffres, et celle-ci en a { $count }.
position-bad-digit = Le chiffre { $place } ne peut pas valoir { $digit }.
position-wrong-counts = Les symboles ne correspondent pas au tour : X en a { $x } et O en a { $o }.
position-wrong-owner = Les symboles ne correspondent pas au propriétaire de la { $board }.
position-wrong-result = Les grilles ne correspondent pas au résultat.
position-sent-to-closed = Le prochain coup est envoyé dans la { $board }, qui est terminée.
position-no-last-move = Aucun symbole ne peut être le dernier coup : aucun ne mène là où il faut jouer.
position-no-order = Aucune suite de coups ne mène à ces symboles.
position-too-few-marks = Plus de coups ont été envoyés dans la { $board } qu’elle n’a de symboles.

## Learning

learn = Apprendre
daily = Problème du jour
daily-waiting = Un nouveau problème
daily-solved = Résolu aujourd’hui
daily-today = Celui du jour
daily-streak =
    { $count ->
        [one] Série : { $count } jour
       *[other] Série : { $count } jours
    }
run = Série de problèmes
run-about = Des problèmes de plus en plus durs · record : { $best }
run-count = { $count } de suite
more-puzzles = Continuer
due = Erreurs à revoir
due-about = { $count } pour aujourd’hui
progress = Tes progrès
progress-about = Ton niveau, et quoi travailler
progress-rating = Ton classement
progress-no-games = Termine une partie contre l’ordinateur, sans indice ni annulation, pour obtenir un classement.
progress-provisional =
    { $count ->
        [one] Une première estimation, sur 1 partie. Elle se précise en jouant.
       *[other] Une première estimation, sur { $count } parties. Elle se précise en jouant.
    }
progress-settled = Sur { $count } parties.
progress-match = { $name } est le plus proche de ton niveau.
progress-graph = Ton classement, partie par partie, de { $first } à { $last }
progress-puzzles = Ton classement en problèmes est { $rating }. Il décide du suivant.
progress-puzzles-none = Essaie un problème pour obtenir un classement en problèmes.
progress-scale = L’échelle est propre à ce jeu, avec Pip à 400. Elle ne se compare ni aux échecs ni à d’autres applis.
rating = Classement { $rating }
rating-yours = Ton classement : { $rating }
rating-change = Ton classement : { $rating } ({ $change })
weakness = À travailler
weakness-looking = Analyse de tes dernières parties…
weakness-no-games = Termine une partie contre l’ordinateur ou un ami, et ton erreur la plus fréquente s’affichera ici.
weakness-none =
    { $games ->
        [one] Aucun type d’erreur ne ressort de ta dernière partie.
       *[other] Aucun type d’erreur ne ressort de tes { $games } dernières parties.
    }
weakness-count =
    { $games ->
        [one] Erreurs dans ta dernière partie : { $mistakes }. De ce type : { $count }.
       *[other] Erreurs dans tes { $games } dernières parties : { $mistakes }. De ce type : { $count }.
    }
weakness-win = Manquer un gain
weakness-take-board = Manquer une grille à ta portée
weakness-defend = Ne pas voir les menaces adverses
weakness-free-move = Offrir des coups libres
weakness-sending = Envoyer l’adversaire dans la mauvaise grille
practise = S’entraîner sur cinq problèmes
practice = Entraînement
practice-done = C’étaient les cinq. Penses-y dans ta prochaine partie.
mistakes = Tes erreurs
mistakes-learn = Apprends de tes erreurs
mistakes-left =
    { $count ->
        [0] La dernière
        [one] Encore 1
       *[other] Encore { $count }
    }
mistakes-done = C’était la dernière. Celles que tu as ratées reviennent demain, dans Apprendre.
mistake-task = { $name } a joué ici le coup estompé. Trouve mieux.
mistake-solution = Joue le coup entouré. Le coup estompé était l’erreur.
mistake-right = Bon coup ! Il vaut le meilleur, ou presque.
mistake-best = Le meilleur coup !
mistake-wrong = Il y a un meilleur coup.
mistake-same = C’est le coup qui a été joué dans la partie.
puzzle-task =
    { $moves ->
        [one] { $name } joue et gagne la partie en un coup.
       *[other] { $name } joue et gagne la partie en { $moves } coups.
    }
task-take-board = À { $name } de jouer. Prends une grille, et regarde où cela envoie l’adversaire.
task-defend = À { $name } de jouer. L’adversaire va prendre une grille : empêche-le.
task-free-move = À { $name } de jouer. Trouve le meilleur coup qui ne donne pas de coup libre.
task-sending = À { $name } de jouer. Envoie l’adversaire là où il n’a aucun bon coup.
answer-take-board = Il prend une grille, et tout autre coup est bien pire.
answer-defend = Il bloque la ligne de l’adversaire, sans lui laisser de grille à prendre.
answer-free-move = Il n’offre pas de coup libre, et tout autre coup est bien pire.
answer-sending = Il envoie l’adversaire là où il n’a rien à prendre.
answer-judging = Vérification du coup…
refuted = Voici la riposte probable.
puzzle-right = Bien ! Continue.
puzzle-wrong = Cela ne gagne pas à temps.
puzzle-solved = Résolu !
puzzle-solution = Les numéros montrent la solution. Tu peux la jouer.
solution-shown = Le coup entouré est la solution.
exercise-loading = Préparation…
solution = Solution
retry = Réessayer
ladder = L’échelle
ladder-about = Bats-les l’un après l’autre. Une victoire sans indice ni annulation vaut une étoile.
ladder-next = À jouer
ladder-beaten = Battu
ladder-star = Une étoile !
play-level = Suivant : { $name }
first-game = Joue ta première partie
strategy = Stratégie
strategy-about = Trois courtes leçons
strategy-done = Voilà les trois leçons. Essaie-les maintenant contre l’ordinateur.
strategy-sending = Regarde où ton coup envoie O. Trouves-en un qui ne lui laisse prendre aucune grille.
strategy-sending-right = O ne peut rien y prendre. Là où tu l’envoies compte souvent plus que ton symbole.
strategy-sending-wrong = O y a deux symboles alignés et peut prendre la grille.
strategy-free-move = Envoyé dans une grille terminée, O joue où il veut. Trouve un coup qui l’évite.
strategy-free-move-right = O doit jouer là où tu l’as choisi. N’offre un coup libre que contre mieux.
strategy-free-move-wrong = Cette grille est terminée, donc O choisit la meilleure case de toutes.
strategy-waste = Un symbole dans une grille déjà gagnée n’y rapporte rien. Fais perdre un coup à O.
strategy-waste-right = O doit jouer dans une grille décidée. Chaque coup de ce genre en est un de plus pour toi.
strategy-waste-wrong = Cette grille est encore ouverte, donc le symbole de O y compte.
strategy-restraint = Toute grille n’est pas bonne à prendre. Vois celle qui manque à O et tiens-le à l’écart.
strategy-restraint-right = Prendre cette grille aurait perdu la partie. Seule une ligne de grilles gagne.
strategy-restraint-wrong = O peut maintenant prendre une troisième grille alignée, et la partie.
strategy-block = Une étourderie coûte une grille : regarde d’abord les lignes de O. Bloque celle-ci.
strategy-block-right = Bloquée. Avant chaque coup, cherche deux symboles alignés.
strategy-block-wrong = O peut compléter la ligne et prendre la grille.
strategy-fork = O ne peut bloquer qu’une ligne à la fois. Menaces-en deux d’un coup.
strategy-fork-right = C’est une fourchette. Quelle que soit la ligne bloquée, tu complètes l’autre.
strategy-fork-wrong = Cela ne menace qu’une ligne, que O va bloquer.
strategy-tie = Une grille nulle compte pour les deux. Choisis celle où un nul te donne la partie.
strategy-tie-right = Il te suffit d’y faire nul, et ta ligne est complète.
strategy-tie-wrong = Cette grille ne complète pas ta ligne.

## The Settings page

options = Paramètres
options-playing = Jeu
options-online = Jeu en ligne
options-advanced = Avancé
options-advanced-about = Tes propres boîtes aux lettres, relais et nœuds
storage = Tes parties
storage-about = Elles ne sont gardées que dans ce navigateur, qui peut les effacer. Safari les efface après une semaine sans visite. Par sécurité, fais une sauvegarde et ajoute le jeu à ton écran d’accueil. Ouvre-le là-bas, et restaure-la dans Paramètres.
storage-at-table = Cette page vient de l’appareil de ton ami et ne s’ouvre que pendant votre partie. Le navigateur peut effacer ses parties.
export-all = Exporter toutes les parties
backup = Sauvegarde
backup-about = Un seul fichier contient tes parties, matchs, adversaires, progrès et réglages. Le restaurer les ajoute à un appareil, sans rien effacer.
back-up = Sauvegarder
restore-backup = Restaurer
backup-warning = Quiconque a ce fichier peut jouer à ta place. Garde-le pour toi.
backup-making = Sauvegarde en cours…
backup-reading = Lecture de la sauvegarde…
backup-restoring = Restauration en cours…
backup-holds = { $games ->
    [one] { $games } partie
   *[other] { $games } parties
} · { $matches ->
    [one] { $matches } match en cours
   *[other] { $matches } matchs en cours
} · { $opponents ->
    [one] { $opponents } adversaire
   *[other] { $opponents } adversaires
}
backup-new = { $count ->
    [0] Cet appareil a déjà toutes ses parties.
    [one] 1 partie est nouvelle sur cet appareil.
   *[other] { $count } parties sont nouvelles sur cet appareil.
}
backup-merges = Rien n’est effacé ici. Tes matchs continuent sur cet appareil.
backup-left-out = { $count ->
    [one] 1 partie endommagée a été omise.
   *[other] { $count } parties endommagées ont été omises.
}
backup-restored = La sauvegarde est restaurée.
backup-save = Enregistrer
backup-share = Partager
backup-saved = La sauvegarde est enregistrée.
backup-downloaded = Cherche la sauvegarde dans tes téléchargements.
backup-not-saved = La sauvegarde n’a pas pu être enregistrée.
backup-unreadable = Le fichier n’a pas pu être lu.
backup-offer = Ce navigateur peut effacer tes matchs. Avec une sauvegarde, tu pourras continuer.
backup-later = Plus tard
options-help = Si la connexion échoue
options-system = La langue, la taille du texte et le mode sombre suivent les paramètres de ton appareil.
options-version = Version { $version } ({ $build })
options-translated = Ce texte a été traduit de l’anglais par un modèle de langage.
option-confirm = Confirmer les coups
option-confirm-about = Touche une case une fois pour la choisir, et une autre pour la jouer.
option-sound = Son
option-sound-about = Un son bref à chaque coup.
option-colour-blind = Palette pour daltoniens
option-colour-blind-about = Orange et gris au lieu de rouge et vert.
option-agreed = Autoriser le jeu en ligne
option-agreed-about = Des serveurs tiers voient ton adresse internet, mais ni nom ni coup.
option-looks = Vérifier en arrière-plan
option-looks-about = Quand l’appli est fermée, cherche de temps en temps de nouveaux coups et te prévient.
option-ignore-challenges = Ignorer les défis
option-ignore-challenges-about = L’appli ne les guette pas. Les invitations marchent toujours.
option-mailboxes = Tes propres boîtes aux lettres
option-mailboxes-about = Des serveurs qui gardent tes coups jusqu’au retour de ton ami : des relais Nostr, un par ligne. Chacun commence par wss:// ou ws://.
option-relays = Tes propres relais
option-relays-about = Adresses affichées par « uttt relay », une par ligne.
option-own-only = N’utiliser que ceux-ci
option-own-only-about = N’utiliser aucune boîte aux lettres publique, et ne jamais chercher de relais sur le réseau public.
option-bootstrap = Nœuds d’amorçage
option-bootstrap-about = Le point de départ de cette recherche. Laisse vide pour le réseau IPFS.
copy-report = Copier le rapport de connexion
copy-report-about = L’activité du réseau, pour signaler un problème. Il contient des adresses réseau, mais ni clé ni invitation.

## How to play

lesson-number = { $number }/{ $count }
lesson-other = Ce coup est permis aussi. Réessaie, et touche la case entourée.
lesson-send = Tu es X. La case que tu joues décide où O jouera. Touche la case entourée, en haut à droite.
lesson-send-done = Case en haut à droite : O va dans la grille en haut à droite. Un cadre montre où il faut jouer.
lesson-win-board = Aligne trois symboles pour gagner une petite grille. À toi !
lesson-win-board-done = La grille est à toi pour de bon.
lesson-still-open = O t’envoie dans la grille que tu as gagnée. On y joue encore. Touche un point.
lesson-still-open-done = La grille reste à toi, et ton coup dirige toujours O. Seule une grille pleine donne un coup libre.
lesson-free-move = O t’envoie dans la grille que tu as gagnée. Elle est fermée, donc tu joues où tu veux. Touche un point.
lesson-free-move-done = C’était un coup libre. Évite d’en offrir un à ton adversaire !
lesson-pick = Tu es X et tu choisis où la partie commence. Touche la grille entourée.
lesson-pick-done = O y joue en premier. Vous restez dans cette grille jusqu’à la terminer.
lesson-winner-picks = Tu as gagné cette grille : choisis la suivante parmi celles ouvertes.
lesson-winner-picks-done = O y joue encore en premier. Après une égalité, le choix passe à l’autre joueur.
lesson-win-game = Aligne trois grilles pour gagner. Tu en as deux : prends la troisième.
lesson-win-game-done = Tu as gagné ! C’est tout simple.
how-play = Nouvelle partie
how-classic = Une grille gagnée garde son propriétaire, mais reste jouable. Tu ne joues où tu veux que si l’on t’envoie dans une grille pleine.
how-classic-solved = Avec un jeu parfait, celui qui commence gagne ici. Quand tu seras à l’aise, essaie le mode Standard.
how-standard = Une grille gagnée ou à égalité est fermée. Si l’on t’y envoie, tu as un coup libre, où tu veux. Une grille à égalité ne compte pour personne.
how-pick = Personne n’est envoyé nulle part. Le premier joueur choisit une grille, le suivant y commence, et vous la terminez. Qui la gagne choisit la prochaine ; après une égalité, le choix passe au joueur suivant.
how-ties = Une grille à égalité devient violette, avec deux barres, et compte pour tous. Une égalité peut donc compléter la ligne d’un joueur qui n’a pas joué ce coup. Si elle donne une ligne à plusieurs joueurs à la fois, c’est aussi une égalité.

## Problems

problem-game-over = La partie est terminée.
problem-no-such-tile = Cet emplacement n’existe pas dans cette grille.
problem-not-a-cell = C’est une grille. Joue dans une de ses cases.
problem-must-pick-board = Il faut d’abord choisir une grille.
problem-wrong-board = Il faut jouer dans la grille { $board }.
problem-cell-taken = Cette case est prise.
problem-board-closed = La grille { $board } est terminée.
problem-no-seat = Tu n’as pas de place dans cette partie.
problem-not-your-turn = Ce n’est pas ton tour.
problem-not-started = La partie commence quand tout le monde est là.
problem-not-over = La partie n’est pas encore terminée.
problem-offer-open = Une autre proposition attend sa réponse.
problem-no-offer = Il n’y a aucune proposition en attente.
problem-too-many-offers = Cela fait assez de propositions pour un seul coup.
problem-nothing-to-take-back = Il n’y a aucun coup à annuler.
problem-wrong-kind-of-game = C’est impossible dans ce type de partie.
problem-busy = Ta dernière action est encore en route.
problem-match-stopped = Ce match s’est arrêté.
problem-overtaken = Un autre joueur a été plus rapide, donc cela ne compte plus.
problem-nothing-to-redo = Il n’y a aucun coup à rétablir.
problem-no-help-in-match = Pas d’indice ni d’analyse pendant une partie avec un ami.
problem-no-help-in-game = Cette partie a été lancée sans indice ni annulation.
problem-too-early-to-claim = Tu ne peux réclamer la partie qu’un peu après la fin du temps de l’adversaire.
problem-days-on-one-phone = Les jours par coup sont pour les parties entre appareils.
problem-not-linked = Non envoyé. Son ancienne appli ne reçoit les réponses rapides qu’en connexion directe.
problem-message-empty = Écris d’abord un message.
problem-messages-too-fast = Non envoyé. Attends un instant avant le prochain message.
problem-message-too-long = Non envoyé. Un message peut compter jusqu’à { $limit } caractères.
problem-too-many-messages = Non envoyé. Tu peux écrire { $limit } messages par partie.
problem-messages-waiting = Non envoyé. { $limit } de tes messages ne sont pas encore arrivés.
problem-folder-in-use = Une autre instance du jeu utilise déjà { $path }. Ferme-la d’abord.
problem-disk-full = Le stockage est plein : cette action n’a pas été enregistrée et ne compte pas. Libère de l’espace pour { $path }, puis réessaie.
problem-unwritable = Impossible d’enregistrer dans { $path }, donc cette action ne compte pas : { $detail }.
problem-database-newer = Les parties dans { $path } ont été enregistrées par une version plus récente et sont restées intactes. Mets l’appli à jour pour les ouvrir.
problem-database-damaged = Les parties enregistrées dans { $path } sont endommagées. Ouvre le jeu pour récupérer ce qui est lisible.
problem-database-kept-aside = Les parties enregistrées étaient endommagées. { $saved ->
        [0] Aucune n’a pu être récupérée.
        [one] 1 partie a été récupérée.
       *[other] { $saved } parties ont été récupérées.
    } { $lost ->
        [0] Aucune perte connue.
        [one] 1 est perdue.
        [unknown] Des parties ou des coups manquent peut-être.
       *[other] { $lost } sont perdues.
    } Le fichier endommagé est conservé sous { $path }.
problem-game-damaged = Une partie enregistrée est endommagée et ne s’ouvre plus. Tu peux la supprimer dans « Mes parties ».
problem-bad-request = Impossible de lire la requête : { $detail }.
problem-no-such-game = Cette partie est introuvable.
problem-no-open-game = Cette partie n’est pas ouverte.
problem-nothing-to-continue = Il n’y a aucune partie à continuer.
problem-still-playing = Ce match est encore en cours. Quitte-le d’abord.
problem-record-too-large = C’est trop pour un import. Tu peux importer jusqu’à 50 000 parties, ou 16 Mo, à la fois.
problem-record-not-text = Ce fichier ne peut pas être lu comme du texte. Enregistre-le en UTF-8, puis réessaie.
problem-record-is-backup = Ceci est une sauvegarde. Pour l’utiliser, choisis Restaurer dans Paramètres.
problem-game-link-damaged = Ce lien vers une partie est abîmé ou incomplet. Redemande-le.
problem-game-link-newer = Ce lien vers une partie vient d’une version plus récente. Mets l’appli à jour pour l’ouvrir.
problem-record-empty = Il n’y a pas de partie ici. Une notation est une liste de coups comme 44 40 04.
problem-record-bad-tag = Ligne { $line } : « { $text } » est illisible. Une balise ressemble à [Rules "pick"].
problem-record-bad-setting = Ligne { $line } : le paramètre « { $text } » n’est pas possible ici.
problem-record-repeated-tag = Ligne { $line } : « { $text } » figure deux fois, avec des valeurs différentes.
problem-record-misspelt-setting = Ligne { $line } : « { $text } » n’est pas un paramètre. Voulais-tu dire « { $key } » ?
problem-record-unreadable-result = Ligne { $line } : le résultat « { $text } » est illisible. Il faut le symbole ou le nom d’un seul joueur, « draw » ou « * ».
problem-record-conflicting-result = Ligne { $line } : « { $text } » contredit le résultat de la partie.
problem-record-ambiguous-result = Ligne { $line } : ce résultat peut être celui de l’une ou l’autre partie. Ne laisse une ligne vide que là où une partie finit.
problem-record-unclosed-comment = Ligne { $line } : un commentaire s’ouvre ici et n’est pas fermé.
problem-record-unclosed-variation = Ligne { $line } : une variante s’ouvre ici et n’est pas fermée.
problem-record-position = Ligne { $line } : c’est une position. Une partie a besoin de ses coups depuis la grille vide. Colle-la dans le plateau d’analyse, sous Apprendre.
problem-record-game-too-long = Ligne { $line } : il y a trop de balises ou de lignes pour une partie.
problem-record-unreadable-move = Ligne { $line }, coup { $number } : « { $text } » n’est pas un coup tel que { $example }.
problem-record-illegal-move = Ligne { $line }, coup { $number } : impossible de jouer { $text }. { $reason }
problem-record-out-of-turn = Ligne { $line }, coup { $number } : impossible de jouer { $text }. C’est au tour de { $mark }.
problem-not-an-invite = Ce n’est pas une invitation. Colle tout le lien que ton ami a envoyé.
problem-invite-too-long = Ce texte est trop long pour être une invitation. Ne colle que le lien.
problem-invite-cut-short = L’invitation est incomplète. Copie le lien en entier.
problem-invite-damaged = L’invitation a été altérée en route. Redemande-la.
problem-invite-newer = L’invitation vient d’une version plus récente. Mets l’appli à jour.
problem-invite-expired = La partie de cette invitation est finie, ou ton ami ne l’a plus. Demande une autre invitation.
problem-own-invite = C’est ta propre invitation. Envoie-la à un ami.
problem-online-invite = Cette invitation est pour le jeu en ligne.
problem-bad-node-address = « { $detail } » n’est pas une adresse de nœud comme /ip4/203.0.113.7/tcp/4001/p2p/12D3KooW…
problem-no-way-online = Le jeu en ligne demande ta propre boîte aux lettres, ton propre relais ou ceux du réseau public. Choisis dans Paramètres, puis « Avancé ».
problem-bad-address = « { $detail } » n’est pas une adresse réseau comme /ip4/0.0.0.0/tcp/4001.
problem-cannot-listen = Impossible d’ouvrir l’accès au réseau : { $detail }.
problem-peer-newer = L’autre appareil a une version plus récente. Mets l’appli à jour.
problem-unknown-match = Ton ami n’a plus cette partie.
problem-wrong-secret = Cette invitation ne marche plus. Demandes-en une autre.
problem-declined = Ton ami a refusé.
problem-table-full = Toutes les places sont prises, ou la partie a été annulée.
status-catching-up = Mise à jour
take-seats-back = Jouer plutôt ici
problem-seats-moved = Tu joues désormais sur un autre appareil. Ici, le jeu est arrêté et des coups peuvent manquer. Si un match manque là-bas, fais une sauvegarde ici et restaure-la là-bas.
problem-catching-up = Cette copie du match n’est peut-être plus à jour. Les coups suivants arriveront quand un autre joueur ouvrira l’appli.
problem-forked = Les deux côtés ont des coups différents après le coup { $moves }, ce qui peut arriver après une restauration.
carry-on-shared = Reprendre à partir de là
terminal-forked = Pour reprendre à partir de là, lance : uttt resume --carry-on
terminal-take-back = Pour jouer plutôt ici, lance : uttt resume --take-back
terminal-took-over = Ses matchs continuent désormais sur cet appareil seulement.
terminal-match-stopped = Ce match est arrêté. Pour savoir pourquoi, lance uttt resume --game avec son identifiant.
problem-not-a-backup = Ce n’est pas une sauvegarde d’Ultimate Tic-Tac-Toe. Les parties notées s’importent dans Mes parties.
problem-backup-cut-short = La sauvegarde est incomplète. Recopie le fichier en entier.
problem-backup-damaged = La sauvegarde est endommagée. Recopie le fichier ou fais-en une nouvelle.
problem-backup-newer = La sauvegarde vient d’une version plus récente. Mets le jeu à jour, puis restaure-la.
problem-backup-too-large = Une sauvegarde fait au plus 100 Mo, et 400 Mo décompressée.
problem-backup-too-many-keys = Un appareil peut garder les clés de 64 appareils au plus.
problem-seat-lost = Ce match a été joué avec la clé d’un autre appareil, donc tu n’y as pas de place ici. Tu peux le copier sur cet appareil.
problem-peer-fault = Le match s’est arrêté après le coup { $moves }, qui est enregistré : l’autre appareil a envoyé { $fault ->
        [badSignature] un coup que son joueur n’a jamais signé
        [wrongPatch] une grille qui ne découle pas de son coup
        [wrongHash] une position qui ne correspond pas à la nôtre
        [diverged] un historique différent
        [badHeader] une partie impossible à jouer
       *[other] un coup contraire aux règles
    }.
problem-peer-refused = Le match s’est arrêté après le coup { $moves }, qui est enregistré : l’autre appareil { $fault ->
        [diverged] a un historique différent
       *[other] n’accepte pas ce que celui-ci a envoyé
    }.
problem-clock-wrong = L’horloge de cet appareil semble en avance, ce qui l’empêche de se connecter. Vérifie la date, l’heure et le fuseau horaire.
problem-lobby-closed = Un joueur est parti avant le début de la partie : elle n’a pas de résultat.
problem-bad-mailbox = « { $detail } » n’est pas une boîte aux lettres. Son adresse commence par wss:// ou ws:// et fait au plus 100 caractères.
problem-no-such-person = Cette personne ne fait pas partie de tes adversaires.
problem-challenge-declined = Ton défi a été refusé.
problem-challenge-gone = Ce défi n’est plus ouvert.
problem-not-in-match = Tu n’es pas dans cette partie. Tu peux redemander à la rejoindre.
problem-browser-full = Ce navigateur n’a plus de place : cela n’a pas été enregistré et ne compte pas. Libère de l’espace ou supprime des parties, puis réessaie.
problem-browser-refuses = Ce navigateur refuse d’enregistrer les parties ({ $detail }). Autorise les cookies et données de ce site, ou quitte la navigation privée.
problem-browser-newer = Tes parties viennent d’une version plus récente et restent intactes. Ferme tous les onglets du jeu, puis rouvre-le.
problem-browser-cleared = Les données de ce site ont été effacées : ses parties ne sont plus dans ce navigateur. Si tu as une sauvegarde, restaure-la dans Paramètres.
problem-browser-disconnected = Ce navigateur a perdu l’accès à son stockage : rien ne peut être enregistré pour l’instant. Si cela dure, ferme le navigateur et rouvre-le.
problem-browser-damaged = Une partie des données de ce navigateur est endommagée : il peut manquer une partie. Le reste est intact.
problem-other-tab = Le jeu est ouvert dans un autre onglet. Il ne tourne que dans un seul à la fois.
problem-part-missing = Un élément du jeu n’a pas pu être chargé. Vérifie ta connexion et recharge la page. Tes parties sont enregistrées.
problem-invite-not-by-post = Cette page ne peut pas joindre ton ami. Sur son Wi-Fi, vise le code de son écran avec ton appareil photo. Ou demande-lui une invitation en ligne.
problem-cannot-watch = Impossible de regarder cette partie d’ici. En ligne, il faut l’appli des deux côtés.

## The terminal

terminal-boards = Grilles : { $boards }
terminal-last = Dernier coup : { $tile }
terminal-hint = Indice : { $tile }
terminal-prompt = Tape un des identifiants affichés, ou « help ».
terminal-help = Tape l’identifiant d’une case ou d’une grille pour y jouer, ou une de ces commandes : hint, undo, redo, resign, draw, takeback, accept, decline, pause, claim, end, carryon, say TEXTE, messages, quit.
terminal-read-as = Notation : { $notation }
terminal-also-legal = Valide aussi comme { $notation }, ce qui donne : { $record }
terminal-unreadable = « { $text } » n’est ni un identifiant de case ou de grille, ni une commande. Tape « help ».
terminal-answer = Tape « accept » ou « decline ».
terminal-claim = Son temps est écoulé, sans réponse. Tape « claim » pour finir la partie.
terminal-invite = Envoie cette invitation, ou fais-la scanner par un appareil :
terminal-link = Sans l’appli, on peut ouvrir ce lien ou le viser avec l’appareil photo :
terminal-join-nearby = Rejoins-en une avec : uttt join --nearby ID
terminal-not-posted = Aucune boîte aux lettres n’a répondu. La partie est enregistrée et partira au prochain « uttt resume » ou « uttt sync ».
terminal-none-waiting = Aucune partie ne t’attend.
terminal-mail-not-saved = Le courrier n’a pas pu être enregistré : autre chose attend peut-être.
terminal-letter-refused = Non posté. La boîte aux lettres a répondu : { $reason }
terminal-letter-waits = Pas encore posté. La boîte aux lettres n’accepte plus rien pour l’instant.
terminal-still-to-post = { $count ->
    [one] Il reste quelque chose à poster pour une partie. Relancez la commande plus tard.
   *[other] Il reste quelque chose à poster pour { $count } parties. Relancez la commande plus tard.
  }
terminal-not-synced = { $count ->
    [one] Aucune boîte aux lettres n’a répondu pour une partie.
   *[other] Aucune boîte aux lettres n’a répondu pour { $count } parties.
  }
terminal-delivery = Ta dernière action : { $delivery }
terminal-unplayed = { $tile } n’a pas été joué, car ton tour n’est pas venu.
terminal-saved = La partie est enregistrée. Continue avec : uttt resume

## Check my connection

check-connection = Vérifier ma connexion
check-mailbox = Boîte aux lettres { $name }
check-relay = Relais { $name }
check-found-relay = Relais publics
check-local-network = Wi-Fi
check-checking = Vérification…
check-works = Fonctionne.
check-slow = Fonctionne, mais a mis { $seconds } secondes.
check-unreachable = Injoignable.
check-silent = Joignable, mais ne répond pas.
check-refuses = Joignable, mais refuse cet appareil.
check-refuses-because = N’accepte pas les coups. Sa réponse : « { $reason } »
check-forgets = A répondu, mais n’a pas rendu ce qui a été écrit.
check-bad-certificate = Son certificat n’est pas fiable. Ce Wi-Fi demande peut-être d’abord une connexion.
check-wrong-date = Son certificat a expiré, ou la date de cet appareil est fausse.
check-no-network = Non connecté : personne à proximité ne peut te rejoindre.
check-only-mobile-data = Seules les données mobiles sont actives. Jouer à proximité demande le Wi-Fi ou un partage de connexion.
check-cannot-listen = Le système n’a pas laissé le jeu utiliser le réseau.
check-nearby = Connecté, en tant que { $address }. { $others ->
        [0] Aucun autre appareil n’a répondu. Pour en être sûr, recommence pendant qu’un ami ici a une invitation ouverte.
        [one] Un autre appareil a répondu.
       *[other] { $others } autres appareils ont répondu.
    }
check-online-works = Tu peux jouer en ligne, même quand l’autre n’est pas là.
check-online-only-live = Tu peux jouer en ligne, mais seulement quand vous avez tous les deux l’appli ouverte.
check-online-fails = Le jeu en ligne ne fonctionne pas d’ici.
check-online-off = Le jeu en ligne est désactivé : aucun serveur n’a été essayé.
