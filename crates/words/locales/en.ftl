app-name = Ultimate Tic-Tac-Toe
app-name-first = Ultimate
app-name-rest = Tic-Tac-Toe

## Anywhere

back = Back
cancel = Cancel
close = Close
try-again = Try again
next = Next
skip = Skip
copied = Copied
copy-failed = That could not be copied.
mark-0 = X
mark-1 = O
mark-2 = Square
mark-3 = Triangle

## The main screen

home-continue = Continue
home-new = New game
home-how = How to play
home-inbox = Waiting for you
home-waiting = Waiting for others
home-progress = { $rules } · move { $number }
welcome = Nine boards, one game
welcome-about = Your move picks the board where the other player must answer. Learn it in four moves.
welcome-back = Ready for a game?
welcome-back-about = Games that you start wait for you here.
versus = { $first } vs { $second }
you = You

## New game

new-who = Who will you play?
new-computer = Computer
new-friend = Friend
new-pass-and-play = Pass and play
start-local = Play
start-against = Play { $name }
start-against-several = Play { $count } computers
invite-nearby = Invite nearby
invite-nearby-about = On the same Wi-Fi
invite-online = Invite online
invite-online-about = With a link
game-options = Options
options-done = Done
summary-first = { $mark } starts
names-who = Who is playing?
names-about = Take turns on this screen. With names, your wins add up in My games.
name-of = { $mark }'s name
your-name = Your name
your-name-hint = What your friend sees
your-mark = You play
name-title = What is your name?
name-about = Your friend sees it, and so do people nearby when you invite. You can change it in New game.
seat-of = Who plays { $mark }
seat-person = Person
# How strong each of the computer's six characters is.
level-1 = Beginner
level-2 = Casual
level-3 = Steady
level-4 = Strong
level-5 = Expert
level-6 = Master
character-1 = Pip
character-2 = Mimi
character-3 = Bruno
character-4 = Juno
character-5 = Otto
character-6 = Nova
character-1-about = Pip has only just hatched, and never looks where a move sends you.
character-2-about = Mimi hops at the first move that looks good.
character-3-about = Bruno stops to think about your answer.
character-4-about = Juno plans ahead, and likes to set traps.
character-5-about = Otto sees far ahead, and misses very little.
character-6-about = Nova holds nothing back. Good luck!
names-known = Names that have played here
no-help = No hints or undo
no-help-about = Every move stands, for the whole game.
face-to-face = Face to face
face-to-face-about = Lay the device flat. The far side is turned to its player.
clock = Clock
clock-off = None
clock-none = No clock
clock-custom = Other
clock-time = Time for each player
clock-increment = Added for each move
clock-minutes = { $count } min
clock-seconds = { $count } s
clock-hours = { $count } h
clock-days = { $count } d
clock-per-move =
    { $count ->
        [one] 1 day a move
       *[other] { $count } days a move
    }
clock-days-about =
    { $count ->
        [one] Each move has a day. After that the others may claim the game, or wait.
       *[other] Each move has { $count } days. After that the others may claim the game, or wait.
    }
clock-about =
    { $increment ->
        [0] { $time } for each player.
       *[other] { $time } for each player, and { $increment } s more for each move.
    }
clock-stay = Keep the app open: your clock runs even while it is closed.
clock-left = The clock of that game is still running.
fair-start = Fair start
fair-start-about = Opens with a few random, even moves.
fair-start-unfit = A fair start needs two players, the usual board, and the Classic or Standard rules.

## Settings

setting-rules = Rules
setting-size = Board size
setting-line = In a row to win
setting-depth = Levels of boards
setting-players = Players
setting-first = First move
setting-more = Board and players
rules-classic = Classic
rules-classic-about = You still play in boards that are won.
rules-standard = Standard
rules-standard-about = A board that is won is closed.
rules-pick = Winner picks
rules-pick-about = Finish one board; its winner picks the next.
summary-size = { $size }×{ $size }, { $line } in a row
summary-depth =
    { $depth ->
        [one] one board
       *[other] { $depth } levels
    }
summary-players = { $players } players
setting-adjusted = “{ $setting }” changed to { $value } to fit.
setting-dropped = “{ $setting }” cannot be { $value } here: the most is { $most }.
setting-failed = Those settings do not fit together, so nothing was changed.
setting-drawish = With this many players on a 3×3 board, games are often drawn. A bigger board plays better.

## The game

status-moves = { $name } to move
title-friends =
    { $count ->
        [one] Your friend
       *[other] { $count } friends
    }
title-invite = Your invite
status-moves-you = Your move
status-moves-friend = Your friend's move
status-picks-friend = Your friend picks a board
status-thinks = { $name } is thinking…
status-picks = { $name } picks a board
status-picks-you = Pick a board
status-lobby = Waiting for players
status-stopped = Game stopped
unsent-about = It arrives once you both have the app open
hint-anywhere = Play in any empty cell
hint-free = Free move! Play on any dot
hint-sent = Play in the board with the dots
hint-pick = Choose one of the dotted boards
result-wins = { $name } wins!
result-wins-you = You win!
result-wins-friend = Your friend wins!
result-draw = It's a draw
result-loses = { $name } loses
result-loses-you = You lose
result-line = { $line } in a row
result-line-with-tie = { $line } in a row. A tied board counts for everyone.
result-no-line = Nobody won this time
result-resigned = { $name } resigned
result-resigned-you = You resigned
result-time = { $name } ran out of time
result-time-you = Your time ran out
result-claimed = Time ran out, and no move came from { $name }
result-claimed-you = Your time ran out while you could not be reached
result-no-line-left = { $cause }, but the other side could no longer win
result-agreed = The players agreed to it
result-stated = The result came with the game
draws =
    { $count ->
        [one] 1 draw
       *[other] { $count } draws
    }
wins =
    { $count ->
        [one] 1 win
       *[other] { $count } wins
    }
moves = Moves
moves-none = No moves yet
moves-past = After move { $number } of { $count }
step-earlier = Earlier
step-later = Later
moves-return = Back to the game
resign-who = Who resigns?
resign-for = { $name } resigns
agree-draw = Agree a draw
agree-draw-title = End this game as a draw?
agree-draw-about = Everyone at the table should agree.
side-by-side = Side by side
far-side = The far player's controls
clock-pause = Pause
clock-resume = Resume
clock-paused = A move starts the clock.
clock-paused-title = Paused
clock-low = { $name }: under { $seconds } seconds left
days-left = { $time } left
days-up = time is up
restart = Restart
restart-title = Start this game over?
restart-about = The game goes back to the position that it began in. The score stays. The moves so far are kept in My games.
play-again = Play again
undo = Undo
undo-rated = The result is taken back. Your rating and any star stay as they are, however this game ends now.
redo = Redo
hint = Hint
hint-thinking = Looking for a good move…
hint-shown = Try the move in the gold ring
hint-lost = The move in the gold ring is your best try
confirm-move = Confirm
proof-win =
    { $moves ->
        [one] { $name } can win with one move
       *[other] { $name } can win in { $moves } moves
    }
