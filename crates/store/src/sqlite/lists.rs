//! Queries over many games.

use std::{cmp::Reverse, collections::BTreeSet};

use rusqlite::{Connection, Row, ToSql};

use super::{preferences, stored::split_labels};
use crate::{Listed, Query, StoreError, Tally};

pub(super) fn list(db: &Connection, query: &Query) -> Result<Vec<Listed>, StoreError> {
    // No game has such a label, and a line feed would match across two.
    if query.labels.iter().any(|label| label.contains(char::is_control)) {
        return Ok(Vec::new());
    }
    let mut statement = db.prepare_cached(&list_sql(query))?;
    let before = query.before.unwrap_or(i64::MAX);
    let floor = preferences::floor(db)?;
    let labels: Vec<String> = query.labels.iter().map(|label| format!("\n{label}\n")).collect();
    let statuses: BTreeSet<&str> = query.statuses.iter().map(|&status| status.into()).collect();
    let mut games = Vec::new();
    // One indexed query a status: a single `IN` would sort every game that matches.
    for status in statuses {
        let mut values: Vec<&dyn ToSql> = vec![&status, &before, &floor, &query.network_only];
        values.extend(labels.iter().map(|label| label as &dyn ToSql));
        let found =
            statement.query_map(&*values, |row| Ok(Listed { order: row.get(0)?, id: row.get(1)? }))?;
        for game in found.take(query.limit as usize) {
            games.push(game?);
        }
    }
    games.sort_unstable_by_key(|game| Reverse(game.order));
    games.truncate(query.limit as usize);
    Ok(games)
}

fn list_sql(query: &Query) -> String {
    let mut sql = String::from(
        "SELECT played, id FROM games WHERE status = ? AND played < ? AND played >= ? AND network >= ?",
    );
    // SQLite uses a partial index only if the query spells out its condition.
    if query.unseen_only {
        sql += " AND unseen";
    }
    if query.unlabelled_only {
        sql += " AND labels = ''";
    }
    sql + &" AND instr(labels, ?)".repeat(query.labels.len()) + " ORDER BY played DESC"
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
        for (query, index) in [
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
