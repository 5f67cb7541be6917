-- Each of these must give the interpreter's rows, both as it is analyzed and as it is optimized.

-- Operators and conditions
SELECT id, i + 1, i - l, i * 2, -i, +i, abs(i), i / 2, l div 3, i % 3, pmod(i, 3), pmod(i, -3), i & 3, i | 8 FROM t;
SELECT id, m + m, m - 1, m * m, m / 3, -m, abs(m), m % 2, CAST(m AS DECIMAL(30, 2)) / 7.0001 FROM t;
SELECT id, d + 1, d * d, d / 4, -d, sign(d), pow(d, 2), exp(d / 10), sqrt(abs(d)), ln(d), log10(i), sin(d), atan2(d, 2) FROM t;
SELECT id, round(m), round(m, 1), round(m, -1), round(d), round(i, -1), ceil(m), floor(m), ceil(d), floor(d), ceil(i) FROM t;
SELECT id, i = l, i <> l, i <=> NULL, i < l, i <= l, i > l, i >= l, i IN (7, 0), i NOT IN (7, NULL), i IN (l, 2) FROM t;
SELECT id, b AND i > 0, b OR i > 0, NOT b, b IS TRUE, b IS NOT FALSE, s IS NULL, i BETWEEN 0 AND l FROM t;
SELECT id, coalesce(i, id), nullif(i, 7), if(b, 'y', 'n'), CASE i WHEN 7 THEN 1 WHEN 0 THEN 2 END, least(i, l, 1), greatest(i, id) FROM t;
SELECT id, nullif((SELECT max(i) FROM u), l - 3), (SELECT min(i) FROM u) BETWEEN i AND l FROM t;
SELECT id, CASE WHEN i <> 0 THEN 14 div i END FROM t;

-- Casts
SELECT id, CAST(m AS INT), CAST(d AS BIGINT), CAST(m AS DECIMAL(5, 1)), CAST(m AS DOUBLE), CAST(i AS DECIMAL(5, 2)) FROM t;
SELECT id, CAST(b AS INT), CAST(b AS STRING), CAST(i AS BOOLEAN), CAST(i AS STRING), CAST(m AS STRING), CAST(born AS STRING) FROM t;
SELECT CAST(s AS INT) + 1 FROM u WHERE id = 9;
SELECT id, CAST(CAST(born AS TIMESTAMP_NTZ) AS DATE) FROM t;

-- Strings
SELECT id, upper(s), lower(s), length(s), s || '!', s || '-' || s || id, concat_ws(', ', s, 'z', s) FROM t;
SELECT id, substr(s, 2), substr(s, 0, 2), substr(s, 2, -1), substr(s, -3), substr(s, -3, 2), substr(s, -8, 6), substr(s, i, 3) FROM t;
SELECT id, left(s, 2), left(s, i), right(s, 2), right(s, i), lpad(s, 7, '.-'), rpad(s, i, '.') FROM t;
SELECT id, trim(s), ltrim(s), rtrim(s), trim(BOTH 'Ae' FROM s), btrim(s, 'pe'), replace(s, 'p', 'PP'), replace('a pie', s, '?') FROM t;
SELECT id, s LIKE 'A%', s LIKE '%pie', s LIKE '%a%', s LIKE '_ie', s ILIKE 'a%E', instr(s, 'p'), locate('ie', s) FROM t;
SELECT id, contains(s, '%'), contains('a pie', s), startswith(s, 'a%'), endswith(s, '_c') FROM t;

-- Dates
SELECT id, year(born), quarter(born), month(born), day(born), extract(YEAR FROM born), extract(DAY FROM born) FROM t;
SELECT id, born + 1, 1 + born, born - 30, date_add(born, 366), born + INTERVAL 1 MONTH, born - INTERVAL 2 DAYS, add_months(born, 12) FROM t;
SELECT id FROM t WHERE born BETWEEN DATE '1969-07-20' AND DATE '2023-12-31';

-- Rows that are written out
SELECT 1, 'x', NULL, 2.50, DATE '2020-01-02';
SELECT * FROM VALUES (1, 'a'), (NULL, 'b');
SELECT * FROM VALUES (1 + 1), (abs(-3));
SELECT id FROM t WHERE false;
SELECT y, x FROM VALUES (1, 2, 3) v(x, y, z);

-- Joins
SELECT t.id, u.id FROM t JOIN u ON t.i = u.i;
SELECT t.id, u.id FROM t LEFT JOIN u ON t.i = u.i AND u.s <> 'x';
SELECT t.id, u.id, u.id IS NULL FROM t RIGHT JOIN u ON t.i <=> u.i AND t.id > 1;
SELECT id, t.id IS NULL, u.s FROM t FULL JOIN u USING (id);
SELECT count(*) FROM t, u, t v;
SELECT id FROM t SEMI JOIN u ON t.i = u.i;
SELECT id FROM t ANTI JOIN u ON t.i = u.i;
SELECT 1 FROM (SELECT 1) LEFT JOIN nothing ON true;

