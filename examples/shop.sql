-- Tables and a view with a few rows, and no query: name this file before your own.
CREATE TABLE customer (id BIGINT, name STRING, country STRING);
CREATE TABLE purchase (id BIGINT, customer BIGINT, placed DATE, amount DECIMAL(10, 2));

INSERT INTO customer VALUES (1, 'Ines', 'PT'), (2, 'Kenji', 'JP'), (3, 'Mara', 'PT');
INSERT INTO purchase VALUES
  (100, 1, DATE '2024-01-15', 20.00),
  (101, 1, DATE '2024-02-03', 35.50),
  (102, 2, DATE '2024-02-20', 12.25);

CREATE VIEW spending AS
SELECT c.name, c.country, sum(p.amount) AS total
FROM customer c JOIN purchase p ON p.customer = c.id
GROUP BY c.name, c.country;
