CREATE TABLE emp (id INT NOT NULL, name STRING, dept INT, pay DECIMAL(7,2), boss INT, hired DATE, tags ARRAY<STRING>);
CREATE TABLE dept (id INT, name STRING, budget BIGINT);
CREATE TABLE nobody (id INT, name STRING);
INSERT INTO emp VALUES
  (1, 'ann', 10, 100.00, NULL, DATE '2020-01-31', array('x', 'y')),
  (2, 'Bob', 10, 80.50, 1, DATE '2020-02-02', array()),
  (3, 'émile', 20, 80.50, 1, DATE '2021-06-15', NULL),
  (4, 'Zoe', 20, NULL, 3, NULL, array('z', NULL)),
  (5, NULL, NULL, 33.33, 3, DATE '2020-02-03', array('x')),
  (6, '_kim', 40, 7.00, 5, DATE '2021-06-15', array('y', 'y'));
INSERT INTO dept VALUES (10, 'tools', 500), (20, 'Toys', NULL), (30, 'ann', 70), (NULL, 'limbo', 5), (20, 'toys', 9);