proof-win-you =
    { $moves ->
        [one] You can win with one move
       *[other] You can win in { $moves } moves
    }
proof-draw = A draw, if nobody slips
move = Finish on two devices
move-about = The game goes on from here. It stays on this device until your friend joins.
move-clocks = The clocks start afresh.
rules-button = Rules
more = More
board = Game board
zoom-out = Whole board
zoom-in = Board in play
tap-wrong-board = The last move sends you to the board with the dots.
tap-wrong-board-pick = Finish the board with the dots first.
tap-board-closed = That board is finished.
rules-goal =
    { $depth ->
        [one] Get { $line } marks in a row to win.
        [2] Win a small board with { $line } marks in a row, and the game with { $line } boards in a row.
       *[other] Win a small board with { $line } marks in a row, and a bigger one with { $line } boards in a row.
    }
rules-send = The cell you mark sends the next player to the matching board.
zoom-hint = Tap a board to open it
tile-board = board in row { $row }, column { $column }
tile-cell = cell in row { $row }, column { $column }
tile-open = open
tile-empty = empty
tile-available = available
tile-tied = tied
tile-last = last move
tile-pending = chosen
tile-hinted = suggested
# Read out by screen readers. $place is made of tile-board and tile-cell.
said-move = { $name } played: { $place }.
said-move-you = You played: { $place }.
said-pick = Picked: { $place }.
said-board-won = That board belongs to { $name }.
said-board-won-you = That board is yours.
said-board-tied = That board is tied.
said-hint = Suggested: { $place }.

## Network matches

link-away-timed = There is no connection to them. If that lasts 30 seconds beyond their time, you can claim the game.
link-away-your-clock = They are out of reach, but your clock still runs.
link-hosting = Waiting for a player
link-connecting = Connecting…
link-awaiting-host = Waiting to be let in
link-connected = Connected
link-reconnecting = Reconnecting…
link-stopped = Stopped
link-away-hint = The game is saved. It goes on when you both have the app open, even weeks later.
seat-free = Free seat
seat-nameless = Player { $mark }
seat-away = not connected
seat-you = you
spectators =
    { $count ->
        [one] 1 watching
       *[other] { $count } watching
    }
watching = You are watching
watching-host-away = The game cannot be reached just now. Still trying…
stop-watching = Stop watching
invite-about = On the same Wi-Fi, they tap New game, then Friend. Or let them scan this code, or send them the link.
invite-about-camera = They point their camera at this code, on the same Wi-Fi. They need no app.
invite-code = The invite as a QR code
invite-copy = Copy link
invite-link = Invite link
invite-no-network = This device is not on a network. Join a Wi-Fi, or turn on your hotspot for your friend to join.
knock-play = { $name } wants to play
knock-watch = { $name } wants to watch
knock-known = You have played them before.
knock-stranger = They found this game nearby, without your invite.
someone = Someone
accept = Accept
decline = Decline
withdraw = Never mind
claim = Claim the game
claim-about = No move has come from { $name }, whose time is up
claim-failed = They moved in time after all, so the game goes on.
clock-theirs-up = Their time is up. If no move turns up, you can soon claim the game.
resign = Resign
resign-title = Resign this game?
resign-about = This ends the game for everyone.
resign-rated = It counts as a loss in your rating.
abandon = Leave the game
abandon-title = Leave this game?
no-result = No result
keep-waiting = Keep waiting
silent-about = No move has come from { $name } for a week or more
end-match = End with no result
end-match-title = End with no result?
end-match-about = Nobody wins or loses, and no score changes. If a move is already on its way, the game goes on.
end-later = If no move comes for a week, you can end it with no result instead.
end-failed = The other player is still there, so the game goes on.
ended-by = { $name } ended the match with no result
ended-by-you = You ended the match with no result
resign-loses = It counts as a loss for you, and a win for { $name }.
resign-loses-alone = It counts as a loss for you, and ends the game for everyone. Nobody wins.
resign-stopped = The match has stopped, so it counts as neither a win nor a loss.
carry-on = Carry on with a new invite
carry-on-about = For a friend who has lost their device or their browser’s data. The game goes on from this position, with the same marks and score. This match ends with no result.
carry-on-clocks = The clocks start again with their full time.
carry-on-everyone = Send the new invite to every player.
carry-on-for = New invite for { $name }
carry-on-open = Go to the new match
carried-on-by = { $name } is carrying this game on with a new invite. Ask them for it.
carried-on-by-you = You carried this game on with a new invite
games-carried-on = Carried on with a new invite
lost-seat = Is this your own game, from a lost device or browser? Ask another player to choose “Carry on with a new invite” in its menu.
terminal-lost-seat = If a seat here was yours, ask another player to choose “Carry on with a new invite”, or to type “carryon”.
terminal-end = Type “end” to end the match with no result.
last-moved = Last moved { $when }
just-now = just now
minutes-ago =
    { $count ->
        [one] 1 minute ago
       *[other] { $count } minutes ago
    }
hours-ago =
    { $count ->
        [one] 1 hour ago
       *[other] { $count } hours ago
    }
days-ago =
    { $count ->
        [one] 1 day ago
       *[other] { $count } days ago
    }
