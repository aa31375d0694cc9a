-- count_all
SELECT count(*) FROM lineitem;

-- first_rows
SELECT count(*), max(length(l_comment)) > 0 FROM (FROM lineitem LIMIT 10);

-- key_lookup
SELECT * FROM lineitem WHERE l_orderkey = 4000 ORDER BY l_linenumber;

-- key_list
SELECT count(*), sum(l_quantity) FROM lineitem WHERE l_orderkey IN (1, 7, 4000, 50000);

-- one_day
SELECT count(*), sum(l_quantity) FROM lineitem WHERE l_shipdate = DATE '1995-06-17';

-- absent_value
SELECT count(*), max(l_comment) FROM lineitem WHERE l_shipmode = 'PIGEON';

-- top_n
SELECT * FROM lineitem ORDER BY l_orderkey, l_linenumber LIMIT 10;

-- join_prunes_scan
SELECT count(*), max(l_comment) FROM lineitem JOIN orders ON l_orderkey = o_orderkey WHERE o_orderkey < 100 AND o_orderstatus = 'F';

-- unused_columns
SELECT sum(l_tax) FROM (SELECT *, md5(l_comment) AS digest FROM lineitem);

-- filter_below_group
SELECT * FROM (SELECT l_orderkey, sum(l_quantity) FROM lineitem GROUP BY l_orderkey) WHERE l_orderkey < 10 ORDER BY 1;

-- filter_below_window
SELECT *
FROM (SELECT l_orderkey, rank() OVER (PARTITION BY l_orderkey ORDER BY l_quantity) FROM lineitem)
WHERE l_orderkey < 10 ORDER BY 1, 2;

-- filter_below_union
SELECT count(*) FROM (SELECT l_orderkey AS id FROM lineitem UNION ALL SELECT o_orderkey FROM orders) WHERE id < 100;

-- join_in_disjunction
SELECT count(*) FROM customer, orders
WHERE (c_custkey = o_custkey AND c_nationkey = 1) OR (c_custkey = o_custkey AND o_totalprice > 400000);

-- join_order
SELECT count(*) FROM part, supplier, region, nation, partsupp
WHERE p_partkey = ps_partkey AND s_suppkey = ps_suppkey AND s_nationkey = n_nationkey AND n_regionkey = r_regionkey
  AND r_name = 'ASIA' AND p_size = 1;

-- correlated_subquery
SELECT count(*) FROM customer WHERE c_acctbal > (SELECT avg(s_acctbal) FROM supplier WHERE s_nationkey = c_nationkey);

-- shared_cte
WITH spent AS (SELECT o_custkey, sum(o_totalprice) AS total FROM orders GROUP BY o_custkey)
SELECT count(*) FROM spent WHERE total > (SELECT max(total) / 2 FROM spent);

-- planning_only
SELECT count(*) FROM lineitem, orders, customer, part, partsupp, supplier, nation, region
WHERE l_orderkey = o_orderkey AND o_custkey = c_custkey AND l_partkey = p_partkey AND l_partkey = ps_partkey
  AND l_suppkey = ps_suppkey AND l_suppkey = s_suppkey AND s_nationkey = n_nationkey AND n_regionkey = r_regionkey AND 1 = 0;
