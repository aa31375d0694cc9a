-- group_by_string
SELECT url, count(*) AS views, avg(duration_ms) FROM events GROUP BY url ORDER BY views DESC, url LIMIT 20;

-- group_by_millions
SELECT session_id, count(*) AS events, sum(duration_ms) AS duration, max(event_time)
FROM events GROUP BY session_id ORDER BY duration DESC, session_id LIMIT 20;

-- count_distinct
SELECT count(DISTINCT user_id), count(DISTINCT url) FROM events;

-- count_distinct_by_group
SELECT country, count(DISTINCT user_id), count(*) FROM events GROUP BY country ORDER BY country;

-- like
SELECT count(*), min(url) FROM events WHERE url LIKE '%/checkout/%utm_campaign%' OR referrer LIKE '%forum%';

-- regexp_matches
SELECT count(*) FROM events WHERE regexp_matches(url, '/(products|articles)/[0-9]*7\?');

-- regexp_extract
SELECT regexp_extract(url, '^https?://([^/]+)/', 1) AS host, count(*) AS views
FROM events GROUP BY host ORDER BY views DESC, host LIMIT 20;

-- date_trunc
SELECT date_trunc('hour', event_time) AS hour, count(*), sum(revenue) FROM events GROUP BY hour ORDER BY hour;

-- top_n_wide
SELECT * FROM events ORDER BY duration_ms DESC, event_id LIMIT 100;

-- full_sort
SELECT sum(place * duration_ms), sum(place * length(url))
FROM (SELECT row_number() OVER () AS place, * FROM (SELECT url, duration_ms FROM events ORDER BY url, event_id));

-- latest_per_key
SELECT event_type, count(*), sum(duration_ms), max(url)
FROM (
  SELECT event_type, duration_ms, url FROM events
  QUALIFY row_number() OVER (PARTITION BY user_id ORDER BY event_time DESC, event_id) = 1)
GROUP BY event_type ORDER BY event_type;

-- running_sum
SELECT sum(running), max(running)
FROM (SELECT sum(duration_ms) OVER (PARTITION BY user_id ORDER BY event_time, event_id) AS running FROM events);

-- median
SELECT country, median(duration_ms), quantile_cont(duration_ms, 0.99) FROM events GROUP BY country ORDER BY country;

-- struct_fields
SELECT device.os, device.browser, count(*), avg(device.width) FROM events GROUP BY ALL ORDER BY 1, 2;

-- unnest
SELECT tag, count(*) AS uses, sum(duration_ms)
FROM (SELECT unnest(tags) AS tag, duration_ms FROM events) GROUP BY tag ORDER BY uses DESC, tag LIMIT 20;

-- json_extract
SELECT properties ->> '$.experiment.variant' AS variant, count(*), sum((properties ->> 'items')::INTEGER)
FROM events GROUP BY variant ORDER BY variant;

-- needle
SELECT * FROM events WHERE request_id = md5('7777');