problem-no-result = The match has ended with no result.
problem-carried-on = The game is being carried on with a new invite.
problem-too-early-to-end = A match can end with no result only once you have waited a week for a move, or could claim it.
invite-watchers = Invite someone to watch
watchers-online = They need the app, and can watch only while yours is open.
watchers-no-relay = They need the app. For now, this may work only on the same Wi-Fi.
watchers-none = Nobody can watch a game that was started in a browser.
lobby-about = The game starts when everyone has joined.
lobby-queued = Someone else asked for the last seat first. You get it only if they do not.
leave-lobby = Leave
cancel-lobby = Cancel game
close-lobby = Yes, cancel it
close-lobby-title = Cancel this game?
close-lobby-about = It has not begun, so nobody wins or loses. The invite stops working.
leave-seat = Leave
leave-seat-title = Leave this game?
leave-seat-about = Nobody can take your place, so leaving cancels the game for everyone. Nobody wins or loses.
leave-queue = Leave
leave-queue-title = Stop asking to join?
leave-queue-about = You have no seat yet, so nobody wins or loses. You can ask again later.
lobby-guest-away = A player is away. Their seat is kept.
lobby-host-away = The friend who invited you is away. Your seat is kept.
lobby-left = { $name } left before the game began, so it has no result.
lobby-left-you = You left before the game began, so it has no result.
lobby-cancelled = { $name } cancelled the game before it began.
lobby-cancelled-you = You cancelled the game before it began.
host-again = Make a new invite
join-another = Find a game
join-again = Ask again
copy-to-local = Play on a copy here
copy-to-local-title = Copy while the clock runs?
copy-to-local-about = The copy has no clock. The match goes on, and so does its clock: you can still lose it on time.
ask-draw = Offer draw
ask-take-back = Take back
ask-rematch = Rematch
offer-draw = { $name } offers a draw
offer-draw-you = Draw offered
offer-take-back = { $name } asks to take a move back
offer-take-back-you = You asked to take a move back
offer-rematch = { $name } wants a rematch
offer-rematch-you = Rematch offered
the-draw-offer = Draw offer
the-take-back-offer = Take-back
the-rematch-offer = Rematch
offer-declined = { $offer } declined by { $name }
offer-declined-you = { $offer } declined
offer-withdrawn = { $offer } withdrawn
offer-lapsed = { $offer } ended with that move
messages = Messages
message-text = Message
message-send = Send
messages-earlier = Earlier messages
messages-none = No messages yet.
messages-private = Only the players can read messages. Watchers see quick replies.
messages-older-app = { $name } has an older app, which cannot show messages.
messages-mute = Mute { $name }
messages-unmute = Unmute { $name }
messages-turn-off = Turn messages off
messages-turn-on = Turn messages on
messages-are-off = Messages are off. What others write is kept, but not shown.
messages-unread = { $count ->
    [one] New message
   *[other] { $count } new messages
}
phone-message = { $name } sent a message
option-messages = Show messages
option-messages-about = What other players write, in every game
reaction-hello = Hello!
reaction-nice = Nice move!
reaction-oops = Oops!
reaction-thinking = Thinking…
reaction-good-game = Good game!

## Online play

where = Where is your friend?
where-nearby = Nearby
where-online = Online
where-browser = From a browser you play online. Your friend can use the app or a browser.
go-online = Go online
consent-title = Play online?
consent-again = Online play has changed since you last agreed.
consent-about = Online games pass through other people's servers, which see your internet address but never your name or your moves.
consent-details = Who sees what
consent-mailboxes = Mailboxes (Nostr relays)
consent-mailboxes-about = They keep your encrypted moves until your friend opens the app. They see this device's internet address, the time and padded size of each message, and random keys: a new one for each match, and a lasting one for each opponent, by which they can recognise this device.
consent-relays = Relays (the IPFS network)
consent-relays-about = They connect two open apps. They see this device's internet address and a lasting id.
consent-own = To use only your own, see Advanced in Settings.
consent-agree = Play online
invite-about-online = Send the link through any messenger. If your app is closed when they join, the game starts once you open it.
invite-about-post = Send the link through any messenger. Your friend can join while your app is closed.
invite-about-timed = Send the link through any messenger. The game starts as soon as they join.
invite-finding-relay = Finding a way for your friend to reach you…
invite-no-relay = No server has answered, so this invite works only nearby for now. Still trying…
lobby-no-luck = Can't they find you? Some Wi-Fi networks keep devices apart. Go online, or turn on your hotspot for them to join.
join-host-away = Your friend has not answered yet. You join as soon as you both have the app open, so ask them to open it.
tried-nearby = Looked on this network and at their last address.
tried-relays =
    { $count ->
        [0] No server answers: check your internet connection.
       *[other] The server answers, but your friend is not there.
    }
tried-search = Searched online too.
advice-open-app = Ask your friend to open the app. Still trying…
advice-online = If they have, the Wi-Fi may keep devices apart: go online on both, or use a hotspot.

## Playing by post

post-ready = Online game
post-reading = Checking for moves…
hearing-no-mailbox = No server answers
hearing-no-network = No network
hearing-no-network-about = This device is not on a network, so nothing can come or go. What you do is saved.
hearing-online-off = Online play is off
hearing-online-off-about = You have switched online play off, so this match goes on only nearby.
hearing-no-mailbox-about = The servers that carry your moves cannot be reached from here just now. Still trying…
hearing-bad-certificate = Connection not safe
hearing-bad-certificate-about = A server could not prove who it is, and no other answers. A Wi-Fi that wants you to sign in can cause this.
hearing-wrong-date = Check the date
hearing-wrong-date-about = This device's date may be wrong, which stops it from connecting. Check the date and time.
hearing-refused = Could not send
hearing-refused-about = No server takes what you send. One says: “{ $reason }”. You can add a mailbox of your own in Settings.
delivery-saved = Saved here
delivery-posted = Sent
delivery-may-close = Sent. You can close the app.
delivery-received = Received
join-by-post = Your friend's app has yet to confirm your seat. It does so when it is open.

## Opponents

opponents-challenge = Play again with
opponents-mark = You play { $mark }
opponents-blocked = Blocked
person-more = More about { $name }
person-remove = Remove
person-remove-about = They leave this list until you play them again. Your games stay.
person-block = Block
person-block-about = They cannot challenge you, or see or join your new games.
person-unblock = Unblock
person-unblock-about = They can challenge you and join your games again.
challenge-from = { $name } challenges you
challenge-sent = You challenged { $name }
challenge-unanswered = No answer yet
challenge-refused = Declined
challenge-replaces = Your challenge is open. A different one replaces it.
challenge-nearby = It can arrive only while you both have the app open on the same Wi-Fi.
challenge-crossed = They have challenged you too. Accept, and their game takes the place of yours.
challenge-received = It has reached their app. They have not answered yet.
challenge-unconfirmed = Their app has not confirmed the challenge. To be sure, send them the invite.
challenge-invite = Show the invite
challenge-declined = { $name } declined your challenge.

## Joining

