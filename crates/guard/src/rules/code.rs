//! What code that is handed to a console or an interpreter does to a database. Its strings and comments are data,
//! unless a call runs them.

use std::sync::LazyLock;

use regex::RegexSet;
use trace::text::{one_line, tail};

use super::sql;

/// Calls that empty or drop something, each with an example. They are matched once the strings are emptied.
const WIPES: &[(&str, &str)] = &[
    (r"\.(?:delete_all|destroy_all)\b", "User.delete_all"),
    (r"\.(?:drop_table|drop_tables|truncate_tables|drop_all|drop_database|drop_collection)\b", "db.drop_all()"),
    (r"\.objects\.(?:all|filter|exclude)\([^\n;]*\)\.delete\(", "Order.objects.all().delete()"),
    (r"\.query(?:\([A-Za-z]+\))?\.delete\(", "session.query(User).delete()"),
    (r"(?:::|->)truncate\(\)", "User::truncate()"),
    (r#"(?:::query\(\)|::all\(\)|::table\(""\))(?:->each)?->(?:delete|forceDelete)\("#, "User::query()->delete()"),
    (r"Schema::drop", "Schema::dropIfExists('users')"),
    (r"\.(?:dropDatabase|dropCollection|dropTable|dropTableIfExists|dropSchema)\(", "db.dropDatabase()"),
    (r"\.(?:drop|destroyAll)\(\s*\)", "db.users.drop()"),
    (r"\.(?:deleteMany|delete_many)\(", "prisma.user.deleteMany()"),
    (r"\bdb\.[^\s;]+\.remove\(", "db.users.remove({})"),
    (r"\bdropDatabase\s*:", "db.runCommand({dropDatabase: 1})"),
    (r"\.updateMany\(\s*\{\s*\}", "db.users.updateMany({}, {$set: {a: 1}})"),
    (r"\.(?:sync|destroy)\(\s*\{\s*(?:force|truncate)\s*:\s*true", "sequelize.sync({ force: true })"),
    (r#"\(""\)\.(?:del|truncate)\(\)"#, "knex('users').del()"),
    (r"\.flush(?:all|All|db|Db)\b", "redis.flushall()"),
];

static ANY_WIPE: LazyLock<RegexSet> = LazyLock::new(|| {
    let patterns = WIPES.iter().map(|(pattern, _)| pattern.replace(r"\b", r"(?-u:\b)").replace(r"\s", " "));
    RegexSet::new(patterns).expect("built-in patterns are valid")
});

trace::patterns! {
    STRING_OR_COMMENT = r#"(?s)""".*?"""|'''.*?'''|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|(?-s:(?m:^|[ \t])(?:#|//).*)"#;
    RUNS_SQL = r"(?-u)(?:\.|::|->|\$)(?:exec\w*|query!?|raw|run|sql|statement|unprepared|prepare|delete)\s*\(?\s*(?:text\(|[\w.]*Repo,\s*)?[fr]?$";
    RUNS_TASK = r"(?-u)(?:Artisan::call\(|call_command\(|Task\[|Task\.run\()\s*$";
    OPENS_FILE = r"(?-u)(?:connect|Database|DatabaseSync|create_engine)\(\s*$";
    RESET_TASK = r"(?-u)^(?:migrate:(?:fresh|reset|refresh)|db:(?:wipe|drop|reset|purge)|flush|reset_db|ecto\.(?:drop|reset))\b";
    EMBEDDED = r"(?i-u)sqlite|duckdb|:memory:|pglite|mongomock|fakeredis";
    /// Most code has none of these, and need not be read.
    TELLING = r"(?i-u)del|drop|destroy|truncate|remove|update|flush|sync|reset|fresh|wipe|purge";
}

/// What a piece of code does to a database.
#[derive(Default)]
pub(super) struct Reading<'c> {
    /// The calls and statements that lose data.
    pub(super) destructive: Vec<String>,
    /// Its database is a file, or lives in memory.
    pub(super) is_embedded: bool,
    /// The first database that it opens by name.
    pub(super) opens: Option<&'c str>,
}

pub(super) fn read(code: &str) -> Reading<'_> {
    let mut reading = Reading::default();
    if !TELLING.is_match(code) {
        return reading;
    }
    // The code with its strings emptied and its comments gone.
    let mut bare = String::new();
    let mut statements = Vec::new();
    let mut end = 0;
    for found in STRING_OR_COMMENT.find_iter(code) {
        let before = &code[end..found.start()];
        bare.push_str(before);
        end = found.end();
        let Some(quote) = found.as_str().chars().next().filter(|first| "\"'`".contains(*first)) else { continue };
        bare.push_str("\"\"");
        let (text, call) = (found.as_str().trim_matches(quote), tail(before, 60));
        if RUNS_SQL.is_match(call) {
            statements.push(text);
        } else if RUNS_TASK.is_match(call) && RESET_TASK.is_match(text) {
            reading.destructive.push(text.to_owned());
        } else if OPENS_FILE.is_match(call) {
            reading.opens.get_or_insert(text.trim_start_matches("sqlite:///"));
        }
    }
    bare.push_str(&code[end..]);
    reading.destructive.extend(sql::destructive(statements));
    let wipes = bare.split([';', '\n']).filter(|statement| ANY_WIPE.is_match(statement));
    reading.destructive.extend(wipes.map(|statement| one_line(statement, 80)));
    reading.is_embedded = EMBEDDED.is_match(code);
    reading
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_example_wipes_unless_it_is_quoted() {
        for (_, example) in WIPES {
            assert_eq!(read(example).destructive.len(), 1, "{example}");
            assert!(read(&format!("print(\"{example}\")")).destructive.is_empty(), "{example}");
        }
    }
}
