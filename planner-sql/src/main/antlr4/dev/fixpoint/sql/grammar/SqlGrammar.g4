/*
 * Spark SQL's queries and writes. Commands are read by a CommandCursor, which comes here for their expressions, types and queries.
 *
 * The grammar is LL(1), so ANTLR never predicts and keeps no caches; a test holds it to that. Two things make it so:
 *
 *  - Operator chains are flat lists. Their precedence is folded in Java.
 *  - A token may have two readings (see Readings.java), and the parser takes the second where only that one fits.
 *    Every keyword can also be read as an IDENTIFIER, so none is reserved.
 *
 * No parse tree is linked up: what the builders need has a label.
 */
parser grammar SqlGrammar;

tokens {
  IDENTIFIER, STRING, NUMBER,
  LPAREN, RPAREN, LBRACKET, RBRACKET, COMMA, DOT, COLON, DOUBLE_COLON, QUESTION, ARROW, FAT_ARROW, PIPE,
  EQ, NULL_SAFE_EQ, NEQ, LT, LTE, GT, GTE, BANG, TILDE,
  PLUS, MINUS, STAR, SLASH, MODULO, CONCAT, AMPERSAND, BAR, CARET, SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED,

  // Readings that a token gets from its neighbours.
  QUERY_OPEN,   // a ( that holds a query
  ALIAS_OPEN,   // a ( right after a )
  EMPTY_OPEN,   // a ( right before a )
  ROW_COMMA,    // a , between two rows of VALUES
  AMOUNT,       // a number or a string before a TIME_UNIT
  AMOUNT_SIGN,  // a + or - before an AMOUNT
  INFIX_NOT,    // NOT before IN, BETWEEN or LIKE
  STAR_EXCEPT,  // EXCEPT between * and a list of columns
  WITH_OPTION,  // a WITH that adds to a clause, as in WITH ROLLUP
  TABLE_OF,     // the TABLE in f(TABLE(SELECT ...))
  WITH_ORDINAL, // a WITH between a call and ORDINALITY
  WITH_ZONE,    // a WITH before LOCAL
  INNER_IGNORE, // the IGNORE in first(x IGNORE NULLS)
  TARGET_ALIAS, // the alias of INSERT's table, before REPLACE
  ALIASED_OPEN, // a ( whose query, with an alias, ends the statement
  AS_OF_KIND,   // VERSION or TIMESTAMP before AS OF
  AT_SIGN,      // the @ of Delta's t@v3
  SCRIPT_START, // the TRANSFORM, MAP or REDUCE of a script
  TIME_UNIT,    // YEAR, DAYS and the like

  // Keywords: all from AGGREGATE on, spelled as they are named.
  AGGREGATE, ALL, AND, ANTI, ANY, ARRAY, AS, ASC, BERNOULLI, BETWEEN, BOTH, BUCKET, BUCKETS, BY, CASCADE, CASE, CAST,
  CHECK, CLUSTER, CLUSTERED, COLLATE, COLLATION, COMMENT, CONSTRAINT, CREATE, CROSS, CUBE, CURRENT, DATABASE,
  DBPROPERTIES, DEFAULT, DEFINED, DELETE, DELIMITED, DESC, DIRECTORY, DISTINCT, DISTRIBUTE, DIV, DROP, ELSE, END,
  ENFORCED, ESCAPE, EVOLUTION, EXCEPT, EXCLUDE, EXISTS, EXPLAIN, EXTEND, EXTERNAL, EXTRACT, FALSE, FILTER, FIRST,
  FOLLOWING, FOR, FOREIGN, FORMAT, FROM, FULL, GLOBAL, GROUP, GROUPING, HAVING, IF, IGNORE, ILIKE, IN, INCLUDE, INNER,
  INPUTFORMAT, INSERT, INTERSECT, INTERVAL, INTO, IS, JOIN, KEY, LAST, LATERAL, LEADING, LEFT, LEVEL, LIKE, LIMIT,
  LOCAL, LOCATION, MAP, MATCHED, MAX, MERGE, NAME, NATURAL, NORELY, NOT, NULL, NULLS, OF, OFFSET, ON, OPTIONS, OR,
  ORDER, OUT, OUTER, OUTPUTFORMAT, OVER, OVERLAY, OVERWRITE, PARTITION, PARTITIONED, PERCENT, PIVOT, PLACING, POSITION,
  PRECEDING, PRIMARY, PROPERTIES, PURGE, QUALIFY, RANGE, RECORDREADER, RECORDWRITER,
  RECURSION, RECURSIVE, REFERENCES, RELY, REPEATABLE, REPLACE,
  RESPECT, RESTRICT, RIGHT, RLIKE, ROLLUP, ROW, ROWS, SELECT, SEMI, SERDE, SERDEPROPERTIES, SET, SETS, SORT, SORTED,
  STORED, STRUCT, SUBSTRING, TABLE, TABLESAMPLE, TBLPROPERTIES, TEMPORARY, THEN, TIME, TO, TRAILING, TRIM, TRUE,
  TRY_CAST, UNBOUNDED, UNION, UNIQUE, UNKNOWN, UNPIVOT, UPDATE, USE, USING, VALUES, VIEW, WHEN, WHERE, WINDOW, WITH,
  WITHIN, WITHOUT, ZONE
}

