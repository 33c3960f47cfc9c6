use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Parser, Subcommand};
use uttt_api::{GameOptions, Level, Request, TOP_LEVEL};
use uttt_native::{Bundle, Config, OnlineConfig};
use uttt_rules::{
    Settings, TimeControl,
    settings::{SettingKey, SettingValue},
};
use uttt_words::Words;

/// The app's identifier, so that the window and the terminal share their games.
const DATA_FOLDER: &str = "org.uttt.game";

const EXAMPLES: &str = "Examples:
  uttt play --rules standard       a hot-seat game
  uttt play --computer 3           a game against the computer
  uttt host                        prints an invite, and waits for a friend
  uttt host --online               the same, for a friend on another network
  uttt host --web target/web       the same, for a friend nearby with only a browser
  uttt join uttt://join/AEAE…      takes a seat in that game
  uttt resume                      goes on with the game played last
  echo 44 | uttt resume            plays one turn by post
  uttt sync                        lists the matches where it is your move
  uttt export | uttt replay -      checks the latest game's record";

/// Ultimate Tic-Tac-Toe in a terminal.
#[derive(Parser)]
#[command(name = "uttt", version, after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// Say on standard error what the network is doing; twice, with libp2p's own lines
    #[arg(short, long, global = true, action = clap::ArgAction::Count, help_heading = "Options")]
    pub verbose: u8,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play on this device, one tile id a line
    Play {
        #[command(flatten)]
        game: LocalArgs,
        #[command(flatten)]
        play: PlayArgs,
    },
    /// Host a network match, and print its invite
    Host {
        #[command(flatten)]
        settings: SettingsArgs,
        /// Each player's time and increment, such as 3+2; or the days for each move: 1d, 3d or 7d
        #[arg(long, value_name = "MINUTES+SECONDS|DAYSd")]
        clock: Option<TimeControl>,
        #[command(flatten)]
        web: WebArgs,
        #[command(flatten)]
        network: NetworkArgs,
        #[command(flatten)]
        play: PlayArgs,
    },
    /// Join a network match; with no invite, list the games nearby
    Join {
        #[command(flatten)]
        target: JoinArgs,
        #[command(flatten)]
        network: NetworkArgs,
        #[command(flatten)]
        play: PlayArgs,
    },
    /// Continue the unfinished game played last
    Resume {
        /// Continue the game whose id starts with this, as `sync` lists it
        #[arg(long, value_name = "ID", allow_hyphen_values = true)]
        game: Option<String>,
        /// Play here again, after a device that was restored later has taken over
        #[arg(long)]
        take_back: bool,
        /// Host a match that carries this one on, as after a fork, and print its invite
        #[arg(long)]
        carry_on: bool,
        #[command(flatten)]
        web: WebArgs,
        #[command(flatten)]
        network: NetworkArgs,
        #[command(flatten)]
        play: PlayArgs,
    },
    /// Fetch and post once for every unfinished match, and list those where it is your move
    Sync {
        #[command(flatten)]
        folder: FolderArgs,
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
        /// Change nothing, and print only what is new since the last look, as a closed phone does
        #[arg(long)]
        look: bool,
    },
    /// Try the mailboxes, the relays and the local network, and say what works
    Check {
        #[command(flatten)]
        folder: FolderArgs,
        #[command(flatten)]
        network: NetworkArgs,
        /// Print a line of JSON for each
        #[arg(long)]
        json: bool,
    },
    /// Print the latest game's record
    Export {
        #[command(flatten)]
        folder: FolderArgs,
        /// Print it as a link to the site in UTTT_SITE
        #[arg(long)]
        link: bool,
    },
    /// Save everything in one file; whoever has it can play as you
    Backup {
        file: PathBuf,
        #[command(flatten)]
        folder: FolderArgs,
        /// Print what the file holds as JSON
        #[arg(long)]
        json: bool,
    },
    /// Add all that a backup holds to this device; nothing is deleted
    Restore {
        file: PathBuf,
        #[command(flatten)]
        folder: FolderArgs,
        /// Only check the file, and show what it holds
        #[arg(long)]
        dry_run: bool,
        /// Print what the file holds as JSON
        #[arg(long)]
        json: bool,
    },
    /// Replay game records
    Replay {
        /// A file of records, a link to a game, or - for standard input
        file: PathBuf,
        /// Print a line of JSON for each game
        #[arg(long)]
        json: bool,
    },
    /// List the puzzles that come with the app
    Puzzles {
        /// Print a line of JSON for each puzzle
        #[arg(long)]
        json: bool,
    },
    /// Count the move sequences of a given length from the empty board
    Perft {
        #[command(flatten)]
        settings: SettingsArgs,
        plies: u32,
    },
    /// Run the app itself: a JSON request a line in, a JSON event a line out
    Pipe {
        #[command(flatten)]
        folder: FolderArgs,
        #[command(flatten)]
        web: WebArgs,
        #[command(flatten)]
        network: NetworkArgs,
    },
    /// Run a relay, for players who cannot reach each other directly
    Relay(crate::relay::RelayArgs),
    /// Run the computer player alone, with UCI-like commands
    Engine,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn computer(text: &str) -> Result<(u8, Level), String> {
    let (seat, level) = text.split_once(':').unwrap_or(("1", text));
    let level = level.parse().ok().filter(|level| (1..=TOP_LEVEL).contains(level));
    seat.parse()
        .ok()
        .zip(level)
        .ok_or(format!("give a level from 1 to {TOP_LEVEL}, or a seat and one, as in 0:4"))
}

