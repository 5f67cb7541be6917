-- A join that shows the optimizer's main moves: try `explain --trace` and `run`.
CREATE TABLE student (id BIGINT, name STRING, age INT, city STRING);
CREATE TABLE exam (examId BIGINT, studentId BIGINT, subject STRING, score INT);

INSERT INTO student VALUES (1, 'Ada', 21, 'London'), (2, 'Emmy', 23, 'Erlangen'), (3, 'Alan', 22, NULL);
INSERT INTO exam VALUES (10, 1, 'algebra', 91), (11, 2, 'algebra', 98), (12, 1, 'logic', 85);

SELECT name, score FROM student JOIN exam ON student.id = exam.studentId;
