-- A bound on decimals
SELECT id FROM player WHERE fee > 1;
SELECT id FROM player WHERE fee >= 2;
-- NULL is neither
SELECT id FROM player WHERE coach = 1 OR coach <> 1;
SELECT id FROM player;
-- The sign of zero
SELECT form FROM player WHERE form = 0;
SELECT 0e0 FROM player WHERE form = 0;
-- Floating-point sums do not associate
SELECT (form + 1e16) - 1e16 FROM player;
SELECT form + (1e16 - 1e16) FROM player;
-- A narrowing cast
SELECT CAST(fee AS INT) FROM player;
SELECT CAST(round(fee) AS INT) FROM player;
-- A cast that may give NULL
SELECT try_cast(pay AS TINYINT) FROM player;
SELECT pay FROM player;
-- A sum that may give NULL
SELECT try_add(pay, 1) - 1 FROM player;
SELECT pay FROM player;
-- The scale shows
SELECT CAST(pay AS DECIMAL(12, 1)) FROM player;
SELECT pay FROM player;
-- A column more
SELECT id, name FROM team;
SELECT id FROM team;
-- NOT IN is not NOT EXISTS
SELECT id FROM player WHERE id NOT IN (SELECT player FROM goal);
SELECT id FROM player WHERE NOT EXISTS (SELECT 1 FROM goal WHERE player = id);
-- A join makes duplicates
SELECT name FROM player WHERE id IN (SELECT player FROM goal);
SELECT name FROM player JOIN goal ON player = id;
-- A self-join without a key
SELECT a.kind FROM goal a JOIN goal b ON a.minute <=> b.minute;
SELECT kind FROM goal;
-- No foreign key is declared
SELECT p.id FROM player p JOIN team t ON p.team = t.id;
SELECT id FROM player;
-- A foreign key that may be NULL
SELECT f.id FROM fan f JOIN club c ON f.rival = c.code;
SELECT id FROM fan;
-- A check lets NULL pass, and the witness needs a parent
SELECT id FROM fan WHERE age >= 16;
SELECT id FROM fan;
-- A condition of a left join
SELECT t.id, p.id FROM team t LEFT JOIN player p ON p.team = t.id AND p.pay > 70000;
SELECT t.id, p.id FROM team t LEFT JOIN player p ON p.team = t.id WHERE p.pay > 70000;
-- The count of no rows
SELECT id, (SELECT count(*) FROM goal WHERE player = id) FROM player;
SELECT id, n FROM player LEFT JOIN (SELECT player, count(*) n FROM goal GROUP BY player) ON player = id;
-- A global aggregate of no rows
SELECT count(*) FROM goal;
SELECT count(*) FROM goal GROUP BY 'all';
-- Sums skip NULL apart
SELECT sum(minute + player) FROM goal;
SELECT sum(minute) + sum(player) FROM goal;
-- An average of averages
SELECT avg(pay) FROM player;
SELECT avg(a) FROM (SELECT avg(pay) a FROM player GROUP BY team);
-- Distinct counts do not add up
SELECT count(DISTINCT name) FROM player;
SELECT coalesce(sum(n), 0) FROM (SELECT count(DISTINCT name) n FROM player GROUP BY team);
-- A large group
SELECT team FROM player GROUP BY team HAVING count(*) > 20;
SELECT team FROM player GROUP BY team HAVING count(*) >= 20;
-- EXCEPT ALL counts copies
SELECT minute FROM goal EXCEPT ALL SELECT pay FROM player;
SELECT minute FROM goal LEFT ANTI JOIN player ON minute <=> pay;
-- A filter through a limit
SELECT * FROM (SELECT id, pay FROM player ORDER BY id LIMIT 10) WHERE pay > 5;
SELECT id, pay FROM player WHERE pay > 5 ORDER BY id LIMIT 10;
-- A limit pushed into an inner join
SELECT p.id FROM player p JOIN team t ON t.id = p.team ORDER BY p.id LIMIT 2;
SELECT p.id FROM (SELECT * FROM player ORDER BY id LIMIT 2) p JOIN team t ON t.id = p.team ORDER BY p.id LIMIT 2;
-- Too small a limit in a union
SELECT 1 FROM team UNION ALL SELECT 1 FROM goal LIMIT 3;
(SELECT 1 FROM team LIMIT 2) UNION ALL SELECT 1 FROM goal LIMIT 3;
-- The other end of a long list
SELECT id FROM player ORDER BY id LIMIT 100;
SELECT id FROM player ORDER BY id DESC LIMIT 100;
-- Only the order
SELECT id FROM player ORDER BY pay, id;
SELECT id FROM player ORDER BY pay DESC, id;
-- Where NULL sorts
SELECT coach FROM player ORDER BY coach;
SELECT coach FROM player ORDER BY coach NULLS LAST;
-- Ties in a rank
SELECT id, rank() OVER (ORDER BY pay) FROM player;
SELECT id, dense_rank() OVER (ORDER BY pay) FROM player;
-- A filter through a window
SELECT * FROM (SELECT pay, count(*) OVER (PARTITION BY team) FROM player) WHERE pay > 3;
SELECT pay, count(*) OVER (PARTITION BY team) FROM player WHERE pay > 3;
-- An outer generator
SELECT explode(tags) FROM goal;
SELECT explode_outer(tags) FROM goal;
-- Today
SELECT id FROM player WHERE born > current_date - 400;
SELECT id FROM player WHERE born > current_date - 30;
