-- A bound on integers
SELECT id FROM player WHERE pay > 1 AND pay < 3;
SELECT id FROM player WHERE 2 = pay;
-- Implied predicates, with arithmetic
SELECT id FROM player WHERE pay + coach > 10 AND coach < 3;
SELECT id FROM player WHERE pay > 7 AND coach <= 2 AND 10 - pay < coach;
-- Strings in their order
SELECT id FROM team WHERE name > 'm' AND name > 'c' AND name <> 'b';
SELECT id FROM team WHERE NOT name <= 'm';
-- Dates are whole days
SELECT id FROM player WHERE born BETWEEN DATE '2000-01-01' AND DATE '2000-12-31';
SELECT id FROM player WHERE born > DATE '1999-12-31' AND born < DATE '2001-01-01';
-- Two spellings of one function
SELECT extract(YEAR FROM born), date_part('month', born), dayofmonth(born), substr(name, 2), ucase(name), nvl(coach, 0) FROM player;
SELECT year(born), month(born), day(born), substring(name, 2), upper(name), coalesce(coach, 0) FROM player;
-- Floating-point sums commute
SELECT form + pay FROM player WHERE form > 0;
SELECT pay + form FROM player WHERE 0 < form;
-- LIKE as a prefix test
SELECT id FROM team WHERE name LIKE 'a%';
SELECT id FROM team WHERE startswith(name, 'a');
-- The order of joins and unions
SELECT p.name FROM player p, team t, goal g WHERE p.team = t.id AND g.player = p.id UNION ALL SELECT name FROM team;
SELECT name FROM team UNION ALL SELECT p.name FROM goal g JOIN player p ON p.id = g.player JOIN team t ON t.id = p.team;
-- A self-join on a key
SELECT a.name, b.pay FROM player a JOIN player b ON a.id = b.id;
SELECT name, pay FROM player;
-- A self-join on a second key
SELECT a.name, b.id FROM club a JOIN club b ON a.code = b.code;
SELECT name, id FROM club;
-- A self-join without a key, turned round
SELECT a.minute, b.kind FROM goal a JOIN goal b ON a.minute < b.minute;
SELECT b.minute, a.kind FROM goal a JOIN goal b ON a.minute > b.minute;
-- A left join on a key that nothing reads
SELECT p.name FROM player p LEFT JOIN team t ON p.team = t.id;
SELECT name FROM player;
-- A join along a foreign key
SELECT f.id FROM fan f JOIN club c ON f.club = c.id;
SELECT id FROM fan;
-- A foreign key that may be NULL, to a second key
SELECT f.id FROM fan f JOIN club c ON f.rival = c.code;
SELECT id FROM fan WHERE rival IS NOT NULL;
-- Checks
SELECT id FROM fan WHERE age > 10 AND tier <> 'gold';
SELECT id FROM fan WHERE age IS NOT NULL AND tier = 'iron';
-- OR as a union of disjoint parts
SELECT minute FROM goal WHERE minute < 10 OR minute > 80;
SELECT minute FROM goal WHERE minute > 80 UNION ALL SELECT minute FROM goal WHERE minute < 10;
-- A sum over disjoint parts
SELECT count(*), sum(minute) FROM goal WHERE minute < 10 OR minute > 80;
SELECT count(*), sum(minute) FROM (SELECT minute FROM goal WHERE minute > 80 UNION ALL SELECT minute FROM goal WHERE minute < 10);
-- A full join as its parts
SELECT g.minute, t.name FROM goal g FULL JOIN team t ON g.kind = t.city;
SELECT g.minute, t.name FROM team t LEFT JOIN goal g ON g.kind = t.city UNION ALL SELECT minute, NULL FROM goal g LEFT ANTI JOIN team t ON g.kind = t.city;
-- An anti join as a left join
SELECT name FROM player p WHERE NOT EXISTS (SELECT 1 FROM goal WHERE player = p.id);
SELECT name FROM player p LEFT JOIN goal g ON g.player = p.id WHERE g.player IS NULL;
-- NOT IN, with its NULLs
SELECT id FROM player WHERE coach NOT IN (SELECT player FROM goal);
SELECT id FROM player WHERE NOT EXISTS (SELECT 1 FROM goal WHERE player = coach OR player IS NULL OR coach IS NULL);
-- IN as counts and a left join
SELECT id, coach IN (SELECT player FROM goal) FROM player;
SELECT id, CASE WHEN n = 0 THEN false WHEN coach IS NULL THEN NULL WHEN hit IS NOT NULL THEN true WHEN known < n THEN NULL ELSE false END
FROM player CROSS JOIN (SELECT count(*) n, count(player) known FROM goal) LEFT JOIN (SELECT DISTINCT player, true hit FROM goal) ON coach = player;
-- A greatest value, and no greater one
SELECT id FROM player WHERE pay = (SELECT max(pay) FROM player);
SELECT id FROM player p WHERE NOT EXISTS (SELECT 1 FROM player q WHERE q.pay > p.pay);
-- A correlated count, which is 0 without rows
SELECT id, (SELECT count(*) FROM goal WHERE player = p.id) FROM player p;
SELECT id, coalesce(n, 0) FROM player LEFT JOIN (SELECT player, count(*) n FROM goal GROUP BY player) ON player = id;
-- A count over a left join
SELECT p.id, count(g.player) FROM player p LEFT JOIN goal g ON g.player = p.id GROUP BY p.id;
SELECT id, (SELECT count(*) FROM goal WHERE player = p.id) FROM player p;
-- A correlated average
SELECT id FROM player p WHERE fee > (SELECT avg(fee) FROM player WHERE team = p.team);
SELECT id FROM player JOIN (SELECT team t, avg(fee) mean FROM player GROUP BY team) ON t = team WHERE fee > mean;
-- A window as a join
SELECT id, sum(pay) OVER (PARTITION BY team) FROM player;
SELECT id, total FROM player JOIN (SELECT team t, sum(pay) total FROM player GROUP BY team) ON t = team;
-- Aggregates below both sides of a join
SELECT t.city, sum(p.pay), min(p.coach), count(*), max(t.name) FROM player p JOIN team t ON p.name = t.city GROUP BY t.city;
SELECT city, sum(s * m), min(low), sum(n * m), max(high)
FROM (SELECT name, sum(pay) s, min(coach) low, count(*) n FROM player GROUP BY name) JOIN (SELECT city, count(*) m, max(name) high FROM team GROUP BY city) ON name = city GROUP BY city;
-- The same, with one row in each group
SELECT p.name, sum(p.coach) FROM player p JOIN goal g ON p.name = g.kind GROUP BY p.name;
SELECT name, s * m FROM (SELECT name, sum(coach) s FROM player GROUP BY name) JOIN (SELECT kind, count(*) m FROM goal GROUP BY kind) ON name = kind;
-- A global sum below a join
SELECT sum(p.pay) FROM player p JOIN goal g ON p.name = g.kind;
SELECT sum(s * m) FROM (SELECT name, sum(pay) s FROM player GROUP BY name) JOIN (SELECT kind, count(*) m FROM goal GROUP BY kind) ON name = kind;
-- An aggregate below a left join
SELECT t.name, sum(p.pay) FROM team t LEFT JOIN player p ON p.team = t.id GROUP BY t.name;
SELECT t.name, sum(s) FROM team t LEFT JOIN (SELECT team, sum(pay) s FROM player GROUP BY team) ON team = t.id GROUP BY t.name;
-- Aggregates through a union
SELECT kind, count(minute), avg(minute) FROM (TABLE goal UNION ALL TABLE goal) GROUP BY kind;
SELECT kind, sum(n), sum(s) / sum(n) FROM (SELECT kind, count(minute) n, sum(minute) s FROM goal GROUP BY 1 UNION ALL SELECT kind, count(minute), sum(minute) FROM goal GROUP BY 1) GROUP BY kind;
-- CASE, FILTER and count_if
SELECT sum(CASE WHEN active THEN fee END), count(CASE WHEN pay > 5 THEN 1 END), min(CASE WHEN active THEN pay END) FROM player;
SELECT sum(fee) FILTER (WHERE active), count_if(pay >= 6), min(pay) FILTER (WHERE active = true) FROM player;
-- Sums are linear
SELECT team, sum(2 * pay + 1) FROM player GROUP BY team;
SELECT team, 2 * sum(pay) + count(*) FROM player GROUP BY team;
-- Several DISTINCT aggregates as joins
SELECT team, count(DISTINCT name), sum(DISTINCT coach) FROM player GROUP BY team;
SELECT a.team, n, s FROM (SELECT team, count(name) n FROM (SELECT DISTINCT team, name FROM player) GROUP BY team) a
JOIN (SELECT team, sum(coach) s FROM (SELECT DISTINCT team, coach FROM player) GROUP BY team) b ON a.team <=> b.team;
-- DISTINCT aggregates as grouping sets
SELECT team, count(DISTINCT name), sum(pay) FROM player GROUP BY team;
SELECT team, count(name) FILTER (WHERE g = 0), min(s) FILTER (WHERE g = 1)
FROM (SELECT team, name, sum(pay) s, grouping(name) g FROM player GROUP BY GROUPING SETS ((team, name), (team))) GROUP BY team;
-- ROLLUP as a union
SELECT team, sum(pay) FROM player GROUP BY ROLLUP (team);
SELECT NULL, sum(pay) FROM player UNION ALL SELECT team, sum(pay) FROM player GROUP BY team;
-- Any aggregate, with HAVING on a key
SELECT team, stddev(pay), sum(form) FROM player GROUP BY team HAVING team > 3;
SELECT team, stddev(pay), sum(form) FROM player WHERE team >= 4 GROUP BY team;
-- Any aggregate of one row
SELECT id, avg(pay), max(name), bool_and(active) FROM player GROUP BY id;
SELECT id, pay / 1, name, active FROM player;
-- A count as a test for rows
SELECT id FROM player p WHERE (SELECT count(*) FROM goal WHERE player = p.id) > 0;
SELECT DISTINCT id FROM player JOIN goal ON player = id;
-- INTERSECT as a count of branches
SELECT kind FROM goal INTERSECT SELECT city FROM team;
SELECT kind FROM (SELECT DISTINCT kind FROM goal UNION ALL SELECT DISTINCT city FROM team) GROUP BY kind HAVING count(*) = 2;
-- INTERSECT ALL commutes
SELECT kind FROM goal INTERSECT ALL SELECT city FROM team;
SELECT city FROM team INTERSECT ALL SELECT kind FROM goal;
-- A filter through EXCEPT ALL
SELECT * FROM (SELECT minute FROM goal EXCEPT ALL SELECT pay FROM player) WHERE minute > 5;
SELECT minute FROM goal WHERE minute > 5 EXCEPT ALL SELECT pay FROM player WHERE pay > 5;
-- UNION as OR
SELECT minute FROM goal WHERE kind = 'a' UNION SELECT minute FROM goal WHERE player > 3;
SELECT DISTINCT minute FROM goal WHERE player > 3 OR kind = 'a';
-- A limit pushed into a left join
SELECT p.name, g.kind FROM player p LEFT JOIN goal g ON g.player = p.id ORDER BY p.pay LIMIT 10;
SELECT p.name, g.kind FROM (SELECT * FROM player ORDER BY pay LIMIT 10) p LEFT JOIN goal g ON g.player = p.id ORDER BY p.pay LIMIT 10;
-- A limit pushed into a union
SELECT name FROM team UNION ALL SELECT kind FROM goal LIMIT 3;
(SELECT name FROM team LIMIT 3) UNION ALL (SELECT kind FROM goal LIMIT 3) LIMIT 3;
-- A limit pushed into a cross join
SELECT name, kind FROM team, goal LIMIT 2;
SELECT name, kind FROM (TABLE team LIMIT 2), (TABLE goal LIMIT 2) LIMIT 2;
-- Stacked limits
SELECT * FROM (SELECT name FROM team ORDER BY name LIMIT 10) ORDER BY name LIMIT 5;
SELECT name FROM team ORDER BY name LIMIT 5;
-- A limit that cuts nothing
SELECT * FROM (SELECT name FROM team ORDER BY city LIMIT 5) ORDER BY name LIMIT 10;
SELECT * FROM (SELECT name FROM team ORDER BY city LIMIT 5) ORDER BY name;
-- A limit under EXISTS
SELECT id FROM player p WHERE EXISTS (SELECT 1 FROM goal WHERE player = p.id LIMIT 5);
SELECT id FROM player WHERE id IN (SELECT player FROM goal);
-- A limit in a join
SELECT t.name FROM (SELECT name, id FROM team WHERE id > 1 ORDER BY city LIMIT 5) t JOIN goal ON player = id;
SELECT t.name FROM goal JOIN (SELECT * FROM team WHERE id >= 2 ORDER BY city LIMIT 5) t ON id = player;
-- Sort keys after a unique one
SELECT name FROM player ORDER BY id, pay DESC;
SELECT name FROM player ORDER BY id NULLS LAST;
-- Only one query promises an order
SELECT name FROM player ORDER BY pay;
SELECT name FROM player;
-- A filter on the partition of a window
SELECT * FROM (SELECT team, rank() OVER (PARTITION BY team ORDER BY pay), row_number() OVER (PARTITION BY team ORDER BY name) FROM player) WHERE team > 3;
SELECT team, rank() OVER (PARTITION BY team ORDER BY pay), row_number() OVER (PARTITION BY team ORDER BY name) FROM player WHERE team > 3;
-- The first value of a frame
SELECT first_value(pay) OVER w FROM player WINDOW w AS (PARTITION BY team ORDER BY name ROWS UNBOUNDED PRECEDING);
SELECT nth_value(pay, 1) OVER w FROM player WINDOW w AS (PARTITION BY team ORDER BY name ROWS UNBOUNDED PRECEDING);
-- A filter through a generator
SELECT tag FROM goal LATERAL VIEW explode(tags) AS tag WHERE minute > 3 AND exists(tags, t -> t = kind);
SELECT explode(tags) FROM (SELECT * FROM goal WHERE exists(tags, t -> t = kind) AND minute >= 4);
-- A shared CTE
WITH pays AS (SELECT team, sum(pay) s FROM player GROUP BY team) SELECT a.team FROM pays a JOIN pays b ON a.team = b.team AND b.s > 9;
SELECT team FROM player GROUP BY team HAVING sum(pay) >= 10;
-- A recursive CTE that both have
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT name FROM n JOIN team ON id = i;
WITH RECURSIVE m(j) AS (SELECT 1 UNION ALL SELECT j + 1 FROM m WHERE j < 5) SELECT name FROM team, m WHERE j = id;
