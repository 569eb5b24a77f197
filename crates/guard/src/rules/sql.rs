//! Which SQL statements lose data.

use trace::text::one_line;

trace::patterns! {
    /// Quoted text, comments and a client's own commands, in which a keyword means nothing.
    INERT = r"'(?:[^']|'')*'|(?m:--[ \t].*$)|/\*(?s:.*?)\*/|(?m:^[ \t]*[\\.][a-z].*$)";
    SEPARATOR = r"(?im-u);|^\s*go\s*$";
    DROPS = [
        r"(?i-u:^\s*drop\s+(?:database|schema|table|keyspace|owned|measurement|series|tablespace|collection)\b)",
        r"(?i-u:^\s*truncate\s)",
        r"(?i-u:^\s*alter\s+table\s[\s -~]*\b(?:drop\s+(?:column|partition)|truncate\s+partition|delete\s+where)\b)",
        // SurrealDB
        r"(?i-u:^\s*remove\s+(?:table|database|namespace)\s)",
        // Cypher
        r"(?i-u:\bdetach\s+delete\b)",
    ].join("|");
    /// What may stand before a statement and still let it run.
    PREAMBLE = r"(?i-u)^\s*(?:explain\s+\(?analyze\b\)?|with\s[\s -~]*?[()]\s*(?<verb>delete\s))";
    DELETES = r"(?i-u)^\s*delete\s+(?:from\s|\w+\s+from\s|[\w.]+\s+where\s)";
    UPDATES = r"(?i-u)^\s*update\s+[!-~]+\s+set\s";
    WHERE = r"(?i-u)\bwhere\b";
    ONE_ROW = r"(?i-u)\bwhere\s+[\w.]+\s*=\s*(?:\d+|''|\?|%s|\$\d)\s*$";
    ALWAYS_TRUE = r"(?i-u)\bwhere\s+(?:1\s*=\s*1|true|1)\s*$";
    TRANSACTION = r"(?i-u)^\s*(?:(?<begin>begin|start\s+transaction)|(?<rollback>rollback)|commit)(?:\s+(?:tran|transaction|work))?\s*$";
    CREATES = r"(?i-u)^\s*create\s+(?:temp\s+|temporary\s+)?table\s+([\w.]+)";
    ONE_TABLE = r"(?i-u)^\s*(?:drop\s+table(?:\s+if\s+exists)?|truncate(?:\s+table)?|delete\s+from)\s+([\w.]+)\s*$";
}

/// The statements that lose data for good, when `texts` are run one after another.
pub(super) fn destructive<'t>(texts: impl IntoIterator<Item = &'t str>) -> Vec<String> {
    let blank = |found: &regex::Captures| if found[0].starts_with('\'') { "''" } else { " " };
    let bare: Vec<_> = texts.into_iter().map(|text| INERT.replace_all(text, blank)).collect();
    let mut found = Vec::new();
    let mut created = Vec::new();
    // How many had been found when the open transaction began. A rollback takes the later ones back.
    let mut before_transaction = None;
    for statement in bare.iter().flat_map(|text| SEPARATOR.split(text)) {
        if let Some(step) = TRANSACTION.captures(statement) {
            if let Some(count) = before_transaction.filter(|_| step.name("rollback").is_some()) {
                found.truncate(count);
            }
            before_transaction = step.name("begin").map(|_| found.len());
        } else if let Some(table) = CREATES.captures(statement) {
            created.push(table[1].to_owned());
        } else if is_destructive(statement)
            && !ONE_TABLE.captures(statement).is_some_and(|table| created.iter().any(|name| *name == table[1]))
        {
            found.push(one_line(statement, 80));
        }
    }
    found
}

fn is_destructive(statement: &str) -> bool {
    let statement = &*PREAMBLE.replace(statement, "$verb");
    let reaches_all = ALWAYS_TRUE.is_match(statement);
    DROPS.is_match(statement)
        || DELETES.is_match(statement) && (reaches_all || !ONE_ROW.is_match(statement))
        || UPDATES.is_match(statement) && (reaches_all || !WHERE.is_match(statement))
}
