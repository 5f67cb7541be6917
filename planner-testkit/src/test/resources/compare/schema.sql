CREATE TABLE team (id INT PRIMARY KEY, name STRING NOT NULL, city STRING);
CREATE TABLE player (
  id INT PRIMARY KEY, name STRING NOT NULL, team INT NOT NULL, coach INT, pay INT NOT NULL,
  fee DECIMAL(10, 2), born DATE, form DOUBLE, active BOOLEAN);
CREATE TABLE goal (player INT, minute INT, kind STRING, tags ARRAY<STRING>);
CREATE TABLE club (id INT PRIMARY KEY, code STRING NOT NULL UNIQUE, name STRING);
CREATE TABLE fan (
  id INT PRIMARY KEY, club INT NOT NULL REFERENCES club (id), rival STRING REFERENCES club (code),
  age INT CHECK (age >= 16), tier STRING NOT NULL CHECK (tier IN ('gold', 'iron')));