@members {
/** Called at the end of each expression, so that its many contexts need not be kept. */
protected void expressionParsed(ExpressionContext context) {}
}

// ---------------------------------------------------------------------------------------------------------- Statements

statement : (EXPLAIN detail=IDENTIFIER?)? content=query EOF ;

standaloneQuery      : content=query EOF ;
standaloneExpression : content=expression EOF ;
standaloneType       : content=collatedType EOF ;
standaloneFields     : fields+=structField (COMMA fields+=structField)* EOF ;

// -------------------------------------------------------------------------------------------------------------- Writes

writeStatement
  : (EXPLAIN detail=IDENTIFIER?)? ctes=with?
    (insertion=insert | from=fromClause branches+=insertBranch+ | change=update | removal=delete | merger=merge) EOF
  ;

insert       : head=insertHead (source=query | ALIASED_OPEN source=query RPAREN alias=tableAlias) ;
insertBranch : head=insertHead select=selectClause views+=lateralView* clauses=blockClauses results+=resultClause* ;
insertHead
  : INSERT evolution=schemaEvolution? manner=(INTO | OVERWRITE) (files=directory | TABLE? table=insertTable)
  ;
insertTable
  : name=qualifiedName (AS alias=IDENTIFIER | alias=TARGET_ALIAS)? settings=writeOptions?
    (PARTITION LPAREN partitions+=partitionValue (COMMA partitions+=partitionValue)* RPAREN (IF NOT lenient=EXISTS)?)?
    (BY byName=NAME | columns=nameList)?
    (REPLACE (replacing=(WHERE | ON) condition=expression | replacing=USING keys=nameList))?
  ;
partitionValue  : name=IDENTIFIER (EQ constant=expression)? ;
schemaEvolution : WITH_OPTION DATABASE EVOLUTION ;
writeOptions    : WITH_OPTION entries=optionList ;
optionList      : LPAREN entries+=optionEntry (COMMA entries+=optionEntry)* RPAREN ;
optionEntry     : (name=qualifiedName | quotedName=STRING) (EQ? setting=expression)? ;

directory
  : local=LOCAL? DIRECTORY path=STRING?
    ( USING provider=qualifiedName (OPTIONS entries=optionList)?
    | rows=rowFormat?
      (STORED AS (INPUTFORMAT inputFormat=STRING OUTPUTFORMAT outputFormat=STRING | fileFormat=IDENTIFIER))?
    )
  ;
delimiter : (words+=IDENTIFIER+ BY | NULL DEFINED AS) mark=STRING ;

changedTable : name=qualifiedName alias=tableAlias? settings=writeOptions? ;
update       : UPDATE table=changedTable SET values=setList (WHERE condition=expression)? ;
delete       : DELETE FROM table=changedTable (WHERE condition=expression)? ;
setList      : items+=assignment (COMMA items+=assignment)* ;

merge
  : MERGE evolution=schemaEvolution? INTO table=changedTable USING source=relationPrimary ON condition=expression
    clauses+=mergeClause*
  ;
mergeClause
  : WHEN (unmatched=(NOT | BANG) MATCHED (BY side=IDENTIFIER)? | MATCHED) (AND condition=expression)? THEN
    ( action=DELETE
    | action=UPDATE SET (all=star | values=setList)
    | action=INSERT (all=star | LPAREN columns+=qualifiedName (COMMA columns+=qualifiedName)* RPAREN VALUES row=expressionList)
    )
  ;

