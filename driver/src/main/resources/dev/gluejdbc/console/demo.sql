-- A schema is a Glue database. This catalog is embedded: it lives in a folder, and needs no server.
CREATE SCHEMA shop;

USE shop;

-- Tables are Parquet files.
CREATE TABLE products AS
FROM (VALUES (0, 'kettle', 34.90), (1, 'teapot', 21.50), (2, 'mug', 7.25), (3, 'grinder', 59.00), (4, 'filter', 3.10))
    AS p(product_id, product, price);

-- Half a million sales, with a folder for each month.
CREATE TABLE sales PARTITIONED BY (month) AS
SELECT n AS sale_id,
       DATE '2025-01-01' + (n * n % 1009 % 365)::INTEGER AS sold_on,
       (n * n % 101 % 5)::INTEGER AS product_id,
       (1 + n % 4)::INTEGER AS quantity,
       strftime(sold_on, '%Y-%m') AS month
FROM range(500000) AS numbers(n);

DESCRIBE sales;

-- The SQL is DuckDB's. Joins and aggregates run on all cores, and decimals are exact.
SELECT product, sum(quantity) AS units, sum(quantity * price) AS revenue
FROM sales JOIN products USING (product_id)
GROUP BY ALL
ORDER BY revenue DESC;

-- The months that beat the average.
WITH monthly AS (
    SELECT month, sum(quantity * price) AS revenue FROM sales JOIN products USING (product_id) GROUP BY month)
SELECT * FROM monthly WHERE revenue > (SELECT avg(revenue) FROM monthly) ORDER BY month;

-- A filter on the partition key rules out the other folders before any is listed.
EXPLAIN SELECT count(*) FROM sales WHERE month = '2025-06';

SELECT count(*) AS sales_in_june FROM sales WHERE month = '2025-06';
