-- Two limits may take different rows
SELECT id FROM (TABLE team LIMIT 1) EXCEPT SELECT id FROM (TABLE team LIMIT 1);
SELECT id FROM team WHERE false;
-- Two windows may break a tie in different ways
SELECT id, row_number() OVER (ORDER BY pay) FROM player EXCEPT SELECT id, row_number() OVER (ORDER BY pay) FROM player;
SELECT id, 0 FROM player WHERE false;
-- Chance
SELECT id FROM team WHERE rand() < 0.1;
SELECT id FROM team WHERE rand() < 0.2;
-- Beyond linear arithmetic
SELECT id FROM player WHERE pay % 2 = 0;
SELECT id FROM player WHERE (pay & 1) = 0;
