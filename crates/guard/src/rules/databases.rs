//! Database clients, their admin tools, and the consoles of frameworks.

use shell::{Command, Kind};

use super::rule::{Rule, always, any, form};
use super::{apis, code, sql};
use crate::losses::{Assessor, Losses};

const CLIENTS: &str = "psql pgcli mysql mariadb mycli mysqlsh sqlcmd invoke-sqlcmd osql isql mssql-cli sqlplus sql db2 \
    clickhouse clickhouse-client cqlsh ycqlsh ysqlsh cockroach snowsql snow usql trino presto beeline hive spark-sql \
    impala-shell vsql crash bq turso influx cypher-shell surreal dolt pscale";
/// The database of these is the file that they are given.
const EMBEDDED: &str = "sqlite3 sqlite litecli duckdb sqlite-utils";

pub(super) const STATEMENT: Rule = Rule {
    id: "database-statement",
    forms: &[
        form(CLIENTS, ""),
        form(EMBEDDED, ""),
        form("prisma supabase wp wrangler", "db|d1 execute|query|cli"),
        form("heroku railway fly flyctl render neonctl", "pg:psql|psql|connect"),
        form("aws", "rds-data|redshift-data|athena|dynamodb *-statement|start-query-execution"),
        form("gcloud az", "execute-sql|connect|execute|ddl"),
        form("rails artisan manage.py django-admin django", "db|dbconsole|dbshell"),
        form(
            "console drush typeorm typeorm-ts-node-*",
            "dbal:run-sql|doctrine:query:sql|sql:query|sql-query|sqlq|query",
        ),
        form("curl", "*"),
    ],
    stake: statements,
};

pub(super) const RULES: &[Rule] = &[
    STATEMENT,
    Rule {
        id: "database-code",
        forms: &[
            form("mongo mongosh iex", ""),
            form("rails", "runner|r|console|c"),
            form("manage.py django-admin django flask", "shell|shell_plus"),
            form("artisan", "tinker"),
            form("mix", "run|eval"),
            any(Kind::Interpreter),
        ],
        stake: calls,
    },
    Rule {
        id: "database-drop",
        forms: &[
            form("dropdb pg_dropcluster pg_resetwal", ""),
            form("mysqladmin mariadb-admin", "drop"),
            form("pg_restore", "").with("-c --clean").unless("-l --list -f --file"),
            form("mongorestore mongoimport", "").with("--drop"),
            form("redis-cli valkey-cli keydb-cli", "flushall|flushdb"),
            form("etcdctl", "del").with("--prefix --from-key"),
            form("consul", "kv delete").with("-recurse"),
            form("influx", "delete"),
            form("sqlite-utils", "drop-table"),
            form("kafka-delete-records*", ""),
            form("kafka-topics*", "").with("--delete"),
            form("rabbitmqctl", "reset|force_reset|purge_queue|delete_queue|delete_vhost"),
            form("nodetool", "truncate|clearsnapshot"),
        ],
        stake: always,
    },
    Rule {
        id: "database-keys",
        forms: &[form("redis-cli valkey-cli", "del|unlink"), form("curl http xh", "")],
        stake: bulk_deletion,
    },
];

trace::patterns! {
    /// What stands before a value that is attached to its option.
    OPTION = r"^(?:--[a-zA-Z-]+=|-[ceqQ])";
    /// The ports of the databases that take SQL over HTTP.
    SQL_PORT = r":(?:8123|8443|8086)(?:[/?]|$)";
}

/// Every argument, and the input: any of them may be what the command runs.
fn texts(command: &Command) -> impl Iterator<Item = &str> {
    let values = command.args.iter().map(|arg| &arg[OPTION.find(arg).map_or(0, |option| option.end())..]);
    values.chain(command.input.as_deref())
}

fn statements(command: &Command, assessor: &Assessor) -> Option<Losses> {
    let is_in_memory = command.is("clickhouse") && command.verb() == "local";
    let is_other_request = command.is("curl") && !command.args.iter().any(|arg| SQL_PORT.is_match(arg));
    if is_in_memory || is_other_request || command.has("-readonly --readonly --dry_run") {
        return None;
    }
    let losses = Losses::of(sql::destructive(texts(command))).any()?;
    if command.is(EMBEDDED) {
        let file = command.operands().into_iter().find(|word| *word != "query")?;
        file_at_stake(command, file, assessor)?;
    }
    Some(losses)
}

fn calls(command: &Command, assessor: &Assessor) -> Option<Losses> {
    if !command.is_a(Kind::Interpreter) {
        return Losses::of(texts(command).flat_map(|text| code::read(text).destructive).collect()).any();
    }
    let reading = code::read(command.inline_code()?);
    let losses = Losses::of(reading.destructive).any()?;
    if reading.is_embedded {
        file_at_stake(command, reading.opens?, assessor)?;
    }
    Some(losses)
}

fn file_at_stake(command: &Command, file: &str, assessor: &Assessor) -> Option<Losses> {
    let file = Some(file).filter(|file| !file.is_empty() && !file.contains(":memory:") && *file != "sqlite://")?;
    assessor.removal(&command.place, &command.resolve(file), false).any()
}

/// Keys that another command lists, or a whole search index.
fn bulk_deletion(command: &Command, _: &Assessor) -> Option<Losses> {
    let is_bulk = if command.is("redis-cli valkey-cli") {
        command.args.iter().any(|arg| arg.contains(trace::path::UNKNOWN))
    } else {
        apis::drops_search_index(command)
    };
    is_bulk.then(Losses::default)
}