// ------------------------------------------------------------------------------------------------------------- Queries

query     : ctes=with? body=queryBody ;
subquery  : QUERY_OPEN content=query RPAREN ;
with      : WITH recursive=RECURSIVE? definitions+=namedQuery (COMMA definitions+=namedQuery)* ;
namedQuery: name=IDENTIFIER columns=nameList? (MAX RECURSION LEVEL maxLevel=NUMBER)? AS? definition=subquery ;

queryBody : first=queryPrimary steps+=queryStep* ;
queryStep : operation=setOperation | clause=resultClause | PIPE pipe=pipeOperator ;

setOperation : operator=(UNION | INTERSECT | EXCEPT) (all=ALL | DISTINCT)? operand=queryPrimary ;

resultClause
  : (kind=(ORDER | SORT) BY items=sortItems | kind=(CLUSTER | DISTRIBUTE) BY keys=expressions) windows=windowClause?
  | kind=(LIMIT | OFFSET) count=expression
  ;
sortItems : items+=sortItem (COMMA items+=sortItem)* ;
sortItem  : key=expression direction=(ASC | DESC)? (NULLS nulls=(FIRST | LAST))? ;

queryPrimary
  : select=selectClause from=fromClause? clauses=blockClauses
  | from=fromClause (select=selectClause clauses=blockClauses)?
  | TABLE table=qualifiedName
  | rows=inlineTable
  | nested=subquery
  ;

selectClause : SELECT ((distinct=DISTINCT | ALL)? list=selectItems | piped=script) | piped=script ;
script
  : SCRIPT_START inputs=expressions rowFormat? (RECORDWRITER STRING)? USING command=STRING
    (AS (LPAREN columns=scriptColumns RPAREN | columns=scriptColumns))? rowFormat? (RECORDREADER STRING)?
  ;
scriptColumns : items+=scriptColumn (COMMA items+=scriptColumn)* ;
scriptColumn  : name=IDENTIFIER type=dataType? ;
rowFormat     : ROW FORMAT (SERDE serde=STRING (WITH_OPTION SERDEPROPERTIES entries=optionList)? | DELIMITED delimiters+=delimiter*) ;
selectItems  : items+=selectItem (COMMA items+=selectItem)* ;
selectItem
  : content=expression
    (AS (alias=IDENTIFIER | aliases=nameList) | alias=IDENTIFIER | ALIAS_OPEN bareAliases=names RPAREN)?
  ;

blockClauses
  : (WHERE where=expression)? grouping=groupBy? (HAVING having=expression)?
    windows=windowClause? (QUALIFY qualify=expression laterWindows=windowClause?)?
  ;

groupBy
  : GROUP BY elements+=groupingElement (COMMA elements+=groupingElement)*
    (WITH_OPTION suffix=(ROLLUP | CUBE) | sets=groupingAnalytics)?
  ;
groupingElement   : analytics=groupingAnalytics | key=expression | EMPTY_OPEN RPAREN ;
groupingAnalytics
  : (kind=(ROLLUP | CUBE) | GROUPING kind=SETS) LPAREN elements+=groupingElement (COMMA elements+=groupingElement)* RPAREN
  ;

windowClause : WINDOW definitions+=namedWindow (COMMA definitions+=namedWindow)* ;
namedWindow  : name=IDENTIFIER AS definition=window ;

pipeOperator
  : select=selectClause grouping=groupBy? windows+=windowClause*
  | kind=EXTEND items=selectItems windows+=windowClause*
  | kind=SET assignments+=assignment (COMMA assignments+=assignment)*
  | kind=DROP dropped+=qualifiedName (COMMA dropped+=qualifiedName)*
  | kind=AS alias=IDENTIFIER
  | kind=WHERE where=expression windows+=windowClause*
  | kind=AGGREGATE items=selectItems? (GROUP BY keys=selectItems)?
  | pivoted=pivot unpivoted=unpivot?
  | unpivoted=unpivot pivoted=pivot?
  | sampled=sample
  | joined=join
  | operation=setOperation
  | clause=resultClause
  ;
assignment : target=qualifiedName EQ content=expression ;

// ----------------------------------------------------------------------------------------------------------- Relations

fromClause
  : FROM relations+=relation (COMMA relations+=relation)* (views+=lateralView+ (pivoted=pivot | unpivoted=unpivot)?)?
  ;
