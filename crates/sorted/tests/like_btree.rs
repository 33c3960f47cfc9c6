use std::collections::{BTreeMap, BTreeSet};

use uttt_sorted::{SortedMap, SortedSet};

#[test]
fn a_map_answers_every_change_as_the_standard_one_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut ours = SortedMap::new();
    let mut standard = BTreeMap::new();
    for _ in 0..5_000 {
        let (key, value) = (rng.u8(..40).to_string(), rng.u32(..100));
        match rng.u8(..20) {
            0 => {
                let removed: Vec<_> = standard.extract_if(.., |_, other| *other > value).collect();
                assert_eq!(ours.remove_where(|other| *other > value), removed);
            }
            1 => {
                ours.retain(|other, _| *other != key);
                standard.retain(|other, _| *other != key);
            }
            2..6 => assert_eq!(ours.remove(key.as_str()), standard.remove(&key)),
            6..10 => {
                *ours.get_or_insert_with(key.clone(), || value) += 1;
                *standard.entry(key).or_insert(value) += 1;
            }
            10..14 => {
                assert_eq!(ours.get(&key), standard.get(&key));
                assert_eq!(ours.contains_key(&key), standard.contains_key(&key));
                assert_eq!(ours.get_mut(&key), standard.get_mut(&key));
            }
            _ => assert_eq!(ours.insert(key.clone(), value), standard.insert(key, value)),
        }
        assert!(ours.iter().eq(&standard));
    }
}

#[test]
fn a_set_answers_every_change_as_the_standard_one_does() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut ours = SortedSet::new();
    let mut standard = BTreeSet::new();
    for _ in 0..5_000 {
        let item = rng.u8(..8);
        if rng.bool() {
            assert_eq!(ours.insert(item), standard.insert(item));
        } else {
            assert_eq!(ours.remove(&item), standard.remove(&item));
        }
        assert!(ours.iter().eq(&standard));
        assert_eq!(ours.first(), standard.first());

        let others: [u8; 12] = std::array::from_fn(|_| rng.u8(..8));
        assert!(ours.difference(&others.into()).eq(standard.difference(&others.into())));
        assert_eq!(ours.is_subset(&others.into()), standard.is_subset(&others.into()));
    }
}

#[test]
fn json_with_keys_out_of_order_or_twice_reads_and_writes_as_a_standard_map() {
    let json = r#"{"b":1,"a":2,"b":3}"#;
    let ours: SortedMap<String, u8> = serde_json::from_str(json).unwrap();
    let standard: BTreeMap<String, u8> = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&ours).unwrap(), serde_json::to_string(&standard).unwrap());
    assert!(serde_json::from_str::<SortedMap<String, u8>>(r#"{"a":1,"b":"2"}"#).is_err());
}
