// The words and symbols of SQL. A new keyword must also join `plainWord` or `reservedWord` in SqlGrammar.g4.
lexer grammar SqlLexer;

options { caseInsensitive = true; }

ALL: 'ALL';
AND: 'AND';
ANTI: 'ANTI';
ANY: 'ANY';
AS: 'AS';
ASC: 'ASC';
AT: 'AT';
BETWEEN: 'BETWEEN';
BOTH: 'BOTH';
BY: 'BY';
CASCADE: 'CASCADE';
CASE: 'CASE';
CAST: 'CAST';
CREATE: 'CREATE';
CROSS: 'CROSS';
DATABASES: 'DATABASES';
DEFAULT: 'DEFAULT';
DESC: 'DESC';
DESCRIBE: 'DESCRIBE';
DISTINCT: 'DISTINCT';
DROP: 'DROP';
ELSE: 'ELSE';
END: 'END';
ESCAPE: 'ESCAPE';
EXCEPT: 'EXCEPT';
EXCLUDE: 'EXCLUDE';
EXISTS: 'EXISTS';
EXPLAIN: 'EXPLAIN';
FALSE: 'FALSE';
FETCH: 'FETCH';
FILTER: 'FILTER';
FIRST: 'FIRST';
FOR: 'FOR';
FROM: 'FROM';
FULL: 'FULL';
GLOBAL: 'GLOBAL';
GROUP: 'GROUP';
HAVING: 'HAVING';
IF: 'IF';
ILIKE: 'ILIKE';
IN: 'IN';
INNER: 'INNER';
INSERT: 'INSERT';
INTERSECT: 'INTERSECT';
INTERVAL: 'INTERVAL';
INTO: 'INTO';
IS: 'IS';
ISNULL: 'ISNULL';
JOIN: 'JOIN';
LAST: 'LAST';
LATERAL: 'LATERAL';
LEADING: 'LEADING';
LEFT: 'LEFT';
LIKE: 'LIKE';
LIMIT: 'LIMIT';
LOCAL: 'LOCAL';
MATERIALIZED: 'MATERIALIZED';
NAME: 'NAME';
NATURAL: 'NATURAL';
NEXT: 'NEXT';
NOT: 'NOT';
NOTNULL: 'NOTNULL';
NULL: 'NULL';
NULLS: 'NULLS';
OFFSET: 'OFFSET';
ON: 'ON';
ONLY: 'ONLY';
OR: 'OR';
ORDER: 'ORDER';
OUTER: 'OUTER';
PARTITIONED: 'PARTITIONED';
POSITION: 'POSITION';
PRAGMA: 'PRAGMA';
PRECISION: 'PRECISION';
RECURSIVE: 'RECURSIVE';
RENAME: 'RENAME';
REPLACE: 'REPLACE';
RESET: 'RESET';
RESTRICT: 'RESTRICT';
RIGHT: 'RIGHT';
ROW: 'ROW';
ROWS: 'ROWS';
SCHEMA: 'SCHEMA';
SCHEMAS: 'SCHEMAS';
SELECT: 'SELECT';
SEMI: 'SEMI';
SESSION: 'SESSION';
SET: 'SET';
SHOW: 'SHOW';
SIMILAR: 'SIMILAR';
SOME: 'SOME';
TABLE: 'TABLE';
TABLES: 'TABLES';
TEMP: 'TEMP';
TEMPORARY: 'TEMPORARY';
THEN: 'THEN';
TIME: 'TIME';
TO: 'TO';
TRAILING: 'TRAILING';
TRUE: 'TRUE';
TRY_CAST: 'TRY_CAST';
UNION: 'UNION';
UNKNOWN: 'UNKNOWN';
USE: 'USE';
USING: 'USING';
VALUES: 'VALUES';
VARYING: 'VARYING';
VIEW: 'VIEW';
WHEN: 'WHEN';
WHERE: 'WHERE';
WITH: 'WITH';
WITHOUT: 'WITHOUT';
ZONE: 'ZONE';

TIME_UNIT
    : ('MICROSECOND' | 'MILLISECOND' | 'SECOND' | 'MINUTE' | 'HOUR' | 'DAY' | 'WEEK' | 'MONTH' | 'QUARTER' | 'YEAR'
        | 'DECADE') 'S'?
    | 'CENTURY' | 'CENTURIES' | 'MILLENNIUM' | 'MILLENNIA'
    ;

// Reserved in DuckDB for syntax that no rule has yet. As plain words they would be mistaken for aliases.
FUTURE_KEYWORD
    : 'ASOF' | 'CHECK' | 'COLLATE' | 'CONSTRAINT' | 'FOREIGN' | 'GLOB' | 'LAMBDA' | 'PIVOT' | 'POSITIONAL' | 'PRIMARY'
    | 'QUALIFY' | 'REFERENCES' | 'RETURNING' | 'SUMMARIZE' | 'TABLESAMPLE' | 'UNIQUE' | 'UNPIVOT' | 'WINDOW'
    ;

OPEN: '(';
CLOSE: ')';
COMMA: ',';
DOT: '.';
SEMICOLON: ';';
COLON: ':';
DOUBLE_COLON: '::';
ASSIGN: ':=' | '=>';
EQUAL: '=' | '==';
NOT_EQUAL: '<>' | '!=';
LESS: '<';
LESS_OR_EQUAL: '<=';
GREATER: '>';
GREATER_OR_EQUAL: '>=';
PLUS: '+';
MINUS: '-';
STAR: '*';
DIVIDE: '/' | '//' | '%';
POWER: '^' | '**';
TILDE: '~';
NOT_TILDE: '!~';
LIKE_OPERATOR: '!'? '~~' '*'?;
OTHER_OPERATOR: '||' | '&' | '|' | '<<' | '>>' | '^@';
ARROW: '->' '>'?;

NUMBER: (DIGITS ('.' DIGITS?)? | '.' DIGITS) ('E' [+-]? DIGITS)?;
STRING: '\'' (~'\'' | '\'\'')* '\'';
DOLLAR_STRING: '$$' .*? '$$';
WORD: LETTER (LETTER | [0-9$])*;
QUOTED_WORD: '"' (~'"' | '""')* '"';

SPACE: [ \t\r\n\f\u00A0\uFEFF]+ -> skip;
LINE_COMMENT: '--' ~[\r\n]* -> skip;
COMMENT_START: '/*' -> skip, pushMode(COMMENT);

UNCLOSED_QUOTE: '\'' | '"' | '$$';

// Leaves every complaint to the parser.
UNEXPECTED: .;

fragment DIGITS: [0-9]+ ('_' [0-9]+)*;
fragment LETTER options { caseInsensitive = false; }: [A-Za-z_\u00A1-\uFEFE\uFF00-\u{10FFFF}];

// Comments nest. Modes count the levels without the recursion that would let the lexer's automaton grow.
mode COMMENT;
NESTED_COMMENT_START: '/*' -> skip, pushMode(COMMENT);
COMMENT_END: '*/' -> skip, popMode;
COMMENT_TEXT: (~[*/]+ | .) -> skip;
