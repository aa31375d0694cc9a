-- Every value is a hash of the row's number, so each run writes the same rows. Cubes make a few users and pages popular.
CREATE MACRO draw(id, salt, choices) AS (hash(id * 32 + salt) % choices::UBIGINT)::BIGINT;
CREATE MACRO skewed(id, salt, choices) AS floor(pow(draw(id, salt, 1000000007) / 1000000007, 3) * choices)::BIGINT;
CREATE MACRO pick(id, salt, choices) AS choices[1 + skewed(id, salt, len(choices))];

CREATE VIEW generated AS
SELECT
  id AS event_id,
  md5(id::VARCHAR) AS request_id,
  draw(visitor, 0, 1000000000000) AS user_id,
  draw(draw(id, 1, getvariable('row_count') * 2 // 5), 2, 1000000000000000) AS session_id,
  -- Ninety days, in which a row arrives up to a minute late.
  TIMESTAMP '2025-01-01' + to_microseconds(id * (7776000000000 // getvariable('row_count')) + draw(id, 3, 60000000)) AS event_time,
  pick(id, 4, ['view', 'scroll', 'click', 'search', 'add_to_cart', 'login', 'purchase', 'error']) AS event_type,
  'https://' || pick(page, 5, ['www', 'shop', 'blog', 'docs', 'news']) || '.site' || skewed(page, 6, 200) || '.example/'
    || pick(page, 7, ['products', 'articles', 'search', 'account', 'help', 'checkout']) || '/' || page
    || pick(page, 8, ['', '', '?ref=home', '?utm_source=mail&utm_campaign=spring', '?sort=price&page=2']) AS url,
  CASE WHEN draw(id, 9, 10) < 7
    THEN 'https://' || pick(id, 10, ['search', 'social', 'mail', 'video', 'forum']) || '.example/r/' || skewed(id, 11, 50000)
  END AS referrer,
  pick(visitor, 12, ['US', 'IN', 'DE', 'BR', 'GB', 'JP', 'FR', 'CA', 'MX', 'ES', 'IT', 'AU', 'KR', 'NL', 'PL', 'SE']) AS country,
  skewed(id, 13, 60000)::INTEGER AS duration_ms,
  CASE WHEN draw(id, 14, 20) = 0 THEN (skewed(id, 15, 100000) / 100)::DECIMAL(10, 2) END AS revenue,
  {
    os: pick(visitor, 16, ['Android', 'iOS', 'Windows', 'macOS', 'Linux']),
    browser: pick(visitor, 17, ['Chrome', 'Safari', 'Edge', 'Firefox']),
    width: (320 + 16 * draw(visitor, 18, 140))::INTEGER
  } AS device,
  ['tag' || skewed(id, 19, 500), 'tag' || skewed(id, 20, 500), 'tag' || skewed(id, 21, 500), 'tag' || skewed(id, 22, 500)][1:draw(id, 23, 5)] AS tags,
  '{"plan":"' || pick(visitor, 24, ['free', 'basic', 'team', 'enterprise']) || '","experiment":{"id":' || draw(id, 25, 300)
    || ',"variant":"' || pick(id, 26, ['control', 'a', 'b']) || '"},"items":' || draw(id, 27, 12)
    || ',"logged_in":' || (draw(id, 28, 3) > 0) || '}' AS properties
FROM (
  SELECT id, skewed(id, 29, getvariable('row_count') // 10) AS visitor, skewed(id, 30, getvariable('row_count') // 10) AS page
  FROM range(getvariable('row_count')) AS ids(id));
