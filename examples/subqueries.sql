-- Correlated subqueries, which the optimizer turns into joins. Needs shop.sql before it.
SELECT name
FROM customer c
WHERE NOT EXISTS (SELECT 1 FROM purchase p WHERE p.customer = c.id);

SELECT id, amount
FROM purchase p
WHERE amount > (SELECT avg(amount) FROM purchase other WHERE other.customer = p.customer);