-- Subqueries, and the joins that they become
SELECT id FROM t WHERE i NOT IN (SELECT i FROM u WHERE id <> 3);
SELECT id FROM t WHERE i NOT IN (SELECT i FROM u);
SELECT id, EXISTS (SELECT 1 FROM u WHERE u.i = t.i), EXISTS (SELECT 1 FROM u WHERE u.i > t.i) FROM t;
SELECT id, i IN (SELECT i FROM u), i IN (SELECT i FROM u WHERE u.id > t.id), id IN (SELECT id FROM u), i IN (SELECT i FROM nothing) FROM t;
SELECT id, (i, s) IN (SELECT i, s FROM u WHERE id <> 3) FROM t;
SELECT id, (SELECT s FROM u WHERE u.id = t.id), (SELECT count(*) FROM u WHERE u.i = t.i), (SELECT i FROM nothing) FROM t;
SELECT id FROM t WHERE i > (SELECT min(i) FROM u);

-- Aggregates
SELECT count(*), count(i), count(DISTINCT i), count(i, b), count_if(b), sum(i), sum(DISTINCT i), sum(m), sum(d), avg(i), avg(m) FROM t;
SELECT min(i), max(m), min(born), min(b), max(b), bool_and(b), bool_or(b), min(s), max(s) FROM t;
SELECT count(*), sum(i), min(s), max(s), count(s) FROM nothing;
SELECT i % 2, min(s), max(s) FILTER (WHERE id > 1), count(*), sum(l) FROM t GROUP BY i % 2;
SELECT sum(14 div i) FILTER (WHERE i <> 0), count(*) FILTER (WHERE b) FROM t;
SELECT b, i, i AS again, sum(l), sum(l) + 1 FROM t GROUP BY b, i, i HAVING count(*) > 0;
SELECT * FROM (SELECT i, s FROM u) PIVOT (sum(i) FOR s IN ('x', 'pie'));
SELECT count(*) FROM nothing GROUP BY 'constant';
SELECT 1 FROM (SELECT count(*) FROM nothing);
SELECT DISTINCT i, 1 FROM t;
SELECT i, b, count(*), grouping(i), grouping(b), grouping_id() FROM t GROUP BY CUBE (i, b);
SELECT i, b, s, sum(id) FROM t GROUP BY GROUPING SETS ((s), (b, i), ());
SELECT i, b, grouping_id(), sum(id) FROM t GROUP BY b, ROLLUP (i);
SELECT i, count(*), grouping(i) FROM nothing GROUP BY ROLLUP (i);
SELECT 1 FROM t GROUP BY GROUPING SETS ((), ());
SELECT i, count(*) FROM t GROUP BY GROUPING SETS ((i), (i), ());

-- Windows
SELECT id, row_number() OVER (ORDER BY id DESC), rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w FROM t WINDOW w AS (ORDER BY i NULLS LAST);
SELECT id, lag(i) OVER w, lead(i, 2, -1) OVER w, ntile(4) OVER w, first_value(s) OVER w, last_value(s) OVER w, nth_value(i, 2) OVER w FROM t WINDOW w AS (ORDER BY id);
SELECT id, sum(m) OVER (PARTITION BY i), avg(i) OVER (ORDER BY i), count(*) OVER (), max(s) OVER (PARTITION BY b), count(*) FILTER (WHERE b) OVER () FROM t;
SELECT id, sum(l) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING), sum(l) OVER (ORDER BY id DESC RANGE BETWEEN 0 PRECEDING AND 2 FOLLOWING) FROM t;

-- Sets, order and CTEs
SELECT i FROM t UNION ALL SELECT id FROM u UNION ALL SELECT NULL;
SELECT i FROM t UNION SELECT i FROM u;
SELECT i FROM t INTERSECT SELECT i FROM u;
SELECT i FROM t INTERSECT ALL SELECT i FROM u;
SELECT id FROM t EXCEPT SELECT i FROM u;
SELECT i FROM t EXCEPT ALL SELECT i FROM u WHERE id > 1;
SELECT count(*) FROM (SELECT s FROM t UNION ALL SELECT s FROM u);
SELECT id FROM t ORDER BY i DESC NULLS FIRST, -id;
SELECT id FROM t ORDER BY i, id LIMIT 3 OFFSET 1;
SELECT id FROM t ORDER BY id OFFSET 4;
SELECT id FROM t LIMIT 0;
WITH sums AS (SELECT i, sum(l) AS total FROM t GROUP BY i), large AS (SELECT * FROM sums WHERE total > 2)
SELECT a.i, b.total FROM large a JOIN sums b ON a.total > b.total WHERE a.total < (SELECT max(total) FROM large);
WITH top AS (SELECT id, i FROM t ORDER BY i DESC, id LIMIT 2) SELECT a.id, b.id FROM top a, top b;
