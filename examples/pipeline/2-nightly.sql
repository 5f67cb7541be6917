CREATE TEMPORARY VIEW sold AS
SELECT day, customer, item.price FROM orders LATERAL VIEW explode(items) AS item WHERE day = DATE '${day}';

INSERT INTO sales
SELECT day, address.country, sum(price) FROM sold JOIN customers ON customer = id GROUP BY ALL;

MERGE INTO totals t
USING (SELECT country, sum(amount) AS amount FROM sales GROUP BY country) s ON t.country = s.country
WHEN MATCHED THEN UPDATE SET amount = s.amount
WHEN NOT MATCHED THEN INSERT *;

OPTIMIZE totals;
