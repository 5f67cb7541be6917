CREATE TABLE t (id INT NOT NULL, i INT, l BIGINT, d DOUBLE, m DECIMAL(7, 2), s STRING, b BOOLEAN, born DATE);
INSERT INTO t VALUES
  (1, 7, 10, 2.5, 12.35, 'Apple pie', true, DATE '2024-01-31'),
  (2, -7, -3, -2.5, -12.55, '  pad ', false, DATE '2023-12-31'),
  (3, 0, 4000000000, 0.25, 0.05, '', true, DATE '1969-07-20'),
  (4, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (5, 7, 2, 100, 99.99, 'a%b_c', false, DATE '2024-02-29'),
  (6, 2, 2, 1, 3.00, 'pie', NULL, DATE '2024-02-29');
CREATE TABLE u (id INT NOT NULL, i INT, s STRING);
INSERT INTO u VALUES (1, 7, 'x'), (2, 7, 'y'), (3, NULL, NULL), (5, 2, 'pie'), (9, 1, '12');
CREATE TABLE nothing (id INT NOT NULL, i INT, s STRING);
