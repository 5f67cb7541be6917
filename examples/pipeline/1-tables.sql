CREATE DATABASE IF NOT EXISTS ${db};
USE ${db};

CREATE TABLE orders (id BIGINT, customer BIGINT, day DATE, items ARRAY<STRUCT<sku: STRING, price: DECIMAL(9, 2)>>)
USING delta PARTITIONED BY (day);
CREATE TABLE customers (id BIGINT, address STRUCT<city: STRING, country: STRING>) USING delta;
CREATE TABLE sales (day DATE, country STRING, amount DECIMAL(19, 2)) USING delta;
CREATE TABLE totals (country STRING, amount DECIMAL(29, 2)) USING delta;