relation       : first=relationPrimary suffixes+=relationSuffix* ;
relationSuffix : joined=join | pivoted=pivot | unpivoted=unpivot ;

relationPrimary
  : lateral=LATERAL?
    ( ( name=qualifiedName (arguments=argumentList (WITH_ORDINAL ordinality=IDENTIFIER)? | travel=timeTravel? settings=writeOptions?)
      | nested=subquery
      | group=relationGroup
      ) sampled=sample? alias=tableAlias?
    | rows=inlineTable
    )
  ;
timeTravel    : FOR? kind=AS_OF_KIND AS OF point=value | AT_SIGN mark=(IDENTIFIER | NUMBER) ;
relationGroup : LPAREN content=relation RPAREN ;
inlineTable   : VALUES rows+=expression (ROW_COMMA rows+=expression)* alias=tableAlias? ;
tableAlias    : AS (name=IDENTIFIER columns=nameList? | columns=nameList) | name=IDENTIFIER columns=nameList? ;

join
  : natural=NATURAL?
    (type=(INNER | CROSS | SEMI | ANTI) | type=LEFT (OUTER | filtering=(SEMI | ANTI))? | type=(RIGHT | FULL) OUTER?)?
    JOIN right=relationPrimary (criteria=ON on=expression | criteria=USING using=nameList)?
  ;

lateralView
  : LATERAL VIEW outer=OUTER? name=qualifiedName arguments=argumentList
    (alias=IDENTIFIER (AS? columns=names)? | AS columns=names)
  ;

sample
  : TABLESAMPLE BERNOULLI? LPAREN
    (BUCKET bucket=NUMBER OUT OF buckets=NUMBER (ON key=expression)? | size=expression unit=(PERCENT | ROWS)?)?
    RPAREN (REPEATABLE LPAREN seed=NUMBER RPAREN)?
  ;

pivot
  : PIVOT LPAREN aggregates=selectItems FOR (column=IDENTIFIER | columns=nameList) IN LPAREN values=selectItems RPAREN RPAREN
    (AS? alias=IDENTIFIER)?
  ;
unpivot
  : UNPIVOT (nulls=(INCLUDE | EXCLUDE) NULLS)? LPAREN (valueColumn=IDENTIFIER | valueColumns=nameList) FOR nameColumn=IDENTIFIER
    IN LPAREN groups+=unpivotGroup (COMMA groups+=unpivotGroup)* RPAREN RPAREN (AS? alias=IDENTIFIER)?
  ;
unpivotGroup
  : (columns+=qualifiedName | LPAREN columns+=qualifiedName (COMMA columns+=qualifiedName)* RPAREN) (AS? alias=IDENTIFIER)?
  ;

// --------------------------------------------------------------------------------------------------------- Expressions

expressions : items+=expression (COMMA items+=expression)* ;

expression returns [dev.fixpoint.expr.Expression built]
@after { expressionParsed($ctx); }
  : first=predicate (operators+=(AND | OR) operands+=predicate)*
  ;

predicate : negations+=(NOT | BANG)* operand=value suffix=test? ;

test
  : negated=INFIX_NOT?
    ( kind=BETWEEN lower=value AND upper=value
    | kind=IN (nested=subquery | list=expressionList)
    | kind=(LIKE | ILIKE) (quantifier=(ANY | ALL) list=expressionList | other=value (ESCAPE escape=STRING)?)
    | kind=RLIKE other=value
    )
  | IS negated=NOT? (kind=(NULL | TRUE | FALSE | UNKNOWN) | kind=DISTINCT FROM other=value)
  ;
expressionList : LPAREN content=expressions? RPAREN ;

value
  : first=term
    ( operators+=( EQ | NULL_SAFE_EQ | NEQ | LT | LTE | GT | GTE | BAR | CARET | AMPERSAND
                 | SHIFT_LEFT | SHIFT_RIGHT | SHIFT_RIGHT_UNSIGNED | PLUS | MINUS | CONCAT | STAR | SLASH | MODULO | DIV )
      operands+=term
    )*
  ;

term : signs+=(PLUS | MINUS | TILDE)* base=primary suffixes+=postfix* ;

postfix
  : DOT (field=IDENTIFIER invocation=call? | all=star)
  | index=subscript
  | DOUBLE_COLON type=dataType
  | COLLATE collation=IDENTIFIER
  | variantPath=COLON (member=IDENTIFIER | element=subscript)
  ;