join-nearby = Games nearby
join-looking = Looking on this Wi-Fi…
join-none = None yet. Are you both on the same Wi-Fi?
matches-their-move = Waiting for their move
join-invite = Have an invite?
join-paste = Paste it here
join-kept = Your invite is kept. It is for an online game.
join-kept-open = Open the invite
join-open = Open
join-reaching = Looking for your friend's game…
join-unreachable = Your friend has not answered. Ask them to open the app; if they have, to go online or use a hotspot. Still trying…
join-no-link = This page cannot reach your friend’s phone. Ask them to keep the game on screen, and load the page again. If that fails, ask them to invite you online. Still trying…
join-game-of = { $name }'s game
join-game = A game
join-seats =
    { $count ->
        [0] Playing now
        [one] 1 free seat
       *[other] { $count } free seats
    }
join-known = Played before
join-first = { $mark } moves next.
join-opening = The game starts from this position, at move { $number }.
join-host-silent = Your friend has not answered yet. You can join now, and the game waits until they are back.
join-full = Every seat is taken.
join-sit = Join the game
join-return = Back to the game
join-watch = Watch

scan = Scan
scan-title = Scan an invite
scan-hint = Point the camera at the code on your friend's screen.
scan-other = That code is not an invite to this game.
scan-no-camera = The camera is not available. Allow it in the app's settings, or paste the link instead.

## The device

access-refused = Playing with nearby devices needs the “Nearby devices” permission.
open-settings = Open settings
invite-share = Share invite
invite-message =
    Play Ultimate Tic-Tac-Toe with me! Open this link, or share this message to the app:
    { $link }
invite-message-site = Play Ultimate Tic-Tac-Toe with me! { $link }
open-in-app = Open in the app
update-failed = The update could not be downloaded. Try again later.
update-none = This site has no newer version yet.
update-now = Update
update-ready = A new version is ready.
get-the-app = Get the app
take-over = Play in this tab
invite-download = Get the app: { $url }
phone-reachable = Staying connected to your match
phone-alerts = Joins and moves
phone-moved = { $name } moved
phone-reminder = Your move against { $name }: { $left }
phone-begun = Your game with { $name } has begun
phone-over = Your game with { $name } is over
phone-joined = { $name } joined your game
phone-wants-to-join = { $name } wants to join your game

## My games

my-games = My games
games-unfinished = Playing
games-finished = Finished
games-results = Results
games-unfinished-none = No game is waiting. Every game is saved here as you play.
games-finished-none = Games that you finish are kept here, to replay and review.
games-results-none = Your wins, draws and losses add up here.
games-more = Show more
games-won = You won
games-lost = You lost
games-winner = { $name } won
games-loser = { $name } lost
games-not-finished = Not finished
games-from-replay = From a replay, does not count
games-never-began = Never began
turned-away-full = No seat was left for you
turned-away-closed = Called off before it began
turned-away-declined = Your friend said no
turned-away-unknown = Your friend no longer has this game
games-asked = Waiting to be let in
games-waiting-for = Waiting for { $name }
games-damaged = Damaged game
games-damaged-about = It cannot be opened, only deleted.
filter-opponent = Opponent
filter-rules = Rules
filter-result = Result
filter-any = Any
filter-won = Won
filter-drawn = Drawn
filter-lost = Lost
filter-none = No game fits these filters.
filter-needs-name = For pass and play, also choose a name.
filter-clear = Show all
date = { $month } { $day }, { $year }
# Twelve short names, with a space between each two.
months = Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec
losses =
    { $count ->
        [one] 1 loss
       *[other] { $count } losses
    }
standings = Pass and play
standings-rank = Place
standings-name = Name
standings-won = W
standings-drawn = D
standings-lost = L
results-computer = { $name } (level { $level })
delete = Delete
deleted =
    { $count ->
        [one] Game deleted
       *[other] { $count } games deleted
    }