#[derive(clap::Args)]
pub struct LocalArgs {
    #[command(flatten)]
    settings: SettingsArgs,
    /// A player's name; repeat it for each seat
    #[arg(long = "name", value_name = "NAME")]
    names: Vec<String>,
    /// Let the computer play a seat, at a level from 1 to 6; can be repeated
    #[arg(long = "computer", value_name = "[SEAT:]LEVEL", value_parser = computer)]
    computers: Vec<(u8, Level)>,
    /// Open with a few random, even moves
    #[arg(long)]
    fair_start: bool,
    /// Each player's time and increment, such as 3+2
    #[arg(long, value_name = "MINUTES+SECONDS")]
    clock: Option<TimeControl>,
    /// Allow no hint and no undo
    #[arg(long)]
    no_help: bool,
}

impl LocalArgs {
    pub fn request(self) -> Result<Request> {
        let settings = self.settings.checked()?;
        let mut computers = vec![None; settings.players().into()];
        for (seat, level) in self.computers {
            *computers.get_mut(usize::from(seat)).ok_or(anyhow!("this game has no seat {seat}"))? =
                Some(level);
        }
        ensure!(!self.fair_start || settings.has_fair_start(), Words::of_system().get("fair-start-unfit"));
        let options = GameOptions {
            settings,
            clock: self.clock,
            computers,
            fair_start: self.fair_start,
            no_help: self.no_help,
        };
        Ok(Request::NewLocal { options, names: self.names, replaces_blank: false })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct SettingsArgs {
    /// classic, standard or pick [default: classic]
    #[arg(long)]
    rules: Option<String>,
    /// Tiles along a board's side, 3-6 [default: 3]
    #[arg(long)]
    size: Option<String>,
    /// Tiles in a row that win a board, from 3 to the size [default: 3]
    #[arg(long)]
    line: Option<String>,
    /// Levels of boards, 1-3; at most 2 above size 4 [default: 2]
    #[arg(long)]
    depth: Option<String>,
    /// 2-4 [default: 2]
    #[arg(long)]
    players: Option<String>,
    /// Who moves first, counted from 0 [default: 0]
    #[arg(long)]
    first: Option<String>,
}

impl SettingsArgs {
    pub fn checked(self) -> Result<Settings> {
        let flags = SettingKey::ALL.into_iter().zip([
            self.rules,
            self.size,
            self.line,
            self.depth,
            self.players,
            self.first,
        ]);
        Ok(Settings::from_values(flags.filter_map(|(key, text)| Some((key, SettingValue::typed(&text?)))))?)
    }
}

#[derive(clap::Args)]
pub struct FolderArgs {
    /// What the date is taken to be at the start, in seconds since 1970
    #[arg(long, value_name = "SECONDS", hide = true)]
    start_date: Option<i64>,

    /// Where games are saved [default: the app's own folder]
    #[arg(long, value_name = "DIR", env = "UTTT_DATA_DIR", help_heading = "Options")]
    data_dir: Option<PathBuf>,
}

impl FolderArgs {
    pub fn config(&self) -> Result<Config> {
        let folder = self.data_dir.clone().or_else(|| Some(dirs::data_dir()?.join(DATA_FOLDER)));
        Ok(Config {
            start_date: self.start_date,
            ..Config::new(folder.context("this user has no home folder: give --data-dir")?)
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options")]
pub struct PlayArgs {
    #[command(flatten)]
    pub folder: FolderArgs,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Play this device's seats with quick, varied moves
    #[arg(long)]
    pub auto: bool,
    /// Wait this long before each automatic move
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub pace: u32,
    /// As a host, let players from the local network in without asking
    #[arg(long)]
    pub admit_nearby: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Network")]
pub struct NetworkArgs {
    /// The name that the other players see; it is remembered
    #[arg(long)]
    pub name: Option<String>,
    /// Where to listen; can be repeated [default: every interface, QUIC and TCP]
    #[arg(long, value_name = "MULTIADDR")]
    listen: Vec<String>,
    /// A relay to be reachable through; can be repeated
    #[arg(long, value_name = "MULTIADDR")]
    relay: Vec<String>,
    /// A Nostr relay that keeps moves for a player who is away; can be repeated
    #[arg(long, value_name = "URL")]
    mailbox: Vec<String>,
    /// Find relays and lost hosts through Kademlia, whose nodes see this device's address and lasting id.
    /// Without --bootstrap, use the public mailboxes too
    #[arg(long)]
    online: bool,
    /// A node to join Kademlia through; can be repeated [default: those of the public IPFS network]
    #[arg(long, value_name = "MULTIADDR", requires = "online")]
    bootstrap: Vec<String>,
    /// Drop a link that is silent for this long; every player needs the same
    #[arg(long, value_name = "MS", default_value_t = 5000, value_parser = clap::value_parser!(u32).range(300..))]
    silence: u32,
    /// How long after a `pause` request the app asks to be kept reachable
    #[arg(long, value_name = "MS", hide = true)]
    background_limit: Option<u32>,
}

impl NetworkArgs {
    /// With no flag for going online, the saved preferences decide.
    pub fn config_or_saved(&self, folder: &FolderArgs) -> Result<Config> {
        let mut config = self.config(folder)?;
        if !self.online && self.relay.is_empty() && self.mailbox.is_empty() {
            config.core.online = None;
        }
        Ok(config)
    }

    pub fn config(&self, folder: &FolderArgs) -> Result<Config> {
        let millis = |ms: u32| Duration::from_millis(ms.into());
        let mut config = Config { listen: self.listen.clone(), ..folder.config()? };
        let online = OnlineConfig::new(&self.relay, &self.mailbox, self.online, &self.bootstrap)
            .map_err(crate::explain)?;
        config.core.online = Some(online);
        config.core.silence = millis(self.silence);
        config.core.background_limit = self.background_limit.map_or(config.core.background_limit, millis);
        Ok(config)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Network")]
pub struct WebArgs {
    /// As a host, serve the web bundle in this folder to the local network, for friends with only a browser
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
}

impl WebArgs {
    pub fn bundle(&self) -> Result<Option<Bundle>> {
        let Some(folder) = &self.web else { return Ok(None) };
        let about = || format!("{} is not a web bundle, such as `./x web` builds", folder.display());
        Bundle::read(folder).map(Some).with_context(about)
    }
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// The invite, or a message that holds it
    pub invite: Option<String>,
    /// Ask to join the nearby game whose id starts with this
    #[arg(long, value_name = "ID", conflicts_with = "invite", allow_hyphen_values = true)]
    pub nearby: Option<String>,
    /// Watch, rather than take a seat
    #[arg(long)]
    pub watch: bool,
}
