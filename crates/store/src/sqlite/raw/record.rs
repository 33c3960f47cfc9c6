//! The values of one row.

use rusqlite::types::Value;

/// `None` unless `payload` is exactly one record.
pub(super) fn decode(payload: &[u8]) -> Option<Vec<Value>> {
    let mut after_length = payload;
    let header_length = usize::try_from(take_varint(&mut after_length)?).ok()?;
    let mut types = payload.get(payload.len() - after_length.len()..header_length)?;
    let mut body = &payload[header_length..];
    let mut values = Vec::new();
    while !types.is_empty() {
        values.push(take_value(take_varint(&mut types)?, &mut body)?);
    }
    body.is_empty().then_some(values)
}

fn take_value(serial_type: u64, body: &mut &[u8]) -> Option<Value> {
    let mut take = |length: u64| body.split_off(..usize::try_from(length).ok()?);
    Some(match serial_type {
        0 => Value::Null,
        1..=4 => integer(take(serial_type)?),
        5 => integer(take(6)?),
        6 => integer(take(8)?),
        8 => Value::Integer(0),
        9 => Value::Integer(1),
        // No column holds a float, and the others are reserved.
        7 | 10 | 11 => return None,
        _ if serial_type.is_multiple_of(2) => Value::Blob(take((serial_type - 12) / 2)?.to_vec()),
        _ => Value::Text(str::from_utf8(take((serial_type - 13) / 2)?).ok()?.to_owned()),
    })
}

fn integer(bytes: &[u8]) -> Value {
    let sign = if bytes.first().is_some_and(|&first| first >= 0x80) { -1 } else { 0 };
    Value::Integer(bytes.iter().fold(sign, |number, &byte| number << 8 | i64::from(byte)))
}

/// Up to eight bytes of seven bits each, then one of eight.
pub(super) fn take_varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for _ in 0..8 {
        let byte = *bytes.split_off_first()?;
        number = number << 7 | u64::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(number);
        }
    }
    Some(number << 8 | u64::from(*bytes.split_off_first()?))
}