share-record = Export the moves
share-uttt-ai = Link for uttt.ai
share = Share
share-link = Link to this game
share-link-about = Anyone with the link can watch the replay. They need no app.
share-save-picture = Save the picture
share-me = Me
share-i-won = I won!
share-unfinished = Who will win?
play-this-game = Play this game
shared-save = Save it
import = Import a game
import-paste = Paste a link to a game, or its moves, such as: 44 40 04
import-file = Choose a file
import-reading = Reading…
import-saving = Saving…
import-which = These moves are legal in two notations. Which is meant?
import-moves =
    { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
import-first-of = The first of { $count } games
import-save =
    { $count ->
        [0] Show
        [one] Add game
       *[other] Add { $count } games
    }
imported =
    { $count ->
        [one] Game imported
       *[other] { $count } games imported
    }
import-known =
    { $count ->
        [one] 1 game was already saved
       *[other] { $count } games were already saved
    }
import-unfinished = { $count } under Playing
notation-ours = Read as this app's own notation.
notation-standard = Read with the Standard rules, since its moves are not legal in Classic.
notation-digit-pairs = Read as pairs of digits from 1 to 9: the board, then the cell.
notation-uttt-ai = Read as a uttt.ai link.
notation-utn = Read as UTN, such as 5-5.
notation-upgn = Read as UPGN, such as E5.
notation-ugn = Read as UGN: a board A to I, then a cell.
notation-compass = Read as compass notation, such as C/NW.

## Replay and review

replay-move = Move { $number }
replay-slider = Moves played
replay-back = Previous move
replay-on = Next move
play-from-here = Play from here
show-result = Result
replay-continue = Continue
review = Review
review-running = Reviewing the game
review-graph = Each player's chances through the game
replay-try = Tap a cell to try a move.
coach = Coach
accuracy = Accuracy
percent = { $number }%
mistake-before = Previous mistake
mistake-after = Next mistake
mistake-caption = { $grade }: move { $number }, on { $place }.
mistake-caption-by = { $grade } by { $name }: move { $number }, on { $place }.
grade-inaccuracy = Inaccuracy
grade-mistake = Mistake
grade-blunder = Blunder
grades-inaccuracy =
    { $count ->
        [one] 1 inaccuracy
       *[other] { $count } inaccuracies
    }
grades-mistake =
    { $count ->
        [one] 1 mistake
       *[other] { $count } mistakes
    }
grades-blunder =
    { $count ->
        [one] 1 blunder
       *[other] { $count } blunders
    }
grades-none = No mistake was found.
reason-none = The ringed move was better. Any numbers show how play might go on.
reason-missed-win =
    { $moves ->
        [one] It misses a win with one move: the ringed one.
       *[other] It misses a win in { $moves } moves, which starts with the ringed move.
    }
reason-gave-game = It lets the opponent win the game at once, with the numbered move.
reason-lost-board = It lets the opponent take the gold board, which was needed for a line. The numbers show how.
reason-missed-board = It misses the gold board, which the ringed move takes.
reason-sent-to-board = It sends the opponent to the gold board, which they can take.
reason-free-move = It gives a free move, since the gold board is finished.
reason-allowed-win =
    { $moves ->
        [one] It lets the opponent win with one more move.
       *[other] It lets the opponent force a win in { $moves } moves. The numbers show how.
    }
reason-gave-board = The opponent can force a way to take the gold board. The numbers show how.
reason-missed-capture = The ringed move wins the gold board, whatever the opponent plays.
reason-gave-next-board = The opponent now gets the next board, whatever is played. The numbers show one way.
reason-missed-next-board = The ringed move makes sure of the next board. The numbers show one way.
reason-missed-block = It leaves the opponent's line open in the gold board. The ringed move blocks it.
reason-cornered = After the numbered reply, every move in the gold board gives away a board or a free move.
reason-missed-corner = The ringed move sends the opponent where every move gives away a board or a free move.
reason-allowed-block = It lets the opponent block a line in the gold board that needed only one more mark.
reason-missed-threat = The ringed move comes within one mark of taking the gold board. This one threatens nothing new.
reason-allowed-threat = It lets the opponent come within one mark of taking the gold board.
reason-missed-waste = The ringed move makes the opponent waste a mark in the gold board, which is decided.
reason-allowed-waste = The numbered reply forces a wasted mark in the gold board, which is decided.
reason-allowed-keeping = It lets the opponent keep play in the gold board. The next move there must send them to another.
reason-missed-keeping = The ringed move keeps the opponent in the gold board.
reason-missed-fork = The ringed move makes two ways to take the gold board.
reason-picked-their-line = It picks the gold board, where even a tie completes the opponent's line.
tile-played = played in the game
tile-outlined = gold
tile-step = step { $number }, by { $name }
tile-candidate = choice { $rank }, { $percent }%

## The analysis board

engine = Best moves
engine-depth =
    { $count ->
        [one] Chances, 1 move ahead
       *[other] Chances, { $count } moves ahead
    }
variation-other = { $tile } was tried here too: { $place }
variation-delete = Delete these moves
variation-deleted = The moves that you tried are deleted.
analysis = Analysis board
analysis-title = Analysis
analysis-about = Try any moves, and see the best ones
analysis-clear = Clear
position = Paste a position
position-paste = A uttt.ai link with state= in it, or its 93 digits
position-open = Analyse
position-not-found = There is no position here. It is 93 digits, alone or after state= in a link. A link with moves is a game: import that in My games.
position-wrong-length = A position has 93 digits, and this has { $count }.
position-bad-digit = Digit { $place } cannot be { $digit }.
position-wrong-counts = The marks do not fit whose turn it is: X has { $x } and O has { $o }.
position-wrong-owner = The marks do not fit the owner of the { $board }.
position-wrong-result = The boards do not fit the game's result.
position-sent-to-closed = The next move is sent to the { $board }, which is finished.
position-no-last-move = No mark can have been the last move: none leads to where the next must be.
position-no-order = No order of moves leads to these marks.
position-too-few-marks = More moves were sent to the { $board } than it has marks for.

## Learning

learn = Learn
daily = Daily puzzle
daily-waiting = A new puzzle today
daily-solved = Solved today
daily-today = Today's puzzle
daily-streak =
    { $count ->
        [one] 1-day streak
       *[other] { $count }-day streak
    }
run = Puzzle run
run-about = Puzzles that grow harder · best run: { $best }
run-count = { $count } in a row
more-puzzles = More puzzles
due = Mistakes to try again
due-about = { $count } for today
progress = Your progress
progress-about = How good you are, and what to practise
progress-rating = Your rating
progress-no-games = Finish a game against the computer, with no hint and no undo, to get a rating.
progress-provisional =
    { $count ->
        [one] A first guess, from 1 game. It settles as you play.
       *[other] A first guess, from { $count } games. It settles as you play.
    }
progress-settled = From { $count } games.
progress-match = { $name } is your closest match.
progress-graph = Your rating, game by game, from { $first } to { $last }
progress-puzzles = Your puzzle rating is { $rating }. It picks your next puzzle.
progress-puzzles-none = Try a puzzle to get a puzzle rating.
progress-scale = The scale is this game's own, with Pip at 400. It cannot be compared with ratings in chess or in other apps.
rating = Rating { $rating }
rating-yours = Your rating: { $rating }
rating-change = Your rating: { $rating } ({ $change })
weakness = What to practise
weakness-looking = Looking through your last games…
weakness-no-games = Finish a game against the computer or a friend, and your most common mistake shows here.
weakness-none =
    { $games ->
        [one] No kind of mistake stands out in your last game.
       *[other] No kind of mistake stands out in your last { $games } games.
    }
weakness-count =
    { $games ->
        [one] Mistakes in your last game: { $mistakes }. Of this kind: { $count }.
       *[other] Mistakes in your last { $games } games: { $mistakes }. Of this kind: { $count }.
    }
weakness-win = Missing a win
weakness-take-board = Missing a board that you could get
weakness-defend = Overlooking the opponent's threats
weakness-free-move = Giving free moves
weakness-sending = Sending the opponent to the wrong board
practise = Practise with five puzzles
practice = Practice
practice-done = Those were all five. Watch for the same in your next game.
mistakes = Your mistakes
mistakes-learn = Learn from your mistakes
mistakes-left =
    { $count ->
        [0] The last one
        [one] 1 more
       *[other] { $count } more
    }
mistakes-done = That was the last. Any that you missed come back tomorrow, under Learn.
mistake-task = { $name } played the faded move here. Find a better one.
mistake-solution = Play the ringed move. The faded one was the mistake.
mistake-right = Good move! That is as good as the best, or nearly.
mistake-best = Best move!
mistake-wrong = There is a better move than that.
mistake-same = That is the move that was played in the game.
puzzle-task =
    { $moves ->
        [one] { $name } to move, and win the game with one move.
       *[other] { $name } to move, and win the game in { $moves } moves.
    }
task-take-board = { $name } to move. Take a board, and see where that sends the opponent.
task-defend = { $name } to move. The opponent is about to take a board: stop them.
task-free-move = { $name } to move. Find the best move that gives no free move.
task-sending = { $name } to move. Send the opponent where they have no good move.
answer-take-board = It takes a board, and every other move is much worse.
answer-defend = It blocks the opponent's line, and gives them no board to take.
answer-free-move = It gives no free move, and every other move is much worse.
answer-sending = It sends the opponent where they can take nothing.
answer-judging = Checking that move…
refuted = The board shows the likely reply.
puzzle-right = Right! Go on.
puzzle-wrong = That does not win in time.
puzzle-solved = Solved!
puzzle-solution = The numbers show the solution. You can play it through.
solution-shown = The ringed move is the answer.
exercise-loading = Setting up…
solution = Solution
retry = Try again
ladder = The ladder
ladder-about = Beat them one after another. A win with no hint and no undo earns a star.
ladder-next = Play next
ladder-beaten = Beaten
ladder-star = Star earned
play-level = Next: { $name }
first-game = Play your first game
strategy = Strategy
strategy-about = Three short lessons
strategy-done = Those are the three lessons. Now try them on the computer.
strategy-sending = Look where a move sends O before you make it. Find one that lets O take no board.
strategy-sending-right = O can take nothing there. Where you send O often matters more than your own mark.
strategy-sending-wrong = O has two in a row there, and can take the board.
strategy-free-move = Sending O to a finished board lets O play anywhere. Find a move that does not.
strategy-free-move-right = O must play where you chose. Give a free move only for something bigger.
strategy-free-move-wrong = That board is finished, so O may now choose the best cell of all.
strategy-waste = A mark in a board that is already won gains nothing there. Make O waste a move.
strategy-waste-right = O must play in a board that is decided. Each such move is one more for you.
strategy-waste-wrong = That board is still open, so O's mark counts there.
strategy-restraint = Not every board is worth taking. See which board O needs for a line, and keep O out of it.
strategy-restraint-right = Taking that board would have lost the game. Only a line of boards wins.
strategy-restraint-wrong = Now O can take a third board in a row, and the game.
strategy-block = One slip loses a board, so look at O's lines first. Stop this one.
strategy-block-right = Blocked. Before each move, look for two marks in a row.
strategy-block-wrong = O can complete the line, and take the board.
strategy-fork = O can block only one line at a time. Threaten two at once.
strategy-fork-right = That is a fork. Whichever line O blocks, you complete the other.
strategy-fork-wrong = That threatens only one line, which O will block.
strategy-tie = A tied board counts for both of you. Pick the board where a tie wins you the game.
strategy-tie-right = Now you need only hold O to a tie there, and your line is complete.
strategy-tie-wrong = That board does not complete your line.

## The Settings page

options = Settings
options-playing = Playing
options-online = Online play
options-advanced = Advanced
options-advanced-about = Your own mailboxes, relays and nodes
storage = Your games
storage-about = They are kept only in this browser, which can clear them. Safari clears them if you stay away for a week. To be safe, make a backup and add the game to your home screen. Then open it there, and choose Restore in Settings.
storage-at-table = This page comes from your friend's device, and opens only during your game. The browser can clear its games.
export-all = Export all games
backup = Backup
backup-about = One file holds your games, matches, opponents, progress and settings. Restoring it adds them to a device, and deletes nothing.
back-up = Back up
restore-backup = Restore
backup-warning = Whoever has this file can play as you. Keep it to yourself.
backup-making = Backing up…
backup-reading = Reading the backup…
backup-restoring = Restoring…
backup-holds = { $games ->
    [one] 1 game
   *[other] { $games } games
} · { $matches ->
    [one] 1 unfinished match
   *[other] { $matches } unfinished matches
} · { $opponents ->
    [one] 1 opponent
   *[other] { $opponents } opponents
}
backup-new = { $count ->
    [0] This device has all of its games already.
    [one] 1 game is new to this device.
   *[other] { $count } games are new to this device.
}
backup-merges = Nothing here is deleted. Your matches go on from this device.
backup-left-out = { $count ->
    [one] 1 damaged game was left out.
   *[other] { $count } damaged games were left out.
}
backup-restored = The backup is restored.
backup-save = Save
backup-share = Share
backup-saved = The backup is saved.
backup-downloaded = Look for the backup among your downloads.
backup-not-saved = The backup could not be saved.
backup-unreadable = The file could not be read.
backup-offer = This browser may clear your matches. With a backup you can carry on.
backup-later = Not now
options-help = If it will not connect
options-system = Language, text size and dark mode follow your device's settings.
options-version = Version { $version } ({ $build })
options-translated = This text was translated from English by a language model.
option-confirm = Confirm moves
option-confirm-about = Tap a cell once to choose it, and again to play it.
option-sound = Sound
option-sound-about = A short tone for each move.
option-colour-blind = Colour-blind palette
option-colour-blind-about = Orange and grey instead of red and green.
option-agreed = Allow online play
option-agreed-about = Other people's servers see your internet address, but no name or move.
option-looks = Check in the background
option-looks-about = While the app is closed, look for new moves now and then, and tell you of them.
option-ignore-challenges = Ignore challenges
option-ignore-challenges-about = The app does not listen for them. Invites still work.
option-mailboxes = Your own mailboxes
option-mailboxes-about = Servers that keep your moves until your friend is back: Nostr relays, one to a line. Each starts with wss:// or ws://.
option-relays = Your own relays
option-relays-about = Addresses printed by “uttt relay”, one to a line.
option-own-only = Use only these
option-own-only-about = Use no public mailbox, and never search the public network for relays.
option-bootstrap = Bootstrap nodes
option-bootstrap-about = Where that search starts. Leave empty for the IPFS network.
copy-report = Copy connection report
copy-report-about = What the network has been doing, for a bug report. It holds network addresses, but no key or invite.

## How to play

lesson-number = { $number }/{ $count }
lesson-other = That move is allowed too. Try again, and tap the ringed cell.
lesson-send = You are X. The cell you mark decides where O plays next. Tap the ringed top-right cell.
lesson-send-done = A top-right cell sends O to the top-right board. A frame shows where the next move must go.
lesson-win-board = Three marks in a row win a small board. Finish your row.
lesson-win-board-done = The board is yours for good.
lesson-still-open = O has sent you to the board that you won. You still play there. Tap any dot.
lesson-still-open-done = The board stays yours, and your move still sends O on. Only a full board gives a free move.
lesson-free-move = O has sent you to the board that you won. It is closed, so you may play anywhere. Tap any dot.
lesson-free-move-done = That was a free move. Take care not to give your opponent one!
lesson-pick = You are X, and choose where the game begins. Tap the ringed board.
lesson-pick-done = O moves first there. You both stay in that board until it is finished.
lesson-winner-picks = You won that board, so you pick the next. Tap any open board.
lesson-winner-picks-done = Again O moves first in it. After a tie, the pick passes to the other player.
lesson-win-game = Three boards in a row win the game. You have two: take the third.
lesson-win-game-done = You win! That is all it takes.
how-play = New game
how-classic = A board that is won keeps its owner, but stays playable. You move anywhere only when you are sent to a full board.
how-classic-solved = With perfect play, whoever starts wins here. Once you are good at it, try Standard.
how-standard = A board that is won or tied is closed. Being sent there gives you a free move, anywhere. A tied board counts for nobody.
how-pick = Nobody is sent anywhere. The first player picks a board, the next player starts there, and you finish it. Its winner picks the next board; after a tie, the pick passes on.
how-ties = A tied board turns purple, with two bars, and counts for every player. So a tie can complete the line of a player who did not move. If it gives several players a line at once, that is a tie too.

## Problems

problem-game-over = The game is over.
problem-no-such-tile = There is no such cell or board.
problem-not-a-cell = That is a board. Mark one of its cells.
problem-must-pick-board = A board must be picked first.
problem-wrong-board = The move must be in board { $board }.
problem-cell-taken = That cell is taken.
problem-board-closed = Board { $board } is finished.
problem-no-seat = You have no seat in this game.
problem-not-your-turn = It is not your turn.
problem-not-started = The game starts when everyone has joined.
problem-not-over = The game is not over yet.
problem-offer-open = Another offer is waiting for its answer.
problem-no-offer = There is no offer to answer.
problem-too-many-offers = That is enough offers for one move.
problem-nothing-to-take-back = There is no move to take back.
problem-wrong-kind-of-game = That cannot be done in this kind of game.
problem-busy = What you did last is still on its way.
problem-match-stopped = This match has stopped.
problem-overtaken = Another player was quicker, so what you did no longer counts.
problem-nothing-to-redo = There is no move to redo.
problem-no-help-in-match = There are no hints or reviews during a game with a friend.
problem-no-help-in-game = This game was set to have no hints and no undo.
problem-too-early-to-claim = You can claim the game only a little after the other player's time has run out.
problem-days-on-one-phone = Days for each move are for games between devices.
problem-not-linked = Not sent. Their older app gets quick replies only over a live connection.
problem-message-empty = Type a message first.
problem-messages-too-fast = Not sent. Wait a moment before the next message.
problem-message-too-long = Not sent. A message can have up to { $limit } characters.
problem-too-many-messages = Not sent. You can write { $limit } messages in one game.
problem-messages-waiting = Not sent. { $limit } of your messages have yet to arrive.
problem-folder-in-use = Another copy of the game is already playing from { $path }. Close it first.
problem-disk-full = The disk is full, so that was not saved and does not count. Free some space for { $path }, then try again.
problem-unwritable = Nothing can be saved in { $path }, so that does not count: { $detail }.
problem-database-newer = The games in { $path } were saved by a newer version, and have been left untouched. Update the app to open them.
problem-database-damaged = The saved games in { $path } are damaged. Open the app to rescue what can be read.
problem-database-kept-aside = The saved games were damaged. { $saved ->
        [0] None could be rescued.
        [one] 1 game was rescued.
       *[other] { $saved } games were rescued.
    } { $lost ->
        [0] None is known to be lost.
        [one] 1 was lost.
        [unknown] Some games or moves may be lost.
       *[other] { $lost } were lost.
    } The damaged file is kept as { $path }.
problem-game-damaged = A saved game is damaged and cannot be opened. You can delete it in My games.
problem-bad-request = The request could not be read: { $detail }.
problem-no-such-game = No such game was found.
problem-no-open-game = That game is not open.
problem-nothing-to-continue = There is no game to continue.
problem-record-too-large = That is too much to import. Up to 50,000 games, or 16 MB, can be imported at a time.
problem-still-playing = That match is still being played. Resign or end it first.
problem-record-not-text = This file cannot be read as text. Save it as UTF-8, and try again.
problem-record-is-backup = This is a backup. To use it, choose Restore in Settings.
problem-game-link-damaged = This link to a game is damaged or cut short. Ask for it again.
problem-game-link-newer = This link to a game is from a newer version. Update the app to open it.
problem-record-empty = There is no game here. A record is a list of moves such as 44 40 04.
problem-record-bad-tag = Line { $line }: “{ $text }” cannot be read. A tag looks like [Rules "pick"].
problem-record-bad-setting = Line { $line }: the setting “{ $text }” is not possible here.
problem-record-repeated-tag = Line { $line }: “{ $text }” is given twice, with different values.
problem-record-misspelt-setting = Line { $line }: “{ $text }” is not a setting. Did you mean “{ $key }”?
problem-record-unreadable-result = Line { $line }: the result “{ $text }” cannot be read. It should be one player’s mark or name, “draw” or “*”.
problem-record-conflicting-result = Line { $line }: “{ $text }” contradicts the game’s result.
problem-record-ambiguous-result = Line { $line }: this result could be either game’s. Put a blank line only where one game ends.
problem-record-unclosed-comment = Line { $line }: a comment opens here and is not closed.
problem-record-unclosed-variation = Line { $line }: a variation opens here and is not closed.
problem-record-position = Line { $line }: this is a position. A game needs its moves from the empty board. Paste it into the analysis board, under Learn.
problem-record-game-too-long = Line { $line }: that is too many tags or lines for one game.
problem-record-unreadable-move = Line { $line }, move { $number }: “{ $text }” is not a move such as { $example }.
problem-record-illegal-move = Line { $line }, move { $number }: { $text } cannot be played. { $reason }
problem-record-out-of-turn = Line { $line }, move { $number }: { $text } cannot be played. It is { $mark }’s turn.
problem-not-an-invite = That is not an invite. Paste the whole link that your friend sent.
problem-invite-too-long = That text is too long to be an invite. Paste only the link.
problem-invite-cut-short = The invite is cut short. Copy the whole link.
problem-invite-damaged = The invite has been altered on its way. Ask for it again.
problem-invite-newer = The invite comes from a newer version. Update the app.
problem-invite-expired = That invite's game is over, or your friend no longer has it. Ask for a new invite.
problem-own-invite = That is your own invite. Send it to a friend.
problem-online-invite = That invite is for online play.
problem-bad-node-address = “{ $detail }” is not a node's address such as /ip4/203.0.113.7/tcp/4001/p2p/12D3KooW…
problem-no-way-online = Online play needs a mailbox or relay of your own, or the public ones. Choose under Advanced in Settings.
problem-bad-address = “{ $detail }” is not a network address such as /ip4/0.0.0.0/tcp/4001.
problem-cannot-listen = The network could not be opened: { $detail }.
problem-peer-newer = The other device has a newer version. Update the app.
problem-unknown-match = Your friend no longer has this game.
problem-wrong-secret = This invite no longer works. Ask for a new one.
problem-declined = Your friend said no.
problem-table-full = Every seat is taken, or the game was called off.
status-catching-up = Catching up
take-seats-back = Play here instead
problem-seats-moved = You now play on another device, so this one has stopped and may be behind. If that one lacks a match, back up here and restore there.
problem-catching-up = This copy of the match may be out of date. Any later moves come once another player opens the app.
problem-forked = The two sides have different moves after move { $moves }, as can happen after a restore.
carry-on-shared = Carry on from there
terminal-forked = To carry on from there, run: uttt resume --carry-on
terminal-take-back = To play here instead, run: uttt resume --take-back
terminal-took-over = Its matches now go on from this device, and no other.
terminal-match-stopped = This match has stopped. To see why, run uttt resume --game with its id.
problem-not-a-backup = This is not a backup of Ultimate Tic-Tac-Toe. Game records go in My games, under Import.
problem-backup-cut-short = The backup is cut short. Copy the whole file again.
problem-backup-damaged = The backup is damaged. Copy the file again, or make a new one.
problem-backup-newer = The backup is from a newer version. Update the game, then restore it.
problem-backup-too-large = A backup can be at most 100 MB, and 400 MB unpacked.
problem-backup-too-many-keys = One device can hold the keys of at most 64 devices.
problem-seat-lost = This match was played with another device's key, so you have no seat in it here. You can copy it to this device.
problem-peer-fault = The match stopped after move { $moves }, which is saved: the other device sent { $fault ->
        [badSignature] a move that its player never signed
        [wrongPatch] a board that does not follow from its move
        [wrongHash] a position that does not match ours
        [diverged] a different history
        [badHeader] a game that cannot be played
       *[other] a move against the rules
    }.
problem-peer-refused = The match stopped after move { $moves }, which is saved: the other device { $fault ->
        [diverged] has a different history
       *[other] does not accept what this one sent
    }.
problem-clock-wrong = This device's clock seems to be ahead, which stops it from connecting. Check its date, time and time zone.
problem-lobby-closed = A player left before the game began, so it has no result.
problem-bad-mailbox = “{ $detail }” is not a mailbox. Its address starts with wss:// or ws://, and has at most 100 characters.
problem-no-such-person = That player is not among your opponents.
problem-challenge-declined = Your challenge was declined.
problem-challenge-gone = That challenge is no longer open.
problem-not-in-match = You are not in this game. You can ask to join it again.
problem-browser-full = This browser has no room left, so that was not saved and does not count. Free some space or delete some games, then try again.
problem-browser-refuses = This browser will not store games ({ $detail }). Allow this site's cookies and data, or leave private browsing.
problem-browser-newer = Your games were saved by a newer version, and have been left untouched. Close every tab of the game, and open it again.
problem-browser-cleared = This site’s data was cleared, so its games are gone from this browser. If you have a backup, restore it in Settings.
problem-browser-disconnected = This browser has lost touch with its storage, so nothing can be saved just now. If that lasts, close the browser and open it again.
problem-browser-damaged = Some of what this browser saved is damaged, so a game may be missing. The rest is unharmed.
problem-other-tab = The game is open in another tab. It runs in one at a time.
problem-part-missing = A part of the game could not be loaded. Check your connection, and load the page again. Your games are saved.
problem-invite-not-by-post = This page cannot reach your friend. On their Wi-Fi, point your camera at the code on their screen. Or ask them for an online invite.
problem-cannot-watch = This game cannot be watched from here. Online, watching needs the app on both sides.

## The terminal

terminal-boards = Boards: { $boards }
terminal-last = Last move: { $tile }
terminal-hint = Hint: { $tile }
terminal-prompt = Type one of the ids shown, or “help”.
terminal-help = Type a tile id to play it, or one of: hint, undo, redo, resign, draw, takeback, accept, decline, pause, claim, end, carryon, say TEXT, messages, quit.
terminal-read-as = Notation: { $notation }
terminal-also-legal = Also legal as { $notation }, which gives: { $record }
terminal-unreadable = “{ $text }” is neither a tile id nor a command. Type “help”.
terminal-answer = Type “accept” or “decline”.
terminal-claim = Their time is out, and they are silent. Type “claim” to end the game.
terminal-invite = Send this invite, or let a device scan it:
terminal-link = A friend with no app can open this link, or point a camera at it:
terminal-join-nearby = Join one with: uttt join --nearby ID
terminal-not-posted = No mailbox answered. The game is saved, and is posted by the next “uttt resume” or “uttt sync”.
terminal-none-waiting = No match is waiting for you.
terminal-mail-not-saved = The mail could not be saved, so more may be waiting.
terminal-letter-refused = Not posted. The mailbox said: { $reason }
terminal-letter-waits = Not posted yet. The mailbox takes no more for now.
terminal-still-to-post = { $count ->
    [one] One match still has something to post. Run this again later.
   *[other] { $count } matches still have something to post. Run this again later.
  }
terminal-not-synced = { $count ->
    [one] No mailbox answered for one match.
   *[other] No mailbox answered for { $count } matches.
  }
terminal-delivery = Your last action: { $delivery }
terminal-unplayed = { $tile } was not played, because your turn did not come.
terminal-saved = The game is saved. Go on with: uttt resume

## Check my connection

check-connection = Check my connection
check-mailbox = Mailbox { $name }
check-relay = Relay { $name }
check-found-relay = Public relays
check-local-network = Wi-Fi
check-checking = Checking…
check-works = Works.
check-slow = Works, but took { $seconds } seconds.
check-unreachable = Could not be reached.
check-silent = Was reached, but did not answer.
check-refuses = Was reached, but turned this device away.
check-refuses-because = Does not take moves. It said: “{ $reason }”
check-forgets = Answered, but did not give back what was written.
check-bad-certificate = Its certificate cannot be trusted. This Wi-Fi may want you to sign in first.
check-wrong-date = Its certificate is out of date, or this device’s date is wrong.
check-no-network = Not connected, so nobody nearby can join.
check-only-mobile-data = Only mobile data is on. Playing nearby needs Wi-Fi or a hotspot.
check-cannot-listen = The system did not let the game use the network.
check-nearby = Connected, as { $address }. { $others ->
        [0] No other device answered. To be sure, check again while a friend here has an invite open.
        [one] One other device answered.
       *[other] { $others } other devices answered.
    }
check-online-works = You can play online, even while the other player is away.
check-online-only-live = You can play online, but only while both of you have the app open.
check-online-fails = Online play does not work from here.
check-online-off = Online play is off, so no server was tried.
