//! The migration tools of frameworks and ORMs, which wipe whichever database the project points them at.

use shell::Command;
use trace::listed;

use super::network::is_loopback;
use super::rule::{Rule, form};
use crate::losses::{Assessor, Losses};

const RAILS: &str =
    "db:drop*|db:reset|db:purge*|db:migrate:reset|db:schema:load|db:structure:load|db:truncate_all|db:seed:replant";

/// Tools that keep a database of their own for tests, and the words that choose it. Others ignore such a setting, or fall
/// back on the usual database when its file is missing.
const TEST_SWITCHES: &[(&str, &str)] =
    &[("rails rake", "RAILS_ENV=test RACK_ENV=test"), ("mix", "MIX_ENV=test"), ("console", "APP_ENV=test --env=test")];
/// These bring settings that cannot be seen from here.
const BRING_SETTINGS: &str = "heroku railway doppler op infisical chamber kubectl oc";

pub(super) const RULES: &[Rule] = &[Rule {
    id: "database-reset",
    forms: &[
        form("rails rake", RAILS),
        form("artisan sail ace spark", "migrate:fresh|migrate:reset|migrate:refresh|db:wipe"),
        form("ace", "migration:fresh|migration:reset|migration:refresh|db:truncate"),
        // Without `--force`, these only say what they would do.
        form("console doctrine", "doctrine:database:drop|doctrine:schema:drop|orm:schema-tool:drop|d:d:d|d:s:d")
            .with("-f --force"),
        form("console", "doctrine:fixtures:load|d:f:l").unless("--append"),
        form("manage.py django-admin django", "flush|reset_db|reset_schema"),
        form("manage.py django-admin django", "migrate * zero"),
        form("drush", "sql-drop|sql:drop|site-install|site:install|si"),
        form("wp", "site empty"),
        form("alembic flask", "downgrade base").unless("--sql"),
        form("prisma", "migrate reset"),
        // Prisma empties the shadow database before it uses it.
        form("prisma", "migrate diff").with("--shadow-database-url"),
        form("prisma", "db push").with("--force-reset --accept-data-loss"),
        form("npm pnpm yarn bun", "db:drop|db:reset|db:wipe|schema:drop|migrate:reset|migrate:fresh|prisma:reset"),
        form("npm pnpm yarn bun", "db:push").with("--force --force-reset --accept-data-loss"),
        form("sequelize sequelize-cli", "db:drop|db:migrate:undo:all|db:seed:undo:all"),
        form("typeorm typeorm-ts-node-* mikro-orm", "schema:drop|schema:fresh|migration:fresh"),
        form("knex", "migrate:rollback").with("--all"),
        form("drizzle-kit", "push").with("--force"),
        form("mix", "ecto.drop|ecto.reset|ash.reset"),
        form("mix", "ecto.rollback").with("--all"),
        form("migrate", "down").with("-all --all"),
        form("goose", "down-to 0"),
        form("hanami", "db drop"),
        form("dotnet dotnet-ef", "database drop"),
        form("dotnet dotnet-ef", "database update 0"),
        form("diesel sqlx cargo supabase wp", "database|db drop|reset|clean"),
        form("flyway", "clean"),
        form("mvn mvnw gradle gradlew", "flyway:clean|flywayClean|liquibase:dropAll"),
        form("liquibase", "dropAll|drop-all"),
        form("goose dbmate migrate atlas sea-orm-cli", "reset|drop|fresh|clean"),
    ],
    stake: unless_for_tests,
}];

/// A test database is there to be wiped, but a name proves nothing while the address may lead anywhere.
fn unless_for_tests(command: &Command, _: &Assessor) -> Option<Losses> {
    if let Some(shadow) = command.value("--shadow-database-url") {
        let is_spare = is_loopback(shadow) || !shadow.contains("://") && !shadow.contains(trace::path::UNKNOWN);
        return (!is_spare).then(Losses::default);
    }
    let settings = command.words.iter().chain(&command.addresses).filter_map(|word| word.split_once('='));
    let addresses: Vec<_> = settings.filter(|(name, _)| names_database(name)).map(|(_, value)| value).collect();
    let is_local = |address: &&str| is_loopback(address) || is_throwaway(address);
    let says = |list: &str| command.words.iter().any(|word| listed(list, word));
    let is_switched = TEST_SWITCHES.iter().any(|(programs, words)| command.is(programs) && says(words));
    let is_named = addresses.iter().any(|address| is_throwaway(address) || address.ends_with("_test"));
    let is_for_tests = (is_switched || is_named) && addresses.iter().all(is_local) && !says(BRING_SETTINGS);
    (!is_for_tests).then(Losses::default)
}

fn names_database(variable: &str) -> bool {
    ["DATABASE_URL", "DB_URL", "DB_HOST", "DATABASE_HOST", "PGHOST", "DSN", "--url"]
        .iter()
        .any(|end| variable.ends_with(end))
}

fn is_throwaway(address: &str) -> bool {
    address.contains(":memory:")
        || (address.starts_with("file:") || address.starts_with("sqlite")) && address.contains("/tmp/")
}
