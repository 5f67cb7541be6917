SELECT a, b + 1 AS n, n * 2 FROM t WHERE s LIKE 'x1%' AND NOT (a < 3 OR b IS NULL) ORDER BY 2 DESC NULLS LAST LIMIT 5 OFFSET 1
SELECT t.*, c FROM t LEFT JOIN u ON t.a = u.a AND k WHERE d BETWEEN 1.5 AND 7
SELECT * FROM t FULL JOIN u USING (a) NATURAL JOIN v ANTI JOIN t x ON x.b > 4
SELECT s, count(DISTINCT a) FILTER (WHERE f > 1e3), grouping(s) FROM t GROUP BY ROLLUP (s, y) HAVING max(b) > 2
SELECT a, b, grouping_id() FROM t GROUP BY GROUPING SETS ((a, b), (a), ()), CUBE (s) ORDER BY ALL
SELECT rank() OVER w, sum(b) OVER (PARTITION BY s ORDER BY a ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) n FROM t WINDOW w AS (ORDER BY y) QUALIFY n > 1
SELECT lag(a, 2, 0) IGNORE NULLS OVER (ORDER BY z), percentile_cont(0.5) WITHIN GROUP (ORDER BY f) FROM t GROUP BY a, z
SELECT (SELECT count(*) FROM u WHERE u.a < t.a) FROM t WHERE EXISTS (SELECT 1 FROM v WHERE v.b = t.b) OR a NOT IN (SELECT 2 FROM u)
SELECT * FROM t, LATERAL (SELECT max(u.a + t.a) m FROM u GROUP BY k ORDER BY 1 LIMIT 1) x WHERE (a, b) IN (TABLE v)
WITH w(i) AS (SELECT a FROM t), x AS (SELECT i + 1 j FROM w) SELECT * FROM w, x, w y WHERE w.i = j
WITH RECURSIVE w(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM w WHERE n < 5) SELECT sum(n) FROM w
SELECT a FROM t UNION SELECT 1.5 INTERSECT ALL (SELECT a FROM u EXCEPT SELECT b FROM v LIMIT 3)
SELECT * FROM (VALUES (1, 'p', NULL), (2L, "q", X'0A') AS w(i, j, k)) TABLESAMPLE (50 PERCENT)
SELECT CASE a WHEN 1 THEN s ELSE 'n' END, if(f > 0, 1, NULL), coalesce(b, 2), nullif(a, 3), a <=> b, -a DIV 2 FROM t
SELECT CAST(s AS DECIMAL(9, 2)), TRY_CAST(f AS TINYINT), a::STRING || 'x7', CAST(NULL AS MAP<INT, STRUCT<g: DATE>>) FROM t
SELECT l[0], m['k1'], r.q[1], r.*, named_struct('g', a).g, map(1, array(2, 3)) FROM u
SELECT transform(l, (x, i) -> x + i + a), aggregate(l, 0, (p, q) -> p + q), filter(sequence(1, 9), x -> x % 2 = 0) FROM u
SELECT * EXCEPT (r.p, c) FROM u LATERAL VIEW OUTER posexplode(l) e AS p, x
SELECT explode(m), a + 1 FROM u, range(3), inline(array(struct(1, 2)))
SELECT * FROM (SELECT a, b, s FROM t) PIVOT (sum(b) AS n, max(b) FOR s IN ('p1' AS p, 'q'))
SELECT * FROM v UNPIVOT INCLUDE NULLS (x FOR n IN (a, b AS c)) LIMIT 9
FROM t |> WHERE a > 1 |> EXTEND b + 1 AS n |> SET a = 2 |> DROP f |> AGGREGATE sum(n) GROUP BY s |> ORDER BY s |> AS w
SELECT y + INTERVAL 1 MONTH, z - INTERVAL '1 2:03' DAY TO MINUTE, DATE '2020-01-31', extract(YEAR FROM z), date_format(z, 'yyyy 1 MM') FROM t
SELECT substring(s FROM 1 FOR 2), trim(BOTH 'x' FROM s), position('a' IN s), 'a1' RLIKE '^a+1?$', s ILIKE ANY ('a%', '_') FROM t
SELECT round(2.55, 1), repeat('x', 3), to_number('12', '99'), from_json('{"g":1}', 'g INT'), to_timestamp('2020 1', 'yyyy M'), split('a1b', '1')
SELECT DISTINCT `a` /* 1 */, IDENTIFIER('b'), rand(1) FROM spark_catalog.default.t SORT BY a -- end
CREATE OR REPLACE TEMPORARY VIEW w (i) AS SELECT a + 1 FROM v; EXPLAIN SELECT i FROM w; DROP VIEW w
CREATE TABLE w (i INT DEFAULT 1, j VARCHAR(3) COMMENT 'c') USING parquet PARTITIONED BY (j); INSERT INTO w PARTITION (j = 'p') VALUES (2); TABLE w
CREATE DATABASE IF NOT EXISTS e; USE e; CREATE TABLE w AS SELECT 1 i; SELECT i FROM e.w; SELECT :p; DROP DATABASE e CASCADE
