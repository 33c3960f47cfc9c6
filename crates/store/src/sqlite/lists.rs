//! Queries over many games.

use std::{cmp::Reverse, collections::BTreeSet};

use rusqlite::{Connection, Row, ToSql};

use super::{preferences, stored::split_labels};
use crate::{Listed, Query, StoreError, Tally};

pub(super) fn list(db: &Connection, query: &Query) -> Result<Vec<Listed>, StoreError> {
    let mut statement = db.prepare_cached(&list_sql(query))?;
    let before = query.before.unwrap_or(i64::MAX);
    let floor = preferences::floor(db)?;
    let delimited = |label: &String| (!label.contains(char::is_control)).then(|| format!("\n{label}\n"));
    // No game has a label with a control character, and a line feed would match across two. `NULL` matches nothing.
    let labels: Vec<Option<String>> = query.labels.iter().chain(&query.any_labels).map(delimited).collect();
    let statuses: BTreeSet<&str> = query.statuses.iter().map(|&status| status.into()).collect();
    let mut games = Vec::new();
    // One indexed query a status: a single `IN` would sort every game that matches.
    for status in statuses {
        let mut values: Vec<&dyn ToSql> = vec![&status, &before, &floor, &query.network_only];
        values.extend(labels.iter().map(|label| label as &dyn ToSql));
        let found = statement.query_map(&*values, |row| {
            Ok((row.get::<_, i64>(2)?, Listed { order: row.get(0)?, id: row.get(1)? }))
        })?;
        for game in found.take(query.limit as usize) {
            games.push(game?);
        }
    }
    games.sort_unstable_by_key(|(key, game)| Reverse((*key, game.order)));
    Ok(games.into_iter().take(query.limit as usize).map(|(_, game)| game).collect())
}

fn list_sql(query: &Query) -> String {
    // The `+` keeps SQLite from choosing the index by `played`, and then sorting.
    let (key, played, order) = if query.by_date {
        ("updated", "+played", "updated DESC, played DESC")
    } else {
        ("played", "played", "played DESC")
    };
    let mut sql = format!(
        "SELECT played, id, {key} FROM games WHERE status = ? AND {played} < ? AND {played} >= ? AND network >= ?"
    );
    // SQLite uses a partial index only if the query spells out its condition.
    if query.unseen_only {
        sql += " AND unseen";
    }
    if query.unlabelled_only {
        sql += " AND labels = ''";
    }
    sql += &" AND instr(labels, ?)".repeat(query.labels.len());
    if !query.any_labels.is_empty() {
        sql += &format!(" AND ({})", vec!["instr(labels, ?)"; query.any_labels.len()].join(" OR "));
    }
    format!("{sql} ORDER BY {order}")
}

pub(super) fn labels(db: &Connection) -> Result<BTreeSet<String>, StoreError> {
    let mut query =
        db.prepare_cached("SELECT DISTINCT labels FROM games WHERE status <> 'deleted' AND +played >= ?")?;
    let mut labels = BTreeSet::new();
    for joined in query.query_map([preferences::floor(db)?], |row| row.get::<_, String>(0))? {
        labels.extend(split_labels(&joined?));
    }
    Ok(labels)
}

pub(super) fn tallies(db: &Connection, limit: u32) -> Result<Vec<Tally>, StoreError> {
    let mut query = db.prepare_cached(
        "SELECT opponent, (SELECT id FROM games WHERE played = last AND opponent = tally.opponent), wins, draws, losses
         FROM (SELECT opponent, max(played) AS last,
                      sum(points = 2) AS wins, sum(points = 1) AS draws, sum(points = 0) AS losses
               FROM games WHERE opponent IS NOT NULL AND status <> 'deleted' AND +played >= ?
               GROUP BY opponent ORDER BY last DESC LIMIT ?) AS tally
         ORDER BY last DESC",
    )?;
    let tally = |row: &Row<'_>| {
        let (opponent, latest_game, wins, draws, losses) = row.try_into()?;
        Ok(Tally { opponent, latest_game, wins, draws, losses })
    };
    Ok(query.query_map((preferences::floor(db)?, limit), tally)?.collect::<Result<_, _>>()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sqlite::schema;

    #[test]
    fn the_lists_of_every_launch_have_an_index_each() {
        let mut db = Connection::open_in_memory().unwrap();
        schema::migrate(&mut db, 0).unwrap();
        schema::add_date_index(&db);
        for (query, index) in [
            (Query { by_date: true, ..Query::default() }, "games_by_date"),
            (Query::default(), "games_by_status"),
            (Query { unseen_only: true, ..Query::default() }, "games_unseen"),
            (Query { unlabelled_only: true, ..Query::default() }, "games_unlabelled"),
        ] {
            let explain = format!("EXPLAIN QUERY PLAN {}", list_sql(&query));
            let plan: String =
                db.query_row(&explain, ("finished", 9, 0, false), |row| row.get("detail")).unwrap();
            assert!(plan.contains(index), "{plan}");
        }
    }
}
