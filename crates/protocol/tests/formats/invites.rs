use uttt_protocol::{Header, Identity, Invite, InviteError, Mailbox, Secret, wire::Listing};

/// Never regenerated: every later version must read it.
const VERSION_1: &str = include_str!("../data/invite-1.txt");

fn invite() -> Invite {
    let host = Identity::from_seed([1; 32]).key();
    let secret = Secret([7; 16]);
    let relay = Identity::from_seed([9; 32]).key().peer_id().unwrap();
    let addresses = [
        "/ip4/192.168.1.7/udp/4001/quic-v1".into(),
        "/ip4/192.168.1.7/tcp/4001".into(),
        format!("/ip4/203.0.113.7/tcp/4001/p2p/{relay}/p2p-circuit"),
        format!("/ip4/203.0.113.7/udp/4001/quic-v1/p2p/{relay}/p2p-circuit"),
    ];
    let settings = serde_json::from_str(r#"{"rules": "standard", "first": 1}"#).unwrap();
    let header = Header::hosted(settings, vec!["44".parse().unwrap(), "40".parse().unwrap()], host, &secret);
    Invite {
        host,
        secret,
        online: true,
        header: Some(header),
        addresses: addresses.map(|a| a.parse().unwrap()).into(),
        mailboxes: Vec::new(),
        host_mark: 0,
        no_help: false,
    }
}

#[test]
fn an_invite_survives_what_messengers_do_to_it() {
    let link = VERSION_1.trim();
    assert_eq!(invite().to_string(), link);
    let wrapped = |width, between| {
        link.as_bytes()
            .chunks(width)
            .map(|line| str::from_utf8(line).unwrap())
            .collect::<Vec<_>>()
            .join(between)
    };
    let escaped = |text: &str| url::form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
    let redirected =
        |text: &str| format!("https://l.example.com/?url={}&data=05%7C02&reserved=0", escaped(text));
    let on_site = format!("https://example.org/play/#{link}");
    for text in [
        escaped(link),
        escaped(&wrapped(20, " \n")),
        redirected(&on_site),
        redirected(&redirected(&on_site)),
        redirected(&on_site).replace("%2F", "%2\r\n> F"),
        format!("100% sure: {link} 50%"),
        format!("<a href=\"{link}\">{}…</a>", &link[..30]),
        link.replace('/', "\\/"),
        wrapped(75, "=\r\n"),
        wrapped(5, "\n> > "),
        format!("{link}."),
        format!("Play me! “{link}” See you at 8"),
        format!("{link} tonight, or never"),
        format!("{link}\n\nGet the app: https://example.org/uttt"),
        link.to_lowercase(),
        link.to_uppercase(),
        wrapped(9, "\r\n"),
        wrapped(40, "\n> "),
        wrapped(30, "\u{200b}"),
    ] {
        assert_eq!(text.parse(), Ok(invite()), "{text}");
    }
}

#[test]
fn a_cut_or_altered_invite_is_never_taken_for_another() {
    let link = VERSION_1.trim();
    for at in "uttt://join/".len()..link.len() {
        assert_eq!(link[..at].parse::<Invite>(), Err(InviteError::CutShort));
        let other = if &link[at..=at] == "A" { "B" } else { "A" };
        let error = [&link[..at], other, &link[at + 1..]].concat().parse::<Invite>().unwrap_err();
        assert!(matches!(error, InviteError::Damaged | InviteError::CutShort), "{at}");
    }
    assert_eq!("https://example.org".parse::<Invite>(), Err(InviteError::NotAnInvite));
    assert_eq!(link.repeat(1000).parse::<Invite>(), Err(InviteError::TooLong));
    assert_eq!(
        include_str!("../data/invite-from-the-future.txt").parse::<Invite>(),
        Err(InviteError::NewerVersion)
    );
}

#[test]
fn mailboxes_and_a_mark_come_through_and_the_public_six_cost_eight_bytes() {
    let public = Invite { mailboxes: Mailbox::public(), ..invite() };
    assert!(public.to_string().len() <= invite().to_string().len() + 13);
    let own = ["ws://192.168.1.9:7777", "wss://mail.example.org/a?b"].map(|url| url.parse().unwrap());
    let full = Invite { mailboxes: [own.to_vec(), Mailbox::public()].concat(), host_mark: 1, ..invite() };
    assert_eq!(full.to_string().parse(), Ok(full));
}

#[test]
fn no_help_comes_through_an_invite_and_its_listing_and_disturbs_no_other_flag() {
    for no_help in [false, true] {
        for host_mark in 0..4 {
            for online in [false, true] {
                let invite = Invite { no_help, host_mark, online, addresses: Vec::new(), ..invite() };
                assert_eq!(invite.to_string().parse(), Ok(invite.clone()));
                let listing = Listing::of_invite(&invite).unwrap();
                assert_eq!(listing.no_help, no_help);
                let json = serde_json::to_string(&listing).unwrap();
                assert_eq!(json.contains("noHelp"), no_help, "{json}");
                assert_eq!(serde_json::from_str::<Listing>(&json).unwrap(), listing);
            }
        }
    }
}

#[test]
fn an_invite_leaves_out_a_header_with_a_score_rather_than_name_another_match() {
    let header = Header { score: vec![1, 0, 0], ..invite().header.unwrap() };
    let scored = Invite { header: Some(header), no_help: true, ..invite() };
    assert_eq!(scored.to_string().parse(), Ok(Invite { header: None, ..scored }));
}

#[test]
fn a_mailbox_is_the_same_however_it_is_typed() {
    for typed in ["wss://example.org", " WSS://Example.org/\n", "wss://example.org:443"] {
        assert_eq!(typed.parse::<Mailbox>().unwrap().as_str(), "wss://example.org");
    }
    let too_long = format!("wss://example.org/{}", "a".repeat(100));
    for typed in ["", "example.org", "https://example.org", "wss://me:secret@example.org", &too_long] {
        assert!(typed.parse::<Mailbox>().is_err(), "{typed}");
    }
}

#[test]
fn a_timed_invite_carries_its_clock_and_its_version_follows_the_headers() {
    // The prefixes are base32 for versions 4 and 3.
    for (clock, version, prefix) in [("3+2", 3, "AQ"), ("7d", 3, "AQ"), ("3+2", 2, "AM")] {
        let untimed = invite();
        let mut header = untimed.header.clone().unwrap().with_clock(clock.parse().ok());
        header.version = version;
        let timed = Invite { header: Some(header), ..untimed };
        let text = timed.to_string();
        assert_eq!(text.parse(), Ok(timed));
        assert!(text.starts_with(&format!("uttt://join/{prefix}")), "{text}");
    }
}
