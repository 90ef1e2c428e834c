-- A challenge that was made before there was an inbox gets its notice, without which
-- no page would count it or show its alert.
INSERT INTO inbox (user_id, number, kind, subject, happened_at, other_id, detail, times)
SELECT s.target_id,
    COALESCE(c.latest, 0) + ROW_NUMBER() OVER (PARTITION BY s.target_id ORDER BY s.created_at, s.id),
    'challenge-made', s.id, s.created_at, s.owner_id, 'theirs', 1
FROM seeks s
JOIN users u ON u.id = s.target_id
LEFT JOIN event_counters c ON c.user_id = s.target_id
WHERE s.status = 'open'
    AND NOT EXISTS (SELECT 1 FROM inbox n WHERE n.user_id = s.target_id AND n.subject = s.id);

-- Later notices are numbered after those.
INSERT INTO event_counters (user_id, latest)
SELECT user_id, MAX(number) FROM inbox GROUP BY user_id
ON CONFLICT (user_id) DO UPDATE SET latest = excluded.latest WHERE excluded.latest > event_counters.latest;
