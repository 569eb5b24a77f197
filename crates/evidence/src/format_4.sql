ALTER TABLE sessions ADD COLUMN host TEXT;

-- What happened, as JSON that is worded when it is shown. Earlier rows keep the words that they have.
ALTER TABLE decisions ADD COLUMN account TEXT NOT NULL DEFAULT '""';
ALTER TABLE decisions ADD COLUMN is_for_the_model INTEGER NOT NULL DEFAULT 0;
UPDATE decisions SET
    is_for_the_model = kind IN ('recall', 'warn', 'notice', 'hold', 'invite') OR (kind = 'rule' AND text GLOB 'Steersman*'),
    account = json_quote(CASE WHEN kind IN ('hold', 'unverified') THEN reason ELSE text END);

UPDATE moments SET detail = json_set(json_remove(detail, '$.inChinese'), '$.evidence', json_object(
    'id', 'common-kept',
    'args', json_object('english', detail ->> 'evidence', 'chinese', detail ->> 'inChinese')))
WHERE detail ->> 'kind' = 'claim' AND detail ->> 'inChinese' IS NOT NULL;

-- The user has seen this loss, and wants no more word of it.
ALTER TABLE moments ADD COLUMN is_dismissed INTEGER NOT NULL DEFAULT 0;
