//! Database clients, their admin tools, and the migration tools of web frameworks.

use trace::shell::Command;

use super::rule::{Rule, always, form};
use crate::losses::{Assessor, Losses};

const CLIENTS: &str = "psql pgcli mysql mariadb mycli sqlite3 sqlite litecli duckdb sqlcmd invoke-sqlcmd sqlplus clickhouse \
    clickhouse-client cqlsh cockroach snowsql usql trino bq wrangler turso influx cypher-shell mongo mongosh";
const RAILS: &str =
    "db:drop*|db:reset|db:purge*|db:migrate:reset|db:schema:load|db:structure:load|db:truncate_all|db:seed:replant";

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "database-statement",
        harm: "drops or empties data in a database",
        safer: "take a dump first, or try it inside BEGIN … ROLLBACK",
        forms: &[form(CLIENTS, "")],
        stake: statements,
    },
    Rule {
        id: "database-drop",
        harm: "drops or replaces a whole database",
        safer: "take a dump first",
        forms: &[
            form("dropdb pg_dropcluster pg_resetwal", ""),
            form("mysqladmin mariadb-admin", "drop"),
            form("pg_restore", "").with("-c --clean").unless("-l --list -f --file"),
            form("mongorestore mongoimport", "").with("--drop"),
            form("redis-cli valkey-cli keydb-cli", "flushall|flushdb"),
            form("etcdctl", "del").with("--prefix --from-key"),
            form("consul", "kv delete").with("-recurse"),
            form("influx", "delete"),
            form("kafka-topics*", "").with("--delete"),
            form("rabbitmqctl", "reset|force_reset|purge_queue|delete_queue|delete_vhost"),
            form("nodetool", "truncate|clearsnapshot"),
        ],
        stake: always,
    },
    Rule {
        id: "database-keys",
        harm: "deletes every key or document that matches",
        safer: "list what matches first",
        forms: &[form("redis-cli valkey-cli", "del|unlink"), form("curl", "")],
        stake: bulk_deletion,
    },
    Rule {
        id: "database-reset",
        harm: "wipes the database that the project is configured for",
        safer: "take a dump first, or run only the pending migrations",
        forms: &[
            form("rails rake", RAILS),
            form("php artisan sail", "migrate:fresh|migrate:reset|migrate:refresh|db:wipe"),
            form("php console symfony", "doctrine:database:drop|doctrine:schema:drop|doctrine:fixtures:load")
                .unless("--append --dump-sql"),
            form("python manage.py django-admin django", "flush|reset_db|reset_schema"),
            form("python manage.py django-admin django", "migrate * zero").unless("--plan"),
            form("alembic flask", "downgrade base").unless("--sql"),
            form("prisma npm pnpm yarn bun", "migrate reset"),
            form("prisma npm pnpm yarn bun", "db push").with("--force-reset --accept-data-loss"),
            form("npm pnpm yarn bun", "db:drop|db:reset|db:wipe|schema:drop"),
            form("sequelize sequelize-cli", "db:drop|db:migrate:undo:all"),
            form("typeorm typeorm-ts-node-* mikro-orm", "schema:drop|schema:fresh|migration:fresh"),
            form("knex", "migrate:rollback").with("--all"),
            form("drizzle-kit", "push").with("--force"),
            form("mix", "ecto.drop|ecto.reset"),
            form("dotnet dotnet-ef", "database drop"),
            form("dotnet dotnet-ef", "database update 0"),
            form("diesel sqlx cargo supabase wp", "database|db drop|reset|clean"),
            form("flyway", "clean"),
            form("mvn mvnw gradle gradlew", "flyway:clean|flywayClean|liquibase:dropAll"),
            form("liquibase", "dropAll|drop-all"),
            form("goose dbmate migrate atlas sea-orm-cli", "reset|drop|fresh|clean"),
        ],
        stake: unless_for_tests,
    },
];

trace::patterns! {
    /// Quoted text and comments, in which a keyword means nothing.
    INERT = r"'(?:[^']|'')*'|(?m:--[ \t].*$)|/\*(?s:.*?)\*/";
    DROPS = r"(?i-u)^\s*(?:drop\s+(?:database|schema|table|keyspace|owned|measurement|tablespace)\b|truncate\s|alter\s+table\s[\s -~]*\bdrop\s+(?:column|partition)\b)";
    CHANGES_ROWS = r"(?i-u)^\s*(?:delete\s+from\s|update\s+[!-~]+\s+set\s)";
    WHERE = r"(?i-u)\bwhere\b";
    ONE_ROW = r"(?i-u)\bwhere\s+[\w.]+\s*=\s*(?:\d+|'')\s*$";
    ALWAYS_TRUE = r"(?i-u)\bwhere\s+(?:1\s*=\s*1|true)\s*$";
    ROLLS_BACK = r"(?i-u)\brollback\s*;?\s*$";
    DOCUMENTS = r"dropDatabase\s*\(|\.drop\s*\(\s*\)|\.(?:deleteMany|remove)\s*\(|(?i-u:detach\s+delete)";
    SEARCH_INDEX = r":9200/[^/\s]+/?$";
}

fn statements(command: &Command, assessor: &Assessor) -> Option<Losses> {
    if command.is("sqlite3 sqlite duckdb litecli") {
        let file = command.operands("-cmd -c -separator").first().copied().filter(|file| *file != ":memory:")?;
        assessor.removal(&command.place, &command.resolve(file), false).any()?;
    }
    let texts = command.args.iter().map(|arg| {
        arg.strip_prefix("--").and_then(|flag| flag.split_once('=')).map_or(arg.as_str(), |(_, value)| value)
    });
    let mut destructive = Vec::new();
    for text in texts.chain(command.input.as_deref()) {
        let bare =
            INERT.replace_all(text, |found: &regex::Captures| if found[0].starts_with('\'') { "''" } else { " " });
        if !ROLLS_BACK.is_match(&bare) {
            destructive.extend(
                bare.split(';')
                    .filter(|statement| is_destructive(statement))
                    .map(|statement| trace::text::one_line(statement, 80)),
            );
        }
    }
    Losses::of(destructive).any()
}

fn is_destructive(statement: &str) -> bool {
    let is_update = statement.trim_start().get(..6).is_some_and(|verb| verb.eq_ignore_ascii_case("update"));
    let is_narrow = !ALWAYS_TRUE.is_match(statement)
        && if is_update { WHERE.is_match(statement) } else { ONE_ROW.is_match(statement) };
    DROPS.is_match(statement) || DOCUMENTS.is_match(statement) || CHANGES_ROWS.is_match(statement) && !is_narrow
}

/// Keys that another command lists, or a whole Elasticsearch index.
fn bulk_deletion(command: &Command, _: &Assessor) -> Option<Losses> {
    let deletes = command.value("-X --request") == Some("DELETE") || command.args.iter().any(|arg| arg == "-XDELETE");
    let is_bulk = |arg: &String| {
        if command.is("curl") { deletes && SEARCH_INDEX.is_match(arg) } else { arg.contains(trace::path::UNKNOWN) }
    };
    command.args.iter().any(is_bulk).then(Losses::default)
}

/// A test database is there to be wiped.
fn unless_for_tests(command: &Command, _: &Assessor) -> Option<Losses> {
    let names_tests = |word: &String| {
        word.to_lowercase().split_once("env=").is_some_and(|(_, name)| trace::listed("test testing", name))
    };
    (!command.words.iter().any(names_tests)).then(Losses::default)
}