subscript : LBRACKET content=value RBRACKET ;

primary
  : name=IDENTIFIER (invocation=call | literal=STRING)?
  | constant=(NUMBER | NULL | TRUE | FALSE)
  | string=strings
  | group=parenthesized
  | (EXISTS | TABLE_OF)? nested=subquery
  | all=star
  | choice=caseExpression
  | period=interval
  | special=specialCall
  | marker=QUESTION
  | marker=COLON name=IDENTIFIER
  ;

strings       : parts+=STRING+ ;
star          : STAR (STAR_EXCEPT LPAREN excluded+=qualifiedName (COMMA excluded+=qualifiedName)* RPAREN)? ;
parenthesized : LPAREN content=argumentSequence RPAREN ;

caseExpression
  : CASE operand=expression? (WHEN conditions+=expression THEN results+=expression)+ (ELSE otherwise=expression)? END
  ;

interval     : INTERVAL parts+=intervalPart+ (TO last=TIME_UNIT)? ;
intervalPart : sign=AMOUNT_SIGN? amount=AMOUNT unit=TIME_UNIT ;

specialCall
  : name=(CAST | TRY_CAST) LPAREN operands+=expression AS type=collatedType RPAREN
  | name=EXTRACT LPAREN field=(IDENTIFIER | STRING) FROM operands+=expression RPAREN
  | name=POSITION LPAREN sought=value IN operands+=expression RPAREN
  | name=SUBSTRING LPAREN operands+=expression FROM operands+=expression (FOR operands+=expression)? RPAREN
  | name=OVERLAY LPAREN operands+=expression PLACING operands+=expression FROM operands+=expression
    (FOR operands+=expression)? RPAREN
  | name=TRIM LPAREN side=(BOTH | LEADING | TRAILING)? operands+=expression? FROM operands+=expression RPAREN
  ;

call
  : LPAREN (distinct=DISTINCT | ALL)? (arguments=argumentSequence (innerNulls=INNER_IGNORE NULLS)?)? RPAREN
    (WITHIN GROUP LPAREN ORDER BY order=sortItems RPAREN)?
    (FILTER LPAREN WHERE filter=expression RPAREN)?
    (nulls=(IGNORE | RESPECT) NULLS)?
    (OVER over=window)?
  ;
argumentList     : LPAREN content=argumentSequence? RPAREN ;
argumentSequence : items+=argument (COMMA items+=argument)* ;
argument         : content=expression (arrow=(ARROW | FAT_ARROW) right=expression | AS? alias=IDENTIFIER)? ;

window
  : name=IDENTIFIER
  | LPAREN
    ( name=IDENTIFIER
    | ( CLUSTER BY partitions=expressions
      | ((PARTITION | DISTRIBUTE) BY partitions=expressions)? ((ORDER | SORT) BY order=sortItems)?
      )
      (unit=(ROWS | RANGE) (lower=frameBound | BETWEEN lower=frameBound AND upper=frameBound))?
    ) RPAREN
  ;
frameBound : (UNBOUNDED | offset=expression) direction=(PRECEDING | FOLLOWING) | CURRENT ROW ;

// ----------------------------------------------------------------------------------------------------- Types and names

collatedType : type=dataType (COLLATE collation=IDENTIFIER)? ;
dataType
  : name=IDENTIFIER (LPAREN sizes+=NUMBER (COMMA sizes+=NUMBER)* RPAREN)? ((zone=WITHOUT | zone=WITH_ZONE LOCAL) TIME ZONE)?
  | INTERVAL first=TIME_UNIT (TO last=TIME_UNIT)?
  | complex=complexType
  ;
complexType
  : kind=ARRAY LT members+=collatedType GT
  | kind=MAP LT members+=collatedType COMMA members+=collatedType GT
  | kind=STRUCT (LT (fields+=structField (COMMA fields+=structField)*)? GT | NEQ)
  ;
structField : name=IDENTIFIER COLON? type=collatedType (NOT NULL)? (COMMENT STRING)? ;

qualifiedName : parts+=IDENTIFIER (DOT parts+=IDENTIFIER)* ;
nameList      : LPAREN content=names RPAREN ;
names         : parts+=IDENTIFIER (COMMA parts+=IDENTIFIER)* ;
