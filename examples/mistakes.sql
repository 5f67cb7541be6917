-- Three independent faults in one query: `check` reports them all.
CREATE TABLE student (id BIGINT, name STRING, age INT, city STRING);
CREATE TABLE exam (examId BIGINT, studentId BIGINT, subject STRING, score INT);

SELECT nmae, scroe, uper(city) FROM student JOIN exam ON id = studentId;
