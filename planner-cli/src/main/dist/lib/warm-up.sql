-- The launcher plans this once, to learn which classes to keep ready.
CREATE TABLE shop (id BIGINT NOT NULL, name VARCHAR(40), region STRING, opened DATE) USING parquet;
CREATE TABLE sale (shop BIGINT, item CHAR(8), units INT, price DECIMAL(12, 2), rate DOUBLE, sold TIMESTAMP);
INSERT INTO shop VALUES (1, 'Nook', 'north', DATE '2021-03-04');
INSERT INTO sale VALUES (1, 'tea', 2, 3.50, 0.2, TIMESTAMP '2024-01-02 03:04:05');
CREATE VIEW northern AS SELECT * FROM shop WHERE region IN ('north', 'east') OR name LIKE 'N%';

CREATE TABLE summary AS
SELECT name, sum(price * (1 - 0.1) * units) AS total, avg(rate) AS rate, count(DISTINCT item) AS items
FROM northern, sale
WHERE id = shop AND opened >= DATE '2020-01-01' - INTERVAL '1' YEAR AND units BETWEEN 1 AND 9
GROUP BY name HAVING count(*) > 0 ORDER BY total DESC LIMIT 10;

SELECT s.name, sum(price * units) AS revenue
FROM shop s, summary m, sale
WHERE s.id = shop AND m.name = s.name AND region = 'north' AND opened < date_add('2020-01-01', 30)
GROUP BY s.name ORDER BY revenue DESC;

WITH best AS (SELECT shop, max(price) AS top FROM sale GROUP BY ROLLUP (shop))
SELECT upper(substring(name, 1, 3)), CASE WHEN top IS NULL THEN 0 ELSE round(top / 2) END,
       rank() OVER (PARTITION BY region ORDER BY top)
FROM shop s LEFT JOIN best ON s.id = best.shop
WHERE EXISTS (SELECT 1 FROM sale WHERE shop = s.id) AND id NOT IN (SELECT shop FROM best)
  AND extract(YEAR FROM opened) < (SELECT min(units) FROM sale WHERE shop = s.id);

SELECT id, coalesce(name, CAST(id AS STRING)) FROM shop UNION SELECT * FROM VALUES (1, 'a'), (2, NULL);

SELECT nmae, uper(region) FROM shop;
